package io.hudiexporter.diagnosis.remedy;

import java.util.HexFormat;

/** Quotes values for Spark SQL. */
final class SparkSql {
    private SparkSql() {}

    /**
     * Returns a string literal on one line. Spark would expand {@code ${name}} before it parses, even within quotes.
     */
    static String literal(String text) {
        StringBuilder literal = new StringBuilder("'");
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '\'' || c == '\\') {
                literal.append('\\').append(c);
            } else if (Character.isISOControl(c) || text.startsWith("${", i)) {
                literal.append("\\u").append(HexFormat.of().toHexDigits(c));
            } else {
                literal.append(c);
            }
        }
        return literal.append('\'').toString();
    }
}
