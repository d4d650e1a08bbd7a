package io.hudiexporter.diagnosis.remedy;

import io.hudiexporter.diagnosis.clock.DiagnosisClock;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.state.AuxiliaryFiles;
import io.hudiexporter.model.state.PollResult;
import io.hudiexporter.model.state.Table;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.Timeline;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.settings.WriterOptions;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** What a cure may know about its table. */
public record CureContext(Table table, PollResult lastPoll, DiagnosisClock clock) {
    /** This is the table version of Hudi 0.11, which added Spark SQL's procedures. */
    static final int FIRST_VERSION_WITH_PROCEDURES = 4;

    /** This is the table version of Hudi 0.14, whose procedures have the arguments that make them safe. */
    public static final int FIRST_VERSION_WITH_SAFE_PROCEDURES = 6;

    private static final Set<Integer> TESTED_VERSIONS = Set.of(6, 8, 9);

    /** A table whose version is unknown counts as new. */
    public boolean hasVersionAtLeast(int version) {
        Integer tableVersion = timeline().info().version();
        return tableVersion == null || tableVersion >= version;
    }

    public boolean isWrittenByFlink() {
        AuxiliaryFiles.WriterHints hints = lastPoll.auxiliary().writerHints();
        return (hints != null && hints.flink())
                || timeline().instants().stream()
                        .flatMap(instant -> instant.commit().stream())
                        .anyMatch(commit -> "flink".equalsIgnoreCase(commit.writer()));
    }

    boolean hasTestedVersion() {
        Integer tableVersion = timeline().info().version();
        return tableVersion != null && TESTED_VERSIONS.contains(tableVersion);
    }

    Timeline timeline() {
        return lastPoll.timeline();
    }

    Location location() {
        return table.location();
    }

    WriterOptions writerOptions() {
        return table.settings().writerOptions();
    }

    List<TimelineInstant> pending(Predicate<Action> which) {
        return timeline().instants().stream()
                .filter(instant -> !instant.isCompleted() && which.test(instant.action()))
                .toList();
    }

    String describeTime(Instant moment) {
        return clock.since(moment).text() + " ago, at " + Text.moment(moment);
    }
}
