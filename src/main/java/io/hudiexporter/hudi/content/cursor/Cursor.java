package io.hudiexporter.hudi.content.cursor;

import io.hudiexporter.model.Secrets;
import io.hudiexporter.model.Text;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Stands on one value of a file that is read once, front to back. A value that a visitor leaves alone is skipped, and
 * one of another kind than was asked for reads as absent. So no reader holds more than it asks for.
 */
public interface Cursor {
    /** Hudi's records are nested some eight deep. */
    int DEEPEST = 100;

    /** The longest text that is read is a schema, which at ten thousand columns has about a megabyte. */
    int LONGEST_TEXT = 20_000_000;

    /** Of a name or a remark that is kept. */
    int SHORT_TEXT = 200;

    /** Of the bytes or records of one data file. */
    long LARGEST_AMOUNT = 1L << 42;

    /** Avro's records and maps are both objects, and its unions do not show. */
    enum Kind {
        OBJECT,
        LIST,
        TEXT,
        NUMBER,
        BOOLEAN,
        BINARY,
        NULL
    }

    interface FieldVisitor {
        void visit(String name) throws IOException;
    }

    interface ItemVisitor {
        void visit() throws IOException;
    }

    Kind kind();

    /** Calls the visitor with this cursor on each field's value. */
    void forEachField(FieldVisitor visitor) throws IOException;

    /** Calls the visitor with this cursor on each item, and returns how many there were. */
    long forEachItem(ItemVisitor visitor) throws IOException;

    @Nullable
    String text() throws IOException;

    @Nullable
    Number number() throws IOException;

    boolean isTrue() throws IOException;

    /** A text that is kept, so it is cut and has its passwords masked. An empty one is absent. */
    default @Nullable String shortText() throws IOException {
        String text = text();
        return text == null || text.isBlank() ? null : Text.cut(Secrets.maskUrls(text), SHORT_TEXT);
    }

    default long longOrZero() throws IOException {
        Number number = number();
        return number == null ? 0 : number.longValue();
    }

    /** A count or a size. Hudi writes -1 for unknown, and an absurd one would overflow the counter that it joins. */
    default long amount() throws IOException {
        long amount = longOrZero();
        if (amount > LARGEST_AMOUNT) {
            throw new BadContentException("is damaged: it states an amount of " + amount + " for one file");
        }
        return Math.max(0, amount);
    }

    /** Decodes one field of one field of an object, and skips all else. */
    default <T> Optional<T> nestedField(String outer, String inner, Decoder<@Nullable T> decoder) throws IOException {
        AtomicReference<@Nullable T> found = new AtomicReference<>();
        withField(outer, () -> withField(inner, () -> found.set(decoder.decode(this))));
        return Optional.ofNullable(found.get());
    }

    /** Visits one field of an object and skips the others. */
    default void withField(String wanted, ItemVisitor visitor) throws IOException {
        forEachField(name -> {
            if (name.equals(wanted)) {
                visitor.visit();
            }
        });
    }
}
