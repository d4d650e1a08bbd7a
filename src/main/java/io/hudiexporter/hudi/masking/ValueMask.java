package io.hudiexporter.hudi.masking;

import io.hudiexporter.model.Secrets;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Masks the values that writers put into a table's properties or an instant's extra metadata. They can be anything, and
 * no list of secret names is complete, so a value is masked unless there is a reason to show it.
 *
 * @param namedKeys the keys that the settings name in full, which are shown whatever their names suggest
 * @param matchedKeys the keys that the settings match with wildcards
 */
public record ValueMask(Set<String> namedKeys, Predicate<String> matchedKeys) {
    public static final ValueMask DEFAULT = new ValueMask(Set.of(), key -> false);

    private static final Pattern WORD_BREAK = Pattern.compile("(?<=[a-z\\d])(?=[A-Z])|[^A-Za-z\\d]+");

    /** It is matched against a key's words, joined by dots. A word such as pass is common within other words. */
    private static final Pattern SECRET_WORD =
            Pattern.compile("(?i)(^|\\.)(pass|pw|pwd|pin|otp|sas|sig|auth|creds?|salt|seed"
                    + "|cert|certificate|cookie|session\\.id|passcode|signature|bearer|jwt|webhook|license)\\d*(\\.|$)"
                    + "|(?<!by|com)pass\\d*$|pwd|pswd?(\\.|$)"
                    + "|key(s|\\d+|\\.(id|data|pem|value))?$");

    private static final String CLASS_NAME = "([a-z]{2,3}|javax?|scala|software)(\\.[a-z][a-z\\d_]*)+\\.[A-Z][\\w$]*";

    private static final Pattern HARMLESS = Pattern.compile("(?i:true|false|-?\\d{1,19}(\\.\\d{1,19})?(e-?\\d{1,3})?"
            + "|\\d{1,9} ?([kmgt]i?b?|ms|s|min|h|d))|" + CLASS_NAME + "(, ?" + CLASS_NAME + ")*");

    /** A job that keeps its own checkpoint in its commits chooses the key. */
    private static final Pattern OWN_CHECKPOINT = Pattern.compile("(?i)checkpoint([._-]?(id|offsets?))?$");

    private static final int MAX_HARMLESS_LENGTH = 500;

    /** Properties take each further line of a pasted private key for a key. */
    private static final Pattern BASE64_LINE = Pattern.compile("(?=.*[\\d+/])[A-Za-z\\d+/]{24,}");

    private static final Pattern DOTTED_NAME = Pattern.compile("[a-z][a-z\\d_-]*+(\\.[\\w-]++)++");

    public String value(String key, String value) {
        if (HudiKeys.holdsSchema(key)) {
            return Secrets.maskUrls(value);
        }
        if (HudiKeys.contains(key) || namedKeys.contains(key)) {
            return Secrets.maskWithin(value);
        }
        if (value.isBlank() || (isHarmless(value.strip()) && !suggestsSecret(key))) {
            return value;
        }
        boolean wanted = matchedKeys.test(key) || OWN_CHECKPOINT.matcher(key).find();
        return wanted && !suggestsSecret(key) ? Secrets.maskWithin(value) : Secrets.MASK;
    }

    /** A value that was wrapped onto a line of its own becomes a key without a value. */
    public static String propertyKey(String key, String value) {
        return value.isBlank() && !DOTTED_NAME.matcher(key).matches() ? Secrets.MASK : key(key);
    }

    public static String key(String key) {
        return BASE64_LINE.matcher(key).matches() ? Secrets.MASK : Secrets.maskUrls(key);
    }

    private static boolean isHarmless(String value) {
        return value.length() <= MAX_HARMLESS_LENGTH && HARMLESS.matcher(value).matches();
    }

    private static boolean suggestsSecret(String key) {
        String words = WORD_BREAK.matcher(key).replaceAll(".");
        return Secrets.isSecretName(words) || SECRET_WORD.matcher(words).find();
    }
}
