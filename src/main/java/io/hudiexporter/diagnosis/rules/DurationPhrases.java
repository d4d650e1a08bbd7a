package io.hudiexporter.diagnosis.rules;

import io.hudiexporter.model.Text;
import java.time.Duration;

/** Wording that the summaries share. */
public final class DurationPhrases {
    private DurationPhrases() {}

    /** Such as {@code 3h 5m (limit 2h)}. */
    public static String against(Duration age, SeverityThresholds.Step step) {
        return Text.duration(age) + " (limit " + Text.duration(step.after()) + ")";
    }

    /** The end of a summary that names one instant of several, such as {@code ; 3 more writes are abandoned.} */
    public static String andMore(int others, String noun, String state) {
        return others == 0
                ? "."
                : "; " + Text.count(others, "more " + noun) + (others == 1 ? " is " : " are ") + state + ".";
    }
}
