package io.hudiexporter.events;

import io.hudiexporter.model.Text;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantSummary;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.model.timeline.Totals;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Writes the title and text of an instant's event. A figure that is not known is left out. */
final class InstantWording {
    private static final int MAX_INSTANTS_NAMED = 10;

    private InstantWording() {}

    static String title(TimelineInstant instant, boolean retried) {
        InstantSummary summary = instant.summary();
        Optional<InstantSummary.Commit> commit = instant.commit();
        return switch (instant.action()) {
            case COMMIT, DELTACOMMIT, REPLACECOMMIT ->
                commit.map(found -> instant.deletesPartitions()
                                ? "Deleted partitions with "
                                        + Text.count(found.work().replacedGroups(), "file group")
                                : ingested(found))
                        .orElse("Committed");
            case COMPACTION ->
                commit.map(found -> "Compacted " + compacted(found)).orElse("Compacted") + timing(instant, retried);
            case LOGCOMPACTION ->
                commit.map(found -> "Merged the logs of "
                                        + Text.count(found.totals().files(), "file group"))
                                .orElse("Merged logs")
                        + timing(instant, retried);
            case CLUSTERING ->
                "Clustered" + commit.map(found -> " " + clustered(found)).orElse("") + timing(instant, retried);
            case CLEAN -> summary instanceof InstantSummary.Clean clean ? cleaned(clean) : "Cleaned";
            case ROLLBACK -> "Rolled back " + rolledBack(instant.undone());
            case RESTORE ->
                "Restored to a savepoint"
                        + (instant.undone().isEmpty()
                                ? ""
                                : ", undoing " + Text.count(instant.undone().size(), "instant"));
            case SAVEPOINT -> "Saved commit " + instant.time() + " as a savepoint";
            case INDEXING -> "Built an index" + timing(instant, retried);
        };
    }

    static String text(TimelineInstant instant, String tableName) {
        StringJoiner text = new StringJoiner("\n").add(tableName + ": " + instant.describe());
        InstantSummary summary = instant.summary();
        if (summary instanceof InstantSummary.Commit commit && commit.totals().files() > 0) {
            text.add("Wrote " + Text.bytes(commit.totals().bytes()) + " to "
                    + Text.count(commit.totals().files(), "file") + ".");
        } else if (summary instanceof InstantSummary.Clean clean && clean.earliestRetained() != null) {
            text.add("Commits from " + clean.earliestRetained() + " on can still be read.");
        } else if (summary instanceof InstantSummary.Savepoint savepoint && savepoint.comment() != null) {
            text.add(savepoint.comment());
        } else if (summary instanceof InstantSummary.Unreadable file) {
            text.add(file.fileName() + " " + file.reason() + ".");
        } else if (instant.action() == Action.RESTORE || instant.undone().size() > 1) {
            instant.undone().stream()
                    .limit(MAX_INSTANTS_NAMED)
                    .forEach(undone -> text.add("Undid " + describe(undone) + "."));
        }
        return text.toString();
    }

    private static String ingested(InstantSummary.Commit commit) {
        Totals totals = commit.totals();
        StringJoiner counts = new StringJoiner(", ").setEmptyValue("no records");
        Stream.of(
                        Map.entry("insert", totals.inserts()),
                        Map.entry("update", totals.updates()),
                        Map.entry("delete", totals.deletes()),
                        Map.entry("write error", totals.errors()))
                .filter(count -> count.getValue() > 0)
                .forEach(count -> counts.add(Text.count(count.getValue(), count.getKey())));
        String operation =
                commit.operation() == null || commit.operation().equals("UNKNOWN") ? "COMMIT" : commit.operation();
        return Text.capitalized(operation.toLowerCase(Locale.ROOT).replace('_', ' ')) + ": " + counts;
    }

    private static String compacted(InstantSummary.Commit commit) {
        long logBytes = commit.work().compactedLogBytes();
        return Text.count(commit.totals().files(), "file group")
                + (logBytes == 0 ? "" : ", " + Text.bytes(logBytes) + " of logs");
    }

    private static String clustered(InstantSummary.Commit commit) {
        return Text.count(commit.work().replacedGroups(), "file group") + " into "
                + commit.totals().files() + ", " + Text.bytes(commit.totals().bytes());
    }

    private static String cleaned(InstantSummary.Clean clean) {
        return "Cleaned " + Text.count(clean.deletedFiles(), "file")
                + (clean.failedFiles() == 0 ? "" : ", and failed to delete " + clean.failedFiles());
    }

    private static String rolledBack(List<InstantSummary.Undone> undone) {
        if (undone.size() != 1) {
            return undone.isEmpty() ? "an instant" : Text.count(undone.size(), "instant");
        }
        // A rollback undoes only one attempt at a compaction. The plan stays.
        return (undone.get(0).action() == Action.COMPACTION ? "an attempt at " : "") + describe(undone.get(0));
    }

    private static String describe(InstantSummary.Undone undone) {
        return (undone.action() == null ? "instant" : undone.action().label()) + " " + Text.cut(undone.time(), 40);
    }

    /** Before a retry, a plan has not only waited. */
    private static String timing(TimelineInstant instant, boolean retried) {
        return instant.waited()
                .flatMap(waited -> instant.ran()
                        .map(ran -> (retried ? "; retried after " : "; waited ") + Text.duration(waited) + ", ran "
                                + Text.duration(ran)))
                .or(() -> instant.duration().map(took -> "; took " + Text.duration(took)))
                .orElse("");
    }
}
