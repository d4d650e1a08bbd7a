package io.hudiexporter.schema;

import io.hudiexporter.model.schema.SchemaChange;
import io.hudiexporter.model.schema.TableSchema;
import io.hudiexporter.model.state.SchemaLog;
import io.hudiexporter.model.state.SchemaLog.Author;
import io.hudiexporter.model.state.SchemaLog.Change;
import io.hudiexporter.model.state.SchemaLog.Novelty;
import io.hudiexporter.model.timeline.InstantKey;
import io.hudiexporter.model.timeline.TimelineGaps;
import io.hudiexporter.model.timeline.TimelineInstant;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Follows a table's schema from commit to commit. As in Hudi, the schema is that of the completed commit with the greatest
 * instant time. Commits are applied in order of completion, so the result does not depend on when polls happen.
 */
public final class SchemaLogUpdater {
    /** This is longer than a day, so that a change which a daily job makes each time counts as a repeat. */
    public static final Duration REPEAT_WINDOW = Duration.ofHours(36);

    private static final int MAX_RECENT_CHANGES = 16;

    private final NavigableMap<InstantKey, TableSchema> authors = new TreeMap<>();
    private final List<Change> changes = new ArrayList<>();

    private SchemaLogUpdater(SchemaLog before) {
        before.authors().forEach(author -> authors.put(author.key(), author.schema()));
        changes.addAll(before.changes());
    }

    /** Adds newly completed instants to a log. Schemas are not compared across a gap. */
    public static SchemaLog extend(SchemaLog before, List<TimelineInstant> completed, TimelineGaps gaps) {
        SchemaLogUpdater updater = new SchemaLogUpdater(before);
        completed.stream()
                .sorted(TimelineInstant.BY_COMPLETION)
                .forEachOrdered(
                        instant -> instant.statedSchema().ifPresent(schema -> updater.add(instant, schema, gaps)));
        return new SchemaLog(
                updater.authors.entrySet().stream()
                        .map(author -> new Author(author.getKey(), author.getValue()))
                        .toList(),
                updater.changes);
    }

    /** Removes the instants that were rolled back. */
    public static SchemaLog without(SchemaLog log, Set<String> undoneTimes) {
        return new SchemaLog(
                log.authors().stream()
                        .filter(author -> !undoneTimes.contains(author.key().time()))
                        .toList(),
                log.changes().stream()
                        .filter(change -> !undoneTimes.contains(change.key().time()))
                        .toList());
    }

    /** Removes the schemas and changes that no later commit will be compared with. */
    public static SchemaLog trim(SchemaLog log, Set<InstantKey> active) {
        Optional<InstantKey> newestArchived = log.authors().stream()
                .map(Author::key)
                .filter(key -> !active.contains(key))
                .max(Comparator.naturalOrder());
        Set<InstantKey> recent =
                recentOf(log.changes()).stream().map(Change::key).collect(Collectors.toSet());
        return new SchemaLog(
                log.authors().stream()
                        .filter(author ->
                                active.contains(author.key()) || newestArchived.equals(Optional.of(author.key())))
                        .toList(),
                log.changes().stream()
                        .filter(change -> active.contains(change.key()) || recent.contains(change.key()))
                        .toList());
    }

    private void add(TimelineInstant commit, TableSchema schema, TimelineGaps gaps) {
        Map.Entry<InstantKey, TableSchema> current = authors.lastEntry();
        authors.put(commit.key(), schema);
        if (current == null || current.getKey().compareTo(commit.key()) >= 0) {
            return;
        }
        if (!gaps.anyBetween(current.getKey().time(), commit.time())) {
            Instant at = commit.completedOrRequestedAt();
            SchemaDiff.between(current.getValue(), schema)
                    .ifPresent(change -> changes.add(new Change(commit.key(), at, change, noveltyOf(change, at))));
        }
    }

    private Novelty noveltyOf(SchemaChange change, @Nullable Instant at) {
        List<Change> recent = recentOf(changes).stream()
                .filter(earlier ->
                        at != null && earlier.at() != null && !earlier.at().isBefore(at.minus(REPEAT_WINDOW)))
                .toList();
        if (recent.stream().noneMatch(earlier -> earlier.change().equals(change))) {
            return Novelty.NEW;
        }
        return recent.get(recent.size() - 1).novelty() == Novelty.NEW ? Novelty.FIRST_REPEAT : Novelty.FURTHER_REPEAT;
    }

    private static List<Change> recentOf(List<Change> changes) {
        return changes.subList(Math.max(0, changes.size() - MAX_RECENT_CHANGES), changes.size());
    }
}
