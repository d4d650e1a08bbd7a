package io.hudiexporter.journal.stored;

import static io.hudiexporter.journal.stored.StoredEnum.ACTION;
import static io.hudiexporter.journal.stored.StoredEnum.EVENT_KIND;

import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.event.EventKind;
import io.hudiexporter.model.timeline.Action;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.Collections;
import java.util.Optional;
import java.util.stream.Stream;

/** An event as the bytes of its row. They hold all of it, so the row's other columns can be restored from them. */
public final class StoredEvent {
    /** Their sum is stored negated, since older formats have a flag in its place, and a flag that is set reads as -1. */
    private static final int HAS_CHANGE = 1;

    private static final int HAS_WRITTEN = 2;

    private StoredEvent() {}

    /** The value of the column {@code events.kind}. */
    public static int kindColumn(EventKind kind) {
        return EVENT_KIND.code(kind);
    }

    public static Optional<EventKind> kindOf(int column) {
        return Stream.of(EventKind.values())
                .filter(kind -> kindColumn(kind) == column)
                .findFirst();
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
        out.number(-((event.change() == null ? 0 : HAS_CHANGE) | (event.written() == null ? 0 : HAS_WRITTEN)));
        if (event.change() != null) {
            StoredSchemaChange.write(out, event.change());
        }
        out.text(event.subject());
        if (event.written() != null) {
            StoredWritten.writeTotals(out, event.written().totals());
            StoredWritten.writePartitions(out, event.written().partitions());
        }
    }

    static Event read(RowReader in) throws IOException {
        EventKind kind = in.constant(EVENT_KIND);
        String instant = in.optionalText();
        Action action = in.optionalConstant(ACTION);
        Instant time = in.moment();
        Instant end = in.optionalMoment();
        String title = in.text();
        String text = in.text();
        String writer = in.optionalText();
        int parts = -in.smallNumber();
        return new Event(
                kind,
                instant,
                action,
                time,
                end,
                title,
                text,
                writer,
                (parts & HAS_CHANGE) != 0 ? StoredSchemaChange.read(in) : null,
                in.optionalText(),
                (parts & HAS_WRITTEN) != 0
                        ? new Event.Written(StoredWritten.readTotals(in), StoredWritten.readPartitions(in))
                        : null);
    }
}
