package io.hudiexporter.model;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps credentials out of text that is logged or served. */
public record Secrets(List<String> values) {
    public static final String MASK = "***";

    private static final Pattern SECRET_NAME = Pattern.compile(
            "(?i)secret|passw(or)?d|token(?!\\.(type|provider|file))|credential(?!s?\\.provider)|(access|account|private|api|encryption)[._-]?key|jaas\\.config"
                    + "|[._-](pass|pwd|headers|auth)$|user\\.info|authorization");
    private static final Pattern IN_URL = Pattern.compile(
            "(?<=://)[^\\s/:@]{0,256}:(?!\\d+/)[^\\s@]{1,256}(?=@)"
                    + "|(?i:(?<=[?&;](sig|token|password|signature|x-amz-signature|x-amz-credential|x-amz-security-token)=))[^\\s&;\"']+");

    private static final Pattern URL_WITH_LOGIN = Pattern.compile("(?:\\w+://)?([^/:@]+:(?!//|\\d+/).+)@[^@]+");

    /** Masking a shorter value would garble ordinary words. */
    private static final int MIN_SECRET_LENGTH = 6;

    /** The values of those settings and variables whose names say that they are secret. */
    public static Secrets among(Iterable<Map.Entry<String, String>> settings) {
        List<String> values = new ArrayList<>();
        for (Map.Entry<String, String> setting : settings) {
            if (isSecretName(setting.getKey()) && setting.getValue().strip().length() >= MIN_SECRET_LENGTH) {
                values.add(setting.getValue().strip());
            }
            // Here the URL's ends are known, so even a password with spaces is found.
            Matcher url = URL_WITH_LOGIN.matcher(setting.getValue());
            if (url.matches()) {
                values.add(url.group(1));
            }
        }
        values.sort(Comparator.comparing(String::length).reversed());
        return new Secrets(List.copyOf(values));
    }

    public static boolean isSecretName(String name) {
        return SECRET_NAME.matcher(name).find();
    }

    /** Whether a setting's value has a login, or a part such as {@code password=x}, whatever the setting's name. */
    public static boolean mayHoldSecret(String value) {
        return URL_WITH_LOGIN.matcher(value).matches()
                || !maskUrls(value).equals(value)
                || (value.contains("=") && isSecretName(value));
    }

    /** Masks passwords and signatures in URLs. */
    public static String maskUrls(String text) {
        return IN_URL.matcher(text).replaceAll(MASK);
    }

    /** Puts a message that may quote outside text on one line, and masks its URLs. */
    public static String safeLine(String message) {
        return maskUrls(Faults.withoutObjectAddresses(Text.oneLine(message)));
    }

    public String mask(String text) {
        String masked = text;
        for (String value : values) {
            masked = masked.replace(value, MASK);
        }
        return maskUrls(masked);
    }

    @Override
    public String toString() {
        return MASK;
    }
}
