package io.hudiexporter.journal.json;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedParameter;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.event.EventKind;
import io.hudiexporter.model.schema.TableSchema;
import io.hudiexporter.model.state.TableState;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the rows of formats 1 and 2. */
public final class JsonRows {
    private final ObjectMapper mapper = JsonMapper.builder()
            .addModule(new JavaTimeModule())
            .annotationIntrospector(new RequiredUnlessNullable())
            .build();

    /** The kind that a value of the column {@code events.kind} stands for, if any. */
    public static Optional<EventKind> kindOf(String column) {
        try {
            return Optional.of(JsonEnum.EVENT_KIND.constant(column.toUpperCase(Locale.ROOT)));
        } catch (IllegalArgumentException unknown) {
            return Optional.empty();
        }
    }

    /** The state refers to schemas by number, and a second line lists them. */
    public TableState decodeState(String json) throws IOException {
        try {
            int lineEnd = json.indexOf('\n');
            List<TableSchema> schemas = new ArrayList<>();
            for (JsonField[] columns : mapper.readValue(json.substring(lineEnd + 1), JsonField[][].class)) {
                schemas.add(new TableSchema(JsonField.toModel(List.of(columns))));
            }
            return mapper.readValue(json.substring(0, lineEnd), JsonState.class).toModel(schemas);
        } catch (RuntimeException e) {
            throw new IOException(e);
        }
    }

    public Event decodeEvent(String json) throws IOException {
        try {
            return mapper.readValue(json, JsonEvent.class).toModel();
        } catch (RuntimeException e) {
            throw new IOException(e);
        }
    }

    /** Makes a row that lacks a value fail when it is read, and not in the poll or the request that uses it. */
    private static final class RequiredUnlessNullable extends JacksonAnnotationIntrospector {
        @Override
        public JsonSetter.Value findSetterInfo(Annotated member) {
            boolean required = member instanceof AnnotatedParameter parameter
                    && parameter.getDeclaringClass().isRecord()
                    && !parameter
                            .getDeclaringClass()
                            .getRecordComponents()[parameter.getIndex()]
                            .getAnnotatedType()
                            .isAnnotationPresent(Nullable.class);
            return JsonSetter.Value.forValueNulls(required ? Nulls.FAIL : Nulls.DEFAULT, Nulls.FAIL);
        }
    }
}
