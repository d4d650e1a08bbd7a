package io.hudiexporter.model.finding;

import io.hudiexporter.model.Labelled;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One thing to do about a finding.
 *
 * @param command complete and ready to paste, with one statement on each line
 * @param language null exactly when {@code command} is
 * @param tried whether the cure tests run this command on a table of this version
 */
public record CureStep(
        String text, @Nullable String command, @Nullable Language language, Risk risk, boolean tried) {

    /** The program that runs a command. */
    public enum Language implements Labelled {
        SQL,
        SHELL,
        HUDI_CLI;

        @Override
        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** What a step can do to the table. */
    public enum Risk implements Labelled {
        NONE,
        CHANGES_TABLE,
        LOSES_DATA
    }

    public CureStep {
        // Most advice is the same for every table.
        text = text.intern();
        if (language == Language.SQL && risk == Risk.LOSES_DATA) {
            throw new IllegalArgumentException("SQL steps are pasted as one script, so none may lose data");
        }
    }

    public static CureStep advice(String text) {
        return byHand(text, Risk.NONE);
    }

    public static CureStep byHand(String text, Risk risk) {
        return new CureStep(text, null, null, risk, false);
    }

    /** Steps are numbered if there are several. Each command gets lines of its own. */
    public static String asText(List<CureStep> steps) {
        return IntStream.range(0, steps.size())
                .mapToObj(i ->
                        (steps.size() == 1 ? "" : (i + 1) + ". ") + steps.get(i).asText())
                .collect(Collectors.joining("\n"));
    }

    private String asText() {
        return (risk == Risk.LOSES_DATA ? "LOSES DATA: " : "")
                + text
                + (command == null ? "" : (tried ? "" : " (Not tried on this table version.)") + "\n" + command);
    }
}
