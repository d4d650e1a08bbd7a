package io.hudiexporter.journal.stored;

import static io.hudiexporter.journal.stored.StoredEnum.ACTION;
import static io.hudiexporter.journal.stored.StoredEnum.EVENT_KIND;

import io.hudiexporter.model.event.Event;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

record StoredEvent(
        String kind,
        @Nullable String instant,
        @Nullable String action,
        Instant time,
        @Nullable Instant end,
        String title,
        String text,
        @Nullable String writer,
        @Nullable StoredSchemaChange change,
        @Nullable String subject) {
    static StoredEvent of(Event event) {
        return new StoredEvent(
                EVENT_KIND.name(event.kind()),
                event.instant(),
                event.action() == null ? null : ACTION.name(event.action()),
                event.time(),
                event.end(),
                event.title(),
                event.text(),
                event.writer(),
                event.change() == null ? null : StoredSchemaChange.of(event.change()),
                event.subject());
    }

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
