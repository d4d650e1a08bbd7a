package io.hudiexporter.journal.json;

import static io.hudiexporter.journal.json.JsonEnum.ACTION;
import static io.hudiexporter.journal.json.JsonEnum.EVENT_KIND;

import io.hudiexporter.model.event.Event;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

record JsonEvent(
        String kind,
        @Nullable String instant,
        @Nullable String action,
        Instant time,
        @Nullable Instant end,
        String title,
        String text,
        @Nullable String writer,
        @Nullable JsonSchemaChange change,
        @Nullable String subject) {

    Event toModel() {
        return new Event(
                EVENT_KIND.constant(kind),
                instant,
                action == null ? null : ACTION.constant(action),
                time,
                end,
                title,
                text,
                writer,
                change == null ? null : change.toModel(),
                subject);
    }
}
