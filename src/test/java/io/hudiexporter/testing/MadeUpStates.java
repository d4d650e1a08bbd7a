package io.hudiexporter.testing;

import io.hudiexporter.hudi.time.InstantTime;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.schema.TableSchema;
import io.hudiexporter.model.state.History;
import io.hudiexporter.model.state.SchemaLog;
import io.hudiexporter.model.state.TableState;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantState;
import io.hudiexporter.model.timeline.InstantSummary;
import io.hudiexporter.model.timeline.StoredFile;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.model.timeline.Totals;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** States with as long a timeline as a test of the journal needs. */
public final class MadeUpStates {
    private static final Location FOLDER = new Location("/lake/t/.hoodie");
    private static final TableSchema SCHEMA =
            new TableSchema(List.of(new TableSchema.Field("id", null, "long", false, false, null, List.of())));

    private MadeUpStates() {}

    /** One commit a minute, counted from {@code START}. The last minute is not included. */
    public static TableState withCommits(int fromMinute, int toMinute) {
        return of(IntStream.range(fromMinute, toMinute)
                .mapToObj(MadeUpStates::commit)
                .toList());
    }

    public static TableState of(List<TimelineInstant> commits) {
        History none = History.NONE;
        SchemaLog log = new SchemaLog(
                commits.stream()
                        .map(commit -> new SchemaLog.Author(commit.key(), SCHEMA))
                        .toList(),
                List.of());
        History history = new History(
                none.lastCompleted(),
                none.ingestion(),
                log,
                none.lastSchemaChangeAt(),
                none.longestPlans(),
                none.backlog(),
                none.commitsWithErrors(),
                none.coverage());
        return new TableState(null, commits, null, history, MadeUpEvents.NO_MEMORY.observed());
    }

    private static TimelineInstant commit(int minute) {
        Instant at = MadeUpTable.START.plusSeconds(60L * minute);
        Instant end = at.plusSeconds(30);
        String time = InstantTime.format(at, ZoneOffset.UTC);
        InstantSummary summary = new InstantSummary.Commit(
                "UPSERT",
                false,
                new Totals(minute, 0, 0, 1_000, 1, 0),
                new InstantSummary.FileWork(false, true, false, 0, 0),
                null,
                SCHEMA,
                null,
                null,
                null);
        return new TimelineInstant(
                time,
                Action.COMMIT,
                InstantState.COMPLETED,
                at,
                at.plusSeconds(1),
                end,
                summary,
                Map.of(InstantState.COMPLETED, new StoredFile(FOLDER, time + ".commit", 2_000, end)));
    }
}
