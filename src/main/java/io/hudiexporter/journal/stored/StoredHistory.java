package io.hudiexporter.journal.stored;

import static io.hudiexporter.journal.stored.StoredEnum.ACTION;
import static io.hudiexporter.journal.stored.StoredEnum.COMPATIBILITY;
import static io.hudiexporter.journal.stored.StoredEnum.NOVELTY;

import io.hudiexporter.model.schema.TableSchema;
import io.hudiexporter.model.state.CommitActivity;
import io.hudiexporter.model.state.CommitCount;
import io.hudiexporter.model.state.History;
import io.hudiexporter.model.state.HistoryCoverage;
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

record StoredHistory(
        Map<String, StoredInstant> lastCompleted,
        Ingestion ingestion,
        Schemas schemas,
        Map<String, Instant> lastSchemaChangeAt,
        Map<String, Map<LocalDate, Duration>> longestPlans,
        Backlog backlog,
        List<StoredInstant> failedInPart,
        Coverage coverage) {
    static StoredHistory of(History history, List<TableSchema> numbered) {
        ServiceBacklog backlog = history.backlog();
        HistoryCoverage coverage = history.coverage();
        return new StoredHistory(
                ACTION.byName(history.lastCompleted(), instant -> StoredInstant.of(instant, numbered)),
                Ingestion.of(history.ingestion()),
                Schemas.of(history.schemas(), numbered),
                COMPATIBILITY.byName(history.lastSchemaChangeAt(), Function.identity()),
                ACTION.byName(history.longestPlans(), Function.identity()),
                new Backlog(
                        Count.of(backlog.deltacommits()), Count.of(backlog.logWrites()), Count.of(backlog.rewrites())),
                history.commitsWithErrors().stream()
                        .map(instant -> StoredInstant.of(instant, numbered))
                        .toList(),
                new Coverage(
                        coverage.from(),
                        coverage.consultedFrom(),
                        StoredTime.of(coverage.archivedUpTo()),
                        coverage.lastArchivalAt()));
    }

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
                        StoredTime.toModel(coverage.archivedUpTo),
                        coverage.lastArchivalAt));
    }

    record Ingestion(
            @Nullable Instant lastCommitAt,
            @Nullable Instant lastDataAt,
            @Nullable Instant maxEventTime,
            NavigableMap<String, Instant> commits,
            NavigableMap<String, Instant> dataCommits,
            Activity activity) {
        static Ingestion of(IngestionHistory h) {
            Activity activity =
                    new Activity(h.activity().newestSlot(), h.activity().slots().toString());
            return new Ingestion(
                    h.lastCommitAt(), h.lastDataAt(), h.maxEventTime(), h.commits(), h.dataCommits(), activity);
        }

        IngestionHistory toModel() {
            CommitActivity slots = new CommitActivity(activity.newestSlot, new BigInteger(activity.slots));
            return new IngestionHistory(lastCommitAt, lastDataAt, maxEventTime, commits, dataCommits, slots);
        }
    }

    record Activity(long newestSlot, String slots) {}

    record Schemas(List<Author> authors, List<Change> changes) {
        static Schemas of(SchemaLog log, List<TableSchema> numbered) {
            return new Schemas(
                    log.authors().stream()
                            .map(a -> new Author(Key.of(a.key()), StoredField.numberOf(a.schema(), numbered)))
                            .toList(),
                    log.changes().stream().map(Change::of).toList());
        }

        SchemaLog toModel(List<TableSchema> numbered) {
            return new SchemaLog(
                    authors.stream()
                            .map(a -> new SchemaLog.Author(a.key.toModel(), numbered.get(a.schema)))
                            .toList(),
                    changes.stream().map(Change::toModel).toList());
        }
    }

    record Author(Key key, int schema) {}

    record Change(Key key, @Nullable Instant at, StoredSchemaChange change, String novelty) {
        static Change of(SchemaLog.Change c) {
            return new Change(Key.of(c.key()), c.at(), StoredSchemaChange.of(c.change()), NOVELTY.name(c.novelty()));
        }

        SchemaLog.Change toModel() {
            return new SchemaLog.Change(key.toModel(), at, change.toModel(), NOVELTY.constant(novelty));
        }
    }

    record Key(String time, String completesAs) {
        static Key of(InstantKey key) {
            return new Key(key.time(), ACTION.name(key.completesAs()));
        }

        InstantKey toModel() {
            return new InstantKey(time, ACTION.constant(completesAs));
        }
    }

    record Backlog(Count deltacommits, Count logWrites, Count rewrites) {}

    record Count(String after, String upTo, long count) {
        static Count of(CommitCount count) {
            return new Count(StoredTime.of(count.after()), StoredTime.of(count.upTo()), count.count());
        }

        CommitCount toModel() {
            return new CommitCount(StoredTime.toModel(after), StoredTime.toModel(upTo), count);
        }
    }

    record Coverage(
            @Nullable Instant from,
            @Nullable Instant consultedFrom,
            String archivedUpTo,
            @Nullable Instant lastArchivalAt) {}
}
