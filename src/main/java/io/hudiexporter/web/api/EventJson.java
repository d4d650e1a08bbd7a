package io.hudiexporter.web.api;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.JsonValue;
import io.hudiexporter.model.PartitionNames;
import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.event.EventKind;
import io.hudiexporter.model.event.TableEvent;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.web.http.Links;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An event, as the API, the stream and webhooks give it. */
public record EventJson(
        String id,
        String table,
        EventKind kind,
        @Nullable String instant,
        @Nullable Action action,
        Instant timeMs,
        @Nullable Instant endMs,
        String title,
        String text,
        @Nullable String writer,
        @Nullable String url,
        @JsonUnwrapped InstantJson.@Nullable SchemaChangeJson schemaChange,
        @JsonUnwrapped @Nullable WrittenJson written) {

    /** The names are unpacked only as they are sent. */
    record WrittenJson(
            InstantJson.TotalsJson totals,
            @Nullable PartitionsJson partitions,
            @Nullable Boolean partitionsTruncated) {}

    record PartitionsJson(PartitionNames packed) {
        @JsonValue
        List<String> names() {
            return packed.names();
        }
    }

    /** Without {@code links}, the {@code url} is null. */
    public static EventJson of(TableEvent tableEvent, @Nullable Links links) {
        Event event = tableEvent.event();
        Event.Written written = event.written();
        PartitionNames partitions = written == null ? null : written.partitions();
        return new EventJson(
                tableEvent.id(),
                tableEvent.table(),
                event.kind(),
                event.instant(),
                event.action(),
                event.time(),
                event.end(),
                event.title(),
                event.text(),
                event.writer(),
                links == null ? null : links.event(tableEvent),
                InstantJson.SchemaChangeJson.of(event.change()),
                written == null
                        ? null
                        : new WrittenJson(
                                InstantJson.TotalsJson.of(written.totals()),
                                partitions == null ? null : new PartitionsJson(partitions),
                                partitions == null ? null : partitions.isTruncated()));
    }
}
