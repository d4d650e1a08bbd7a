package io.hudiexporter.schema;

import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Which changes of type leave the data that is already written readable. */
final class TypePromotions {
    private static final List<String> WIDENING = List.of("int", "long", "float", "double");
    private static final Set<String> TEXT_AND_BYTES = Set.of("string", "bytes");
    private static final Pattern DECIMAL = Pattern.compile("decimal\\((\\d{1,9}),(\\d{1,9})\\)");

    private TypePromotions() {}

    static boolean allows(String from, String to) {
        if (WIDENING.contains(from)) {
            return to.equals("string") || WIDENING.indexOf(to) > WIDENING.indexOf(from);
        }
        Matcher oldDecimal = DECIMAL.matcher(from);
        if (oldDecimal.matches()) {
            Matcher newDecimal = DECIMAL.matcher(to);
            return to.equals("string")
                    || (newDecimal.matches()
                            && scale(newDecimal) >= scale(oldDecimal)
                            && wholeDigits(newDecimal) >= wholeDigits(oldDecimal));
        }
        return TEXT_AND_BYTES.contains(from) && TEXT_AND_BYTES.contains(to);
    }

    private static int scale(Matcher decimal) {
        return Integer.parseInt(decimal.group(2));
    }

    private static int wholeDigits(Matcher decimal) {
        return Integer.parseInt(decimal.group(1)) - scale(decimal);
    }
}
