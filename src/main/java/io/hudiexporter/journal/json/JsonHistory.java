package io.hudiexporter.journal.json;

import static io.hudiexporter.journal.json.JsonEnum.ACTION;
import static io.hudiexporter.journal.json.JsonEnum.COMPATIBILITY;
import static io.hudiexporter.journal.json.JsonEnum.NOVELTY;

import io.hudiexporter.model.schema.TableSchema;
import io.hudiexporter.model.state.CommitActivity;
import io.hudiexporter.model.state.CommitCount;
import io.hudiexporter.model.state.History;
import io.hudiexporter.model.state.HistoryCoverage;
import io.hudiexporter.model.state.HourlyVolume;
import io.hudiexporter.model.state.IngestionHistory;
import io.hudiexporter.model.state.SchemaLog;
import io.hudiexporter.model.state.ServiceBacklog;
import io.hudiexporter.model.timeline.InstantKey;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

record JsonHistory(
        Map<String, JsonInstant> lastCompleted,
        Ingestion ingestion,
        Schemas schemas,
        Map<String, Instant> lastSchemaChangeAt,
        Map<String, Map<LocalDate, Duration>> longestPlans,
        Backlog backlog,
        List<JsonInstant> failedInPart,
        Coverage coverage) {

    History toModel(List<TableSchema> numbered) {
        return new History(
                ACTION.byConstant(lastCompleted, instant -> instant.toModel(numbered)),
                ingestion.toModel(),
                schemas.toModel(numbered),
                COMPATIBILITY.byConstant(lastSchemaChangeAt, Function.identity()),
                ACTION.byConstant(longestPlans, Function.identity()),
                new ServiceBacklog(
                        backlog.deltacommits.toModel(), backlog.logWrites.toModel(), backlog.rewrites.toModel()),
                failedInPart.stream().map(instant -> instant.toModel(numbered)).toList(),
                new HistoryCoverage(
                        coverage.from,
                        coverage.consultedFrom,
                        JsonTime.toModel(coverage.archivedUpTo),
                        coverage.lastArchivalAt));
    }

    record Ingestion(
            @Nullable Instant lastCommitAt,
            @Nullable Instant lastDataAt,
            @Nullable Instant maxEventTime,
            NavigableMap<String, Instant> commits,
            NavigableMap<String, Instant> dataCommits,
            Activity activity) {

        IngestionHistory toModel() {
            CommitActivity slots = new CommitActivity(activity.newestSlot, new BigInteger(activity.slots));
            return new IngestionHistory(
                    lastCommitAt, lastDataAt, maxEventTime, commits, dataCommits, slots, HourlyVolume.NONE);
        }
    }

    record Activity(long newestSlot, String slots) {}

    record Schemas(List<Author> authors, List<Change> changes) {

        SchemaLog toModel(List<TableSchema> numbered) {
            return new SchemaLog(
                    authors.stream()
                            .map(a -> new SchemaLog.Author(a.key.toModel(), numbered.get(a.schema)))
                            .toList(),
                    changes.stream().map(Change::toModel).toList());
        }
    }

    record Author(Key key, int schema) {}

    record Change(Key key, @Nullable Instant at, JsonSchemaChange change, String novelty) {

        SchemaLog.Change toModel() {
            return new SchemaLog.Change(key.toModel(), at, change.toModel(), NOVELTY.constant(novelty));
        }
    }

    record Key(String time, String completesAs) {

        InstantKey toModel() {
            return new InstantKey(time, ACTION.constant(completesAs));
        }
    }

    record Backlog(Count deltacommits, Count logWrites, Count rewrites) {}

    record Count(String after, String upTo, long count) {

        CommitCount toModel() {
            return new CommitCount(JsonTime.toModel(after), JsonTime.toModel(upTo), count);
        }
    }

    record Coverage(
            @Nullable Instant from,
            @Nullable Instant consultedFrom,
            String archivedUpTo,
            @Nullable Instant lastArchivalAt) {}
}
