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
            "(?i)secret|passw(or)?d|token(?!\\.(type|provider|file))|credential(?!s?\\.provider)|(access|account|private|api|encryption|keystore)[._-]?key|passphrase|jaas\\.config"
                    + "|[._-](pass|pwd|headers|auth)$|user\\.info|authorization");
    /** The name of a parameter that holds a secret. */
    private static final String SECRET_PARAMETER_NAME =
            "(?i:[\\w.-]{0,60}(?:passw(?:or)?d|passphrase|pwd|secret|token|signature|credential"
                    + "|(?:access|account|private|api|encryption|secret|keystore)[._-]?key)|(?:[\\w.-]{0,60}[._-])?(?:pass|sig))";

    private static final String SECRET_PARAMETER = SECRET_PARAMETER_NAME + "=";

    private static final Pattern IN_JSON =
            Pattern.compile("(\"" + SECRET_PARAMETER_NAME + "\"\\s*+:\\s*+)(?:\"(?:[^\"\\\\]++|\\\\.)*+\"|\\d++)");

    /** ODBC and SQL Server put braces around a value with special characters. No match ends a string in JSON. */
    private static final String PARAMETER_VALUE = "(?:\\{[^}\"]{0,256}}|'[^'\"]{0,256}'|[^\\s&;\"']*[^\\s&;\"'\\\\])";

    private static final Pattern IN_PARAMETER = Pattern.compile("([?&;]" + SECRET_PARAMETER + ")" + PARAMETER_VALUE);

    private static final Pattern IN_OPTION_LIST =
            Pattern.compile("((?:^|[\\s,:({])" + SECRET_PARAMETER + ")(?:\"[^\"]*\"|" + PARAMETER_VALUE + ")");

    /** A user with a password, a token in place of both, or Oracle's user/password. */
    private static final Pattern LOGIN = Pattern.compile(
            "(?:(?<=://)[^\\s/:@\"]{0,256}:(?!\\d+/)[^\\s@\"]{1,256}(?:@[^\\s@/\"]{0,256}){0,8}"
                    + "|(?<=https?://)[^\\s/:@\"]{1,256}"
                    + "|(?<=jdbc:oracle:(?:thin|oci|oci8):)[^\\s/@\"]{1,128}/(?:\"[^\"]{1,256}\"|[^\\s@\"]{1,256}))(?=@)");

    private static final Pattern SCHEME = Pattern.compile("\\w+://");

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
                || !maskWithin(value).equals(value)
                || (value.contains("=") && isSecretName(value));
    }

    /** Masks passwords and signatures in URLs. */
    public static String maskUrls(String text) {
        String masked = text.indexOf('@') < 0 ? text : LOGIN.matcher(text).replaceAll(MASK);
        return masked.indexOf('=') < 0 ? masked : IN_PARAMETER.matcher(masked).replaceAll("$1" + MASK);
    }

    /** Masks the credentials within one setting's value: those in URLs, and parts such as {@code password=x}. */
    public static String maskWithin(String value) {
        Matcher url = URL_WITH_LOGIN.matcher(value);
        String withoutLogin = SCHEME.matcher(value).lookingAt() && url.matches()
                ? value.substring(0, url.start(1)) + MASK + value.substring(url.end(1))
                : value;
        String withoutOptions = IN_OPTION_LIST.matcher(maskUrls(withoutLogin)).replaceAll("$1" + MASK);
        return IN_JSON.matcher(withoutOptions).replaceAll("$1\"" + MASK + "\"");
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
