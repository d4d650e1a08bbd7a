package io.hudiexporter.journal.stored;

import static io.hudiexporter.journal.stored.StoredEnum.ACTION;
import static io.hudiexporter.journal.stored.StoredEnum.EVENT_KIND;

import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.event.EventKind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collections;

/** An event as the bytes of its row. They hold all of it, so the row's other columns can be restored from them. */
public final class StoredEvent {
    private StoredEvent() {}

    /** The value of the column {@code events.kind}. */
    public static int kindColumn(EventKind kind) {
        return EVENT_KIND.code(kind);
    }

    public static byte[] encode(Event event) {
        try {
            RowWriter out = new RowWriter();
            write(out, event);
            return Checksum.append(out.finish(), Collections.emptySortedMap());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Event decode(byte[] row) throws IOException {
        Checksum.verify(row, Collections.emptySortedMap());
        try {
            return read(new RowReader(row, new SharedValues()));
        } catch (RuntimeException e) {
            throw new IOException(e);
        }
    }

    static void write(RowWriter out, Event event) throws IOException {
        out.constant(EVENT_KIND, event.kind());
        out.text(event.instant());
        out.constant(ACTION, event.action());
        out.moment(event.time());
        out.moment(event.end());
        out.text(event.title());
        out.text(event.text());
        out.text(event.writer());
        out.flag(event.change() != null);
        if (event.change() != null) {
            StoredSchemaChange.write(out, event.change());
        }
        out.text(event.subject());
    }

    static Event read(RowReader in) throws IOException {
        return new Event(
                in.constant(EVENT_KIND),
                in.optionalText(),
                in.optionalConstant(ACTION),
                in.moment(),
                in.optionalMoment(),
                in.text(),
                in.text(),
                in.optionalText(),
                in.flag() ? StoredSchemaChange.read(in) : null,
                in.optionalText());
    }
}
