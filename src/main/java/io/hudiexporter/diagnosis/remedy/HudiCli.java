package io.hudiexporter.diagnosis.remedy;

import io.hudiexporter.model.finding.CureStep;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** Builds steps for hudi-cli. The cure tests do not run it, so none is marked as tried. */
public final class HudiCli {
    private static final Pattern NEEDS_NO_QUOTES = Pattern.compile("[\\w./:@=+-]+");

    private HudiCli() {}

    /** The text is a sentence without its full stop. */
    public static CureStep step(CureContext context, String text, CureStep.Risk risk, String... commands) {
        return new CureStep(
                text + ", in hudi-cli of the writers' Hudi version.",
                "connect --path " + quoted(context.location().text()) + "\n" + String.join("\n", commands),
                CureStep.Language.HUDI_CLI,
                risk,
                false);
    }

    /** The result is one word on one line, and is harmless if it is pasted into a system shell by mistake. */
    static String quoted(String text) {
        if (NEEDS_NO_QUOTES.matcher(text).matches()) {
            return text;
        }
        StringBuilder quoted = new StringBuilder("\"");
        text.chars().forEach(c -> {
            if (Character.isISOControl(c)) {
                quoted.append("\\u").append(HexFormat.of().toHexDigits((char) c));
            } else {
                quoted.append("\"\\$`!".indexOf(c) < 0 ? "" : "\\").append((char) c);
            }
        });
        return quoted.append('"').toString();
    }
}
