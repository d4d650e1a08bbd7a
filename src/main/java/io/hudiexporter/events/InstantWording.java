package io.hudiexporter.events;

import io.hudiexporter.model.Action;
import io.hudiexporter.model.Summary;
import io.hudiexporter.model.TimelineInstant;
import io.hudiexporter.model.Totals;
import io.hudiexporter.model.Wording;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** What a completed instant did, in words. A figure that is not known is left out. */
final class InstantWording {
    private static final int MOST_INSTANTS_NAMED = 10;

    private InstantWording() {}

    static String title(TimelineInstant instant) {
        Summary summary = instant.summary();
        Optional<Summary.Commit> commit = instant.commit();
        return switch (instant.action()) {
            case COMMIT, DELTACOMMIT, REPLACECOMMIT ->
                commit.map(found -> instant.deletesPartitions()
                                ? "Deleted partitions with "
                                        + Wording.count(found.work().replacedGroups(), "file group")
                                : ingested(found))
                        .orElse("Committed");
            case COMPACTION ->
                commit.map(found -> "Compacted " + compacted(found)).orElse("Compacted") + timing(instant);
            case LOGCOMPACTION ->
                commit.map(found -> "Merged the logs of "
                                        + Wording.count(found.totals().files(), "file group"))
                                .orElse("Merged logs")
                        + timing(instant);
            case CLUSTERING ->
                "Clustered" + commit.map(found -> " " + clustered(found)).orElse("") + timing(instant);
            case CLEAN -> summary instanceof Summary.Clean clean ? cleaned(clean) : "Cleaned";
            case ROLLBACK -> "Rolled back " + rolledBack(instant.undone());
            case RESTORE ->
                "Restored to a savepoint"
                        + (instant.undone().isEmpty()
                                ? ""
                                : ", undoing " + Wording.count(instant.undone().size(), "instant"));
            case SAVEPOINT -> "Saved commit " + instant.time() + " as a savepoint";
            case INDEXING -> "Built an index" + timing(instant);
        };
    }

    static String text(TimelineInstant instant, String tableName) {
        StringJoiner text = new StringJoiner("\n").add(tableName + ": " + instant.describe());
        Summary summary = instant.summary();
        if (summary instanceof Summary.Commit commit && commit.totals().files() > 0) {
            text.add("Wrote " + Wording.bytes(commit.totals().bytes()) + " to "
                    + Wording.count(commit.totals().files(), "file") + ".");
        } else if (summary instanceof Summary.Clean clean && clean.earliestRetained() != null) {
            text.add("Commits from " + clean.earliestRetained() + " on can still be read.");
        } else if (summary instanceof Summary.Savepoint savepoint && savepoint.comment() != null) {
            text.add(savepoint.comment());
        } else if (summary instanceof Summary.Unreadable file) {
            text.add(file.fileName() + " " + file.reason() + ".");
        } else if (instant.action() == Action.RESTORE || instant.undone().size() > 1) {
            instant.undone().stream()
                    .limit(MOST_INSTANTS_NAMED)
                    .forEach(undone -> text.add("Undid " + named(undone) + "."));
        }
        return text.toString();
    }

    private static String ingested(Summary.Commit commit) {
        Totals totals = commit.totals();
        StringJoiner counts = new StringJoiner(", ").setEmptyValue("no records");
        Stream.of(
                        Map.entry("insert", totals.inserts()),
                        Map.entry("update", totals.updates()),
                        Map.entry("delete", totals.deletes()),
                        Map.entry("write error", totals.errors()))
                .filter(count -> count.getValue() > 0)
                .forEach(count -> counts.add(Wording.count(count.getValue(), count.getKey())));
        String operation =
                commit.operation() == null || commit.operation().equals("UNKNOWN") ? "COMMIT" : commit.operation();
        return Wording.capitalized(operation.toLowerCase(Locale.ROOT).replace('_', ' ')) + ": " + counts;
    }

    private static String compacted(Summary.Commit commit) {
        long logBytes = commit.work().compactedLogBytes();
        return Wording.count(commit.totals().files(), "file group")
                + (logBytes == 0 ? "" : ", " + Wording.bytes(logBytes) + " of logs");
    }

    private static String clustered(Summary.Commit commit) {
        return Wording.count(commit.work().replacedGroups(), "file group") + " into "
                + commit.totals().files() + ", " + Wording.bytes(commit.totals().bytes());
    }

    private static String cleaned(Summary.Clean clean) {
        return "Cleaned " + Wording.count(clean.deletedFiles(), "file")
                + (clean.failedFiles() == 0 ? "" : ", and failed to delete " + clean.failedFiles());
    }

    private static String rolledBack(List<Summary.Undone> undone) {
        if (undone.size() != 1) {
            return undone.isEmpty() ? "an instant" : Wording.count(undone.size(), "instant");
        }
        // The plan itself stays.
        return (undone.get(0).action() == Action.COMPACTION ? "an attempt at " : "") + named(undone.get(0));
    }

    private static String named(Summary.Undone undone) {
        return (undone.action() == null ? "instant" : undone.action().label()) + " " + Wording.cut(undone.time(), 40);
    }

    private static String timing(TimelineInstant instant) {
        return instant.waited()
                .flatMap(waited -> instant.ran()
                        .map(ran -> "; waited " + Wording.duration(waited) + ", ran " + Wording.duration(ran)))
                .or(() -> instant.duration().map(took -> "; took " + Wording.duration(took)))
                .orElse("");
    }
}
