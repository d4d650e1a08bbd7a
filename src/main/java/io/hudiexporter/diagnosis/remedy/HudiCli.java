package io.hudiexporter.diagnosis.remedy;

import io.hudiexporter.model.finding.CureStep;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** Steps for hudi-cli. The cure tests do not run it, so none is tried. */
public final class HudiCli {
    private static final Pattern PLAIN_WORD = Pattern.compile("[\\w./:@=+-]+");

    private HudiCli() {}

    /** The text is a sentence without its full stop. */
    public static CureStep step(CureTarget target, String text, CureStep.Risk risk, String... commands) {
        return new CureStep(
                text + ", in hudi-cli of the writers' Hudi version.",
                "connect --path " + word(target.location().text()) + "\n" + String.join("\n", commands),
                CureStep.Language.HUDI_CLI,
                risk,
                false);
    }

    /** It stays one word on one line, and harmless if it is pasted into a system shell by mistake. */
    static String word(String text) {
        if (PLAIN_WORD.matcher(text).matches()) {
            return text;
        }
        StringBuilder word = new StringBuilder("\"");
        text.chars().forEach(c -> {
            if (Character.isISOControl(c)) {
                word.append("\\u").append(HexFormat.of().toHexDigits((char) c));
            } else {
                word.append("\"\\$`!".indexOf(c) < 0 ? "" : "\\").append((char) c);
            }
        });
        return word.append('"').toString();
    }
}
