package io.hudiexporter.journal.stored;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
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
import org.jspecify.annotations.Nullable;

/** Turns states and events into the text of the journal's rows, and back. */
public final class StoredJson {
    private final ObjectMapper mapper;

    public StoredJson() {
        this(JsonMapper.builder());
    }

    StoredJson(JsonMapper.Builder builder) {
        mapper = builder.addModule(new JavaTimeModule())
                .annotationIntrospector(new RequiredUnlessNullable())
                .defaultPropertyInclusion(
                        JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.ALWAYS))
                .build();
    }

    /** The value of the column {@code events.kind}. */
    public static String kindColumn(EventKind kind) {
        return StoredEnum.EVENT_KIND.name(kind).toLowerCase(Locale.ROOT);
    }

    /** Nearly all commits share a schema, so the state refers to schemas by number, and a second line lists them. */
    public String encode(TableState state) {
        List<TableSchema> schemas = new ArrayList<>();
        String firstLine = write(StoredState.of(state, schemas));
        return firstLine + "\n"
                + write(schemas.stream()
                        .map(schema -> StoredField.of(schema.columns()))
                        .toList());
    }

    public String encode(Event event) {
        return write(StoredEvent.of(event));
    }

    public TableState decodeState(String json) throws IOException {
        try {
            int lineEnd = json.indexOf('\n');
            List<TableSchema> schemas = new ArrayList<>();
            for (StoredField[] columns : mapper.readValue(json.substring(lineEnd + 1), StoredField[][].class)) {
                schemas.add(new TableSchema(StoredField.toModel(List.of(columns))));
            }
            return mapper.readValue(json.substring(0, lineEnd), StoredState.class)
                    .toModel(schemas);
        } catch (RuntimeException e) {
            throw new IOException(e);
        }
    }

    public Event decodeEvent(String json) throws IOException {
        try {
            return mapper.readValue(json, StoredEvent.class).toModel();
        } catch (RuntimeException e) {
            throw new IOException(e);
        }
    }

    private String write(Object stored) {
        try {
            return mapper.writeValueAsString(stored);
        } catch (JsonProcessingException e) {
            throw new IllegalStateException("every stored form can be written", e);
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
