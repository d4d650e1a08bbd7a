package io.hudiexporter.events;

import io.hudiexporter.model.Text;
import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.event.EventKind;
import io.hudiexporter.model.state.TableState;
import io.hudiexporter.model.timeline.TableIdentity;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds the events about a table as a whole. No instant records them, so they get the time at which they are
 * seen.
 */
public final class TableEvents {
    private TableEvents() {}

    public static Event reset(TableState before, @Nullable TableIdentity after, String tableName, Instant now) {
        List<String> differences = differences(before.identity(), after);
        return event(
                EventKind.RESET,
                before,
                now,
                tableName + ": truncated or created anew",
                "All its instants and its archive are gone, as after TRUNCATE TABLE or a save in Overwrite mode."
                        + (differences.isEmpty() ? "" : "\nAlso changed: " + String.join(", ", differences) + "."),
                null);
    }

    public static Optional<Event> change(
            TableState before, @Nullable TableIdentity after, String tableName, Instant now) {
        List<String> differences = differences(before.identity(), after);
        return differences.isEmpty()
                ? Optional.empty()
                : Optional.of(event(
                        EventKind.TABLE_CHANGE,
                        before,
                        now,
                        tableName + ": " + String.join(", ", differences),
                        "Its hoodie.properties changed, and its history stayed.",
                        null));
    }

    /** Returns an event if metadata partitions have been added or removed. */
    public static Optional<Event> indexChange(
            TableState before, @Nullable TableIdentity after, String tableName, Instant now) {
        if (before.identity() == null || after == null) {
            return Optional.empty();
        }
        List<String> removed = before.identity().metadataPartitionsMissingFrom(after);
        List<String> added = after.metadataPartitionsMissingFrom(before.identity());
        String changes = Stream.concat(
                        removed.stream().map(name -> name + " removed"),
                        added.stream().map(name -> name + " added"))
                .collect(Collectors.joining(", "));
        return changes.isEmpty()
                ? Optional.empty()
                : Optional.of(event(
                        EventKind.TABLE_CHANGE,
                        before,
                        now,
                        tableName + ": metadata partition " + Text.cut(changes, 400),
                        "A Hudi job builds each metadata partition that its options turn on, and deletes each that they leave off.",
                        "-" + String.join(",", removed) + "+" + String.join(",", added)));
    }

    private static Event event(
            EventKind kind, TableState before, Instant now, String title, String text, @Nullable String subject) {
        return new Event(
                kind,
                before.newestTime(),
                null,
                now.truncatedTo(ChronoUnit.MILLIS),
                null,
                title,
                text,
                null,
                null,
                subject);
    }

    private static List<String> differences(@Nullable TableIdentity before, @Nullable TableIdentity after) {
        if (before == null || after == null) {
            return List.of();
        }
        return Stream.of(
                        difference("table version", before.version(), after.version()),
                        difference("type", before.type(), after.type()),
                        difference("name", before.name(), after.name()),
                        difference("record key", before.recordKey(), after.recordKey()),
                        difference("partition fields", before.partitionFields(), after.partitionFields()))
                .flatMap(Optional::stream)
                .toList();
    }

    /** A key that is missing on one side is no change, since writers fill in keys that the table's creator left out. */
    private static Optional<String> difference(String what, @Nullable Object before, @Nullable Object after) {
        return before == null || after == null || before.equals(after)
                ? Optional.empty()
                : Optional.of(Text.cut(what + " " + before + " → " + after, 400));
    }
}
