package io.hudiexporter.diagnosis.remedy;

import io.hudiexporter.model.Action;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.Reading;
import io.hudiexporter.model.Signs;
import io.hudiexporter.model.Table;
import io.hudiexporter.model.Timeline;
import io.hudiexporter.model.TimelineInstant;
import io.hudiexporter.model.Wording;
import io.hudiexporter.model.WriterOptions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** A table with a finding, and what its cures may rely on. */
public record SickTable(Table table, Reading reading) {
    /** Hudi 0.11, which brought Spark SQL's procedures. */
    static final int FIRST_WITH_PROCEDURES = 4;

    /** Hudi 0.14, by which they had the arguments that make them safe. */
    public static final int FIRST_WITH_ALL_ARGUMENTS = 6;

    private static final Set<Integer> TRIED_VERSIONS = Set.of(6, 8, 9);

    /** A table whose version is unknown is taken for a new one. */
    public boolean isAtLeast(int version) {
        Integer own = timeline().info().version();
        return own == null || own >= version;
    }

    public boolean isWrittenByFlink() {
        Signs.Traces traces = reading.signs().traces();
        return (traces != null && traces.flink())
                || timeline().instants().stream()
                        .flatMap(instant -> instant.commit().stream())
                        .anyMatch(commit -> "flink".equalsIgnoreCase(commit.writer()));
    }

    boolean hasTriedVersion() {
        Integer own = timeline().info().version();
        return own != null && TRIED_VERSIONS.contains(own);
    }

    Timeline timeline() {
        return reading.timeline();
    }

    Location location() {
        return table.location();
    }

    WriterOptions options() {
        return table.settings().writerOptions();
    }

    List<TimelineInstant> pending(Predicate<Action> which) {
        return timeline().instants().stream()
                .filter(instant -> !instant.isCompleted() && which.test(instant.action()))
                .toList();
    }

    String ago(Instant moment) {
        return Wording.duration(Duration.between(moment, reading.polledAt())) + " ago, at " + Wording.moment(moment);
    }
}
