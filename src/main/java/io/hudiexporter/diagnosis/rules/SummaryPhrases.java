package io.hudiexporter.diagnosis.rules;

import io.hudiexporter.diagnosis.clock.Age;
import io.hudiexporter.diagnosis.rules.SeverityThresholds.DurationLimit;
import io.hudiexporter.model.Text;

/** Phrases that several findings' summaries use. */
public final class SummaryPhrases {
    private SummaryPhrases() {}

    /** Returns text such as {@code 3h 5m (limit 2h)}. */
    public static String withLimit(Age age, DurationLimit limit) {
        return withLimit(age.text(), limit);
    }

    public static String withLimit(String duration, DurationLimit limit) {
        return duration + " (limit " + Text.duration(limit.duration()) + ")";
    }

    /** Returns the end of a summary that names one instant of several: {@code ; 3 more writes are abandoned.} */
    public static String andMore(int others, String noun, String state) {
        return others == 0
                ? "."
                : "; " + Text.count(others, "more " + noun) + (others == 1 ? " is " : " are ") + state + ".";
    }
}
