package io.hudiexporter.diagnosis.rules;

import io.hudiexporter.diagnosis.rules.SeverityThresholds.DurationLimit;
import io.hudiexporter.model.Text;
import java.time.Duration;

/** Phrases that several findings' summaries use. */
public final class SummaryPhrases {
    private SummaryPhrases() {}

    /** Returns text such as {@code 3h 5m (limit 2h)}. */
    public static String withLimit(Duration age, DurationLimit limit) {
        return Text.duration(age) + " (limit " + Text.duration(limit.duration()) + ")";
    }

    /** Returns the end of a summary that names one instant of several: {@code ; 3 more writes are abandoned.} */
    public static String andMore(int others, String noun, String state) {
        return others == 0
                ? "."
                : "; " + Text.count(others, "more " + noun) + (others == 1 ? " is " : " are ") + state + ".";
    }
}
