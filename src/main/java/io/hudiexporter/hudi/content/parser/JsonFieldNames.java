package io.hudiexporter.hudi.content.parser;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Reads the names of JSON fields. Most of a commit's bytes are names and indentation, in the same order for every file
 * written. So it remembers which bytes followed each name last time, and one comparison usually replaces the parsing.
 *
 * <p>Threads share it without a lock. An entry is immutable, and is used only if the input has exactly its bytes.
 */
final class JsonFieldNames {
    private static final int MAX_NAME_LENGTH = 50_000;
    private static final int MAX_REMEMBERED_BYTES = 200;

    /** An object's first name has no comma before it, so first names have slots of their own, one for each depth. */
    private static final int FIRST_NAME_SLOTS = ValueReader.MAX_DEPTH + 1;

    private static final int LATER_NAME_SLOTS = 1024;

    private final @Nullable Name[] slots = new Name[FIRST_NAME_SLOTS + LATER_NAME_SLOTS];

    /** Consumes everything up to the next field's value. At the object's end it consumes the brace and returns null. */
    @Nullable
    Name next(JsonScanner json, @Nullable Name previous, int depth) throws IOException {
        int slot = previous == null ? depth : previous.slotOfNext;
        Name expected = slots[slot];
        if (expected != null && json.skipIfBuffered(expected.bytes)) {
            return expected;
        }
        long start = json.offset();
        if (json.skipIf('}')) {
            return null;
        }
        if (previous != null) {
            json.expect(',');
        }
        String text = json.string(MAX_NAME_LENGTH);
        json.expect(':');
        json.peekToken();
        // The decoders compare names with literals, which is quickest if they are the same object.
        Name name = new Name(text.intern(), json.bytesSince(start));
        if (name.bytes.length > 0 && name.bytes.length <= MAX_REMEMBERED_BYTES) {
            slots[slot] = name;
        }
        return name;
    }

    /** A name, with all bytes between the value before it and its own. */
    static final class Name {
        private final String text;
        private final byte[] bytes;
        private final int slotOfNext;

        private Name(String text, byte[] bytes) {
            this.text = text;
            this.bytes = bytes;
            this.slotOfNext = FIRST_NAME_SLOTS + Math.floorMod(text.hashCode(), LATER_NAME_SLOTS);
        }

        String text() {
            return text;
        }
    }
}
