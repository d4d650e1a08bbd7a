package io.hudiexporter.model.event;

import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.model.PartitionNames;
import io.hudiexporter.model.schema.SchemaChange;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.Totals;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Something that happened to a table.
 *
 * @param instant the time of the instant that caused it; for a reset or a table change, of the newest instant before it, if any
 * @param action null for a reset or a table change
 * @param end null for a point in time
 * @param title short enough for a graph
 * @param text the details, as plain text in lines
 * @param subject tells apart the changes of metadata partitions that follow one instant
 * @param written only of an ingestion whose commit could be read
 */
public record Event(
        EventKind kind,
        @Nullable String instant,
        @Nullable Action action,
        Instant time,
        @Nullable Instant end,
        String title,
        String text,
        @Nullable String writer,
        @Nullable SchemaChange change,
        @Nullable String subject,
        @Nullable Written written) {

    /** What a commit wrote. The partitions are null if they are no longer known. */
    public record Written(Totals totals, @Nullable PartitionNames partitions) {}

    /** An event that is no ingestion. */
    public Event(
            EventKind kind,
            @Nullable String instant,
            @Nullable Action action,
            Instant time,
            @Nullable Instant end,
            String title,
            String text,
            @Nullable String writer,
            @Nullable SchemaChange change,
            @Nullable String subject) {
        this(kind, instant, action, time, end, title, text, writer, change, subject, null);
    }

    public Event withPartitions(@Nullable PartitionNames partitions) {
        return written == null || partitions == null
                ? this
                : new Event(
                        kind,
                        instant,
                        action,
                        time,
                        end,
                        title,
                        text,
                        writer,
                        change,
                        subject,
                        new Written(written.totals(), partitions));
    }

    /** It is unique among a table's events of one kind. It is stored and is a part of the event's id, so it must never change. */
    public String key() {
        return requireNonNullElse(instant, "") + (subject == null ? "" : "/" + subject);
    }

    public Instant lastMoment() {
        return requireNonNullElse(end, time);
    }
}
