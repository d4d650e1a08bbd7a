package io.hudiexporter.hudi.content.parser;

import io.hudiexporter.model.Secrets;
import io.hudiexporter.model.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads the current value of a file that is streamed once, front to back. A value that a visitor ignores is skipped, and a
 * value of another kind than was asked for reads as absent. So only what is asked for is ever in memory.
 */
public interface ValueReader {
    /** Hudi's records are nested some eight deep. */
    int MAX_DEPTH = 100;

    /** The longest text that is read is a schema, which at ten thousand columns has about a megabyte. */
    int MAX_TEXT_LENGTH = 20_000_000;

    /** Names and comments are cut to this length. */
    int SHORT_TEXT_LENGTH = 200;

    /** No data file has more bytes or records than this. */
    long MAX_AMOUNT = 1L << 42;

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

    /** Moves to each field's value in turn, and calls the visitor. */
    void forEachField(FieldVisitor visitor) throws IOException;

    /** Moves to each item in turn, and calls the visitor. Returns the number of items. */
    long forEachItem(ItemVisitor visitor) throws IOException;

    @Nullable
    String text() throws IOException;

    @Nullable
    Number number() throws IOException;

    boolean isTrue() throws IOException;

    /** Reads a text that will be kept, so it is cut and its passwords are masked. A blank one is absent. */
    default @Nullable String shortText() throws IOException {
        String text = text();
        return text == null || text.isBlank() ? null : Text.cut(Secrets.maskUrls(text), SHORT_TEXT_LENGTH);
    }

    default long longOrZero() throws IOException {
        Number number = number();
        return number == null ? 0 : number.longValue();
    }

    /** Reads a count or a size. Hudi writes -1 for unknown. An absurd value is refused, since it would overflow a counter. */
    default long amount() throws IOException {
        long amount = longOrZero();
        if (amount > MAX_AMOUNT) {
            throw new BadContentException("is damaged: it states an amount of " + amount + " for one file");
        }
        return Math.max(0, amount);
    }

    /** Decodes one field of one field of an object, and skips all else. */
    default <T> Optional<T> nestedField(String outer, String inner, Decoder<Optional<T>> decoder) throws IOException {
        List<T> found = new ArrayList<>();
        withField(outer, () -> withField(inner, () -> decoder.decode(this).ifPresent(found::add)));
        return found.stream().findFirst();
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
