package io.hudiexporter.diagnosis;

import io.hudiexporter.model.Wording;
import java.time.Duration;

/** Wording that the summaries share. */
final class Spans {
    private Spans() {}

    /** Such as {@code 3h 5m (limit 2h)}. */
    static String against(Duration age, Ladder.Step step) {
        return Wording.duration(age) + " (limit " + Wording.duration(step.after()) + ")";
    }

    /** The end of a summary that names one instant of several, such as {@code ; 3 more writes are abandoned.} */
    static String andMore(int others, String noun, String state) {
        return others == 0
                ? "."
                : "; " + Wording.count(others, "more " + noun) + (others == 1 ? " is " : " are ") + state + ".";
    }
}
