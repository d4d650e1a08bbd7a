package io.hudiexporter.schema;

import io.hudiexporter.model.Page;
import io.hudiexporter.model.schema.SchemaChange;
import io.hudiexporter.model.schema.TableSchema;
import io.hudiexporter.model.timeline.InstantSummary;
import io.hudiexporter.model.timeline.Timeline;
import io.hudiexporter.model.timeline.TimelineInstant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The schemas of a timeline's newest commits.
 *
 * @param versions oldest first; the first is the baseline, and has no change
 * @param oldestScanned null with no commit
 * @param truncated whether the timeline has older commits
 * @param author the commit that states the table's schema now, even if it is older than the window; null if its file is too large
 *     to read
 */
public record SchemaWindow(
        List<Version> versions,
        @Nullable TimelineInstant oldestScanned,
        boolean truncated,
        @Nullable TimelineInstant author) {

    /** A commit whose schema differs from the one before. */
    public record Version(TimelineInstant commit, @Nullable SchemaChange change) {}

    public static SchemaWindow of(Timeline timeline, int limit) {
        List<TimelineInstant> commits = timeline.instants().stream()
                .filter(TimelineInstant::isCompletedCommit)
                .toList();
        List<TimelineInstant> scanned = Page.ofNewest(commits, limit, List.of()).items();
        List<Version> versions = new ArrayList<>();
        TableSchema previous = null;
        for (TimelineInstant commit : authorsAmong(scanned)) {
            TableSchema schema =
                    commit.commit().map(InstantSummary.Commit::schema).orElseGet(TableSchema::overLimit);
            if (versions.isEmpty() && !commit.isOverLimit()) {
                versions.add(new Version(commit, null));
            } else if (previous != null) {
                SchemaDiff.between(previous, schema).ifPresent(change -> versions.add(new Version(commit, change)));
            }
            previous = schema;
        }
        TimelineInstant author = authorsAmong(commits).stream()
                .reduce((older, newer) -> newer)
                .filter(newest -> !newest.isOverLimit())
                .orElse(null);
        return new SchemaWindow(
                versions, scanned.isEmpty() ? null : scanned.get(0), scanned.size() < commits.size(), author);
    }

    /** If there are only table services and deletes, the newest schema that one of them carries is used. */
    private static List<TimelineInstant> authorsAmong(List<TimelineInstant> commits) {
        List<TimelineInstant> authors = commits.stream()
                .filter(commit -> commit.statedSchema().isPresent())
                .toList();
        return !authors.isEmpty()
                ? authors
                : commits.stream()
                        .filter(commit -> commit.commit()
                                .map(InstantSummary.Commit::schema)
                                .isPresent())
                        .reduce((older, newer) -> newer)
                        .stream()
                        .toList();
    }
}
