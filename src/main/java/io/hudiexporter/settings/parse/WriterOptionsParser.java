package io.hudiexporter.settings.parse;

import io.hudiexporter.model.Secrets;
import io.hudiexporter.settings.WriterOptions;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Parses the {@code writer_options} of a source or an override. */
final class WriterOptionsParser {
    private static final Pattern KEY = Pattern.compile("[A-Za-z]\\w*(\\.[\\w-]+)+");
    private static final Pattern RETENTION =
            Pattern.compile("hoodie\\.cleaner\\.(commits|hours|fileversions)\\.retained");
    private static final Pattern LIKE_A_RETENTION = Pattern.compile("(hoodie\\.)?clean(er)?\\..*retain.*");

    /** Hudi 1.0 and Flink have other names for these options. They are unified so that an override wins under any name. */
    private static final Map<String, String> CANONICAL_NAMES = Map.ofEntries(
            Map.entry("hoodie.clean.policy", "hoodie.cleaner.policy"),
            Map.entry("clean.policy", "hoodie.cleaner.policy"),
            Map.entry("hoodie.clean.commits.retained", "hoodie.cleaner.commits.retained"),
            Map.entry("clean.retain_commits", "hoodie.cleaner.commits.retained"),
            Map.entry("hoodie.clean.hours.retained", "hoodie.cleaner.hours.retained"),
            Map.entry("clean.retain_hours", "hoodie.cleaner.hours.retained"),
            Map.entry("hoodie.clean.fileversions.retained", "hoodie.cleaner.fileversions.retained"),
            Map.entry("clean.retain_file_versions", "hoodie.cleaner.fileversions.retained"));

    private WriterOptionsParser() {}

    static WriterOptions parse(YamlValue options) {
        Map<String, String> values = new HashMap<>();
        Set<String> secretKeys = new HashSet<>();
        options.entries().forEach((typedKey, value) -> {
            // Such a key may include its value, which may be a secret, so the error does not quote it.
            if (!KEY.matcher(typedKey).matches()) {
                throw new YamlValue(options.file(), options.path(), value.line(), null)
                        .error("not a Hudi option; write \"hoodie.some.key: value\", with a space after the colon");
            }
            if (value.isAbsent()) {
                return;
            }
            // spark-defaults.conf puts "spark." before each Hudi option.
            String name = typedKey.replaceFirst("^spark\\.(?=hoodie\\.)", "");
            String key = CANONICAL_NAMES.getOrDefault(name, name);
            if (LIKE_A_RETENTION.matcher(key).matches()
                    && !RETENTION.matcher(key).matches()) {
                throw value.error(
                        "not a retention that Hudi knows; write hoodie.cleaner.commits.retained, hoodie.cleaner.hours.retained or hoodie.cleaner.fileversions.retained");
            }
            String text = value.text().strip();
            if (!values.getOrDefault(key, text).equals(text)) {
                throw value.error("another spelling of " + key + " has a different value");
            }
            if (isSecret(key, text)) {
                secretKeys.add(key);
            } else {
                values.put(
                        key,
                        RETENTION.matcher(key).matches()
                                ? value.as(typed -> TableSettingsParser.positiveNumber(typed.strip()))
                                        .toString()
                                : text);
            }
        });
        return new WriterOptions(values, secretKeys);
    }

    /** A value from the environment counts as a secret, so it is never expanded. */
    private static boolean isSecret(String key, String value) {
        return value.contains("${env:") || Secrets.isSecretName(key) || Secrets.mayHoldSecret(value);
    }
}
