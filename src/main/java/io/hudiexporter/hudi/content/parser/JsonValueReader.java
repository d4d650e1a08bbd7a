package io.hudiexporter.hudi.content.parser;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Streams JSON. */
public final class JsonValueReader implements ValueReader {
    private final JsonParser parser;

    /** The parser must be at the first token of the value. */
    public JsonValueReader(JsonParser parser) {
        this.parser = parser;
    }

    @Override
    public Kind kind() {
        return switch (parser.currentToken()) {
            case START_OBJECT -> Kind.OBJECT;
            case START_ARRAY -> Kind.LIST;
            case VALUE_STRING -> Kind.TEXT;
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> Kind.NUMBER;
            case VALUE_TRUE, VALUE_FALSE -> Kind.BOOLEAN;
            default -> Kind.NULL;
        };
    }

    @Override
    public void forEachField(FieldVisitor visitor) throws IOException {
        if (kind() != Kind.OBJECT) {
            return;
        }
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String name = parser.currentName();
            parser.nextToken();
            visitor.visit(name);
            parser.skipChildren();
        }
    }

    @Override
    public long forEachItem(ItemVisitor visitor) throws IOException {
        long count = 0;
        if (kind() == Kind.LIST) {
            for (; parser.nextToken() != JsonToken.END_ARRAY; count++) {
                visitor.visit();
                parser.skipChildren();
            }
        }
        return count;
    }

    @Override
    public @Nullable String text() throws IOException {
        return kind() == Kind.TEXT ? parser.getText() : null;
    }

    @Override
    public @Nullable Number number() throws IOException {
        return kind() == Kind.NUMBER ? parser.getNumberValue() : null;
    }

    @Override
    public boolean isTrue() {
        return parser.currentToken() == JsonToken.VALUE_TRUE;
    }
}
