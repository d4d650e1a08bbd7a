package io.hudiexporter.hudi.content;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hudiexporter.hudi.content.cursor.Cursor;
import io.hudiexporter.model.Secrets;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicLong;

/** Copies a record into a JSON tree of bounded size. */
final class TreeDecoder {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final String LEFT_OUT = "_truncated";
    private static final int MOST_ENTRIES = 1_000;
    private static final long ROOM = 4_000_000;
    private static final int LONGEST_TEXT = 1_000_000;

    /** Once the room is used up, the small fields that follow a huge one are still worth having. */
    private static final int ALWAYS_KEPT_DEPTH = 2;

    private static final int ALWAYS_KEPT_ENTRIES = 20;
    private static final int COST_OF_A_VALUE = 50;

    private final Cursor cursor;
    private final int mostEntries;
    private long room;
    private boolean truncated;

    private TreeDecoder(Cursor cursor, int mostEntries, long room) {
        this.cursor = cursor;
        this.mostEntries = mostEntries;
        this.room = room;
    }

    static TreeDecoder forReading(Cursor cursor) {
        return new TreeDecoder(cursor, MOST_ENTRIES, ROOM);
    }

    static TreeDecoder forWhole(Cursor cursor) {
        return new TreeDecoder(cursor, Integer.MAX_VALUE, 2 * ROOM);
    }

    DecodedContent decode() throws IOException {
        JsonNode tree = value(0);
        return new DecodedContent(tree, truncated);
    }

    private JsonNode value(int depth) throws IOException {
        room -= COST_OF_A_VALUE;
        return switch (cursor.kind()) {
            case OBJECT -> object(depth);
            case LIST -> list(depth);
            case TEXT -> text(Secrets.maskUrls(requireNonNull(cursor.text())));
            case NUMBER -> number(requireNonNull(cursor.number()));
            case BOOLEAN -> NODES.booleanNode(cursor.isTrue());
            case BINARY -> NODES.textNode("(binary)");
            case NULL -> NODES.nullNode();
        };
    }

    private JsonNode object(int depth) throws IOException {
        ObjectNode object = NODES.objectNode();
        AtomicLong leftOut = new AtomicLong();
        cursor.forEachField(name -> {
            // A record that was begun is finished, so that no write statistic lacks its last fields.
            boolean scalar = cursor.kind() != Cursor.Kind.OBJECT && cursor.kind() != Cursor.Kind.LIST;
            if (hasRoom(object.size(), depth) || (scalar && object.size() < 2 * ALWAYS_KEPT_ENTRIES)) {
                room -= name.length();
                // Writers can copy their options into a commit.
                boolean secret = cursor.kind() == Cursor.Kind.TEXT && Secrets.isSecretName(name);
                object.set(name, secret ? NODES.textNode(Secrets.MASK) : value(depth + 1));
            } else {
                leftOut.incrementAndGet();
            }
        });
        return leftOut.get() == 0 ? object : mark(object, leftOut.get());
    }

    private JsonNode list(int depth) throws IOException {
        ArrayNode list = NODES.arrayNode();
        long count = cursor.forEachItem(() -> {
            if (hasRoom(list.size(), depth)) {
                list.add(value(depth + 1));
            }
        });
        return count == list.size() ? list : list.add(mark(NODES.objectNode(), count - list.size()));
    }

    private boolean hasRoom(int entries, int depth) {
        return room > 0 ? entries < mostEntries : depth < ALWAYS_KEPT_DEPTH && entries < ALWAYS_KEPT_ENTRIES;
    }

    private ObjectNode mark(ObjectNode object, long leftOut) {
        truncated = true;
        return object.put(LEFT_OUT, leftOut);
    }

    private JsonNode text(String text) {
        int kept = Math.min(text.length(), room > -LONGEST_TEXT ? LONGEST_TEXT : MOST_ENTRIES);
        room -= kept;
        if (kept == text.length()) {
            return NODES.textNode(text);
        }
        truncated = true;
        return NODES.textNode(text.substring(0, kept) + "... (" + LEFT_OUT + ": " + (text.length() - kept) + ")");
    }

    private static JsonNode number(Number number) {
        return number instanceof Double || number instanceof Float
                ? NODES.numberNode(number.doubleValue())
                : NODES.numberNode(number.longValue());
    }
}
