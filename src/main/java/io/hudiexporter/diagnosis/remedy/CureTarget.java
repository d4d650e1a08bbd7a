package io.hudiexporter.diagnosis.remedy;

import io.hudiexporter.model.Location;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.state.AuxiliaryFiles;
import io.hudiexporter.model.state.PollResult;
import io.hudiexporter.model.state.Table;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.Timeline;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.settings.WriterOptions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** A table with a finding, and what its cures may rely on. */
public record CureTarget(Table table, PollResult lastPoll) {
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
        AuxiliaryFiles.Traces traces = lastPoll.auxiliary().traces();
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
        return lastPoll.timeline();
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
        return Text.duration(Duration.between(moment, lastPoll.polledAt())) + " ago, at " + Text.moment(moment);
    }
}
