package io.hudiexporter.hudi.content.parser;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Streams one JSON value. What is skipped is validated like what is read. */
final class JsonValueReader implements ValueReader {
    private static final byte[] NULL = "null".getBytes(US_ASCII);
    private static final byte[] TRUE = "true".getBytes(US_ASCII);
    private static final byte[] FALSE = "false".getBytes(US_ASCII);

    private final JsonScanner json;
    private final JsonFieldNames names;
    private int depth;

    /** The kind of the current value, or null once it has been read. */
    private @Nullable Kind unread;

    JsonValueReader(JsonScanner json, JsonFieldNames names) throws IOException {
        this.json = json;
        this.names = names;
        moveToValue();
    }

    @Override
    public Kind kind() {
        return unread == null ? Kind.NULL : unread;
    }

    @Override
    public void forEachField(FieldVisitor visitor) throws IOException {
        if (unread != Kind.OBJECT) {
            return;
        }
        enter('{');
        for (var name = names.next(json, null, depth); name != null; name = names.next(json, name, depth)) {
            moveToValue();
            visitor.visit(name.text());
            skipUnread();
        }
        depth--;
    }

    @Override
    public long forEachItem(ItemVisitor visitor) throws IOException {
        if (unread != Kind.LIST) {
            return 0;
        }
        enter('[');
        long count = 0;
        for (; !json.skipIf(']'); count++) {
            if (count > 0) {
                json.expect(',');
            }
            moveToValue();
            visitor.visit();
            skipUnread();
        }
        depth--;
        return count;
    }

    @Override
    public @Nullable String text() throws IOException {
        return take(Kind.TEXT) ? json.string(MAX_TEXT_LENGTH) : null;
    }

    @Override
    public @Nullable Number number() throws IOException {
        return take(Kind.NUMBER) ? json.number() : null;
    }

    @Override
    public boolean isTrue() throws IOException {
        if (!take(Kind.BOOLEAN)) {
            return false;
        }
        boolean value = json.peekToken() == 't';
        json.expect(value ? TRUE : FALSE);
        return value;
    }

    void skipUnread() throws IOException {
        if (unread == null) {
            return;
        }
        switch (unread) {
            case OBJECT -> forEachField(name -> {});
            case LIST -> forEachItem(() -> {});
            case TEXT -> json.skipString();
            case NUMBER -> json.skipNumber();
            case BOOLEAN -> isTrue();
            case NULL, BINARY -> json.expect(NULL);
        }
        unread = null;
    }

    private void moveToValue() throws IOException {
        unread = switch (json.peekToken()) {
            case '{' -> Kind.OBJECT;
            case '[' -> Kind.LIST;
            case '"' -> Kind.TEXT;
            case '-', '0', '1', '2', '3', '4', '5', '6', '7', '8', '9' -> Kind.NUMBER;
            case 't', 'f' -> Kind.BOOLEAN;
            case 'n' -> Kind.NULL;
            default -> throw BadContentException.malformed();
        };
    }

    private void enter(char bracket) throws IOException {
        if (++depth > MAX_DEPTH) {
            throw BadContentException.overLimit("is nested more than " + MAX_DEPTH + " deep, which is over the limit");
        }
        json.expect(bracket);
        unread = null;
    }

    private boolean take(Kind wanted) {
        if (unread != wanted) {
            return false;
        }
        unread = null;
        return true;
    }
}
