package io.hudiexporter.config;

import io.hudiexporter.model.Secrets;
import io.hudiexporter.model.WriterOptions;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** The {@code writer_options} of a source or an override. */
final class WriterOptionsParser {
    private static final Pattern KEY = Pattern.compile("[A-Za-z]\\w*(\\.[\\w-]+)+");
    private static final Pattern RETENTION =
            Pattern.compile("hoodie\\.clean(er)?\\.\\w+\\.retained|clean\\.retain_\\w+");

    private WriterOptionsParser() {}

    static WriterOptions parse(YamlValue options) {
        Map<String, String> values = new HashMap<>();
        Set<String> secretKeys = new HashSet<>();
        options.entries().forEach((typedKey, value) -> {
            // Such a key may have swallowed its value, which may be a secret, so it is not repeated.
            if (!KEY.matcher(typedKey).matches()) {
                throw new YamlValue(options.file(), options.path(), value.line(), null)
                        .error("not a Hudi option; write \"hoodie.some.key: value\", with a space after the colon");
            }
            if (value.isAbsent()) {
                return;
            }
            // As spark-defaults.conf spells them.
            String key = typedKey.replaceFirst("^spark\\.(?=hoodie\\.)", "");
            String text = value.text().strip();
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

    /** Whatever is kept in the environment is taken for a secret, and so is never read. */
    private static boolean isSecret(String key, String value) {
        return value.contains("${env:") || Secrets.isSecretName(key) || Secrets.mayHoldSecret(value);
    }
}
