package io.hudiexporter.journal;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.DatabindContext;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.schema.TableSchema;
import io.hudiexporter.model.state.TableState;
import io.hudiexporter.model.timeline.InstantSummary;
import io.hudiexporter.model.timeline.State;
import io.hudiexporter.model.timeline.TimelineInstant;
import java.io.IOException;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.sqlite.SQLiteErrorCode;

/**
 * Memories and events as the JSON that the journal stores. The names of the records' components are a part of the
 * format, which the tests' stored journals hold in place.
 */
final class JournalJson {
    private static final String SCHEMAS = "schemas";

    private final ObjectMapper mapper = JsonMapper.builder()
            .addModule(new JavaTimeModule())
            .addModule(new SimpleModule()
                    .addSerializer(BigInteger.class, ToStringSerializer.instance)
                    .addSerializer(TableSchema.class, new SchemaNumberWriter())
                    .addDeserializer(TableSchema.class, new SchemaNumberReader()))
            .addMixIn(InstantSummary.class, SummaryKinds.class)
            .visibility(PropertyAccessor.GETTER, JsonAutoDetect.Visibility.NONE)
            .visibility(PropertyAccessor.IS_GETTER, JsonAutoDetect.Visibility.NONE)
            .visibility(PropertyAccessor.FIELD, JsonAutoDetect.Visibility.ANY)
            .defaultPropertyInclusion(
                    JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.ALWAYS))
            .build();

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "of")
    @JsonSubTypes({
        @JsonSubTypes.Type(value = InstantSummary.Commit.class, name = "commit"),
        @JsonSubTypes.Type(value = InstantSummary.CompactionPlan.class, name = "compactionPlan"),
        @JsonSubTypes.Type(value = InstantSummary.ReplaceRequest.class, name = "replaceRequest"),
        @JsonSubTypes.Type(value = InstantSummary.Plan.class, name = "plan"),
        @JsonSubTypes.Type(value = InstantSummary.Rollback.class, name = "rollback"),
        @JsonSubTypes.Type(value = InstantSummary.Clean.class, name = "clean"),
        @JsonSubTypes.Type(value = InstantSummary.Savepoint.class, name = "savepoint"),
        @JsonSubTypes.Type(value = InstantSummary.Unreadable.class, name = "unreadable")
    })
    private interface SummaryKinds {}

    /** Nearly all commits share a schema, so the memory gives each one's number, and they follow it on a second line. */
    String write(TableState memory) {
        List<TableSchema> schemas = new ArrayList<>();
        TableState lean = new TableState(
                memory.identity(),
                memory.instants().stream().map(JournalJson::withOneFile).toList(),
                memory.newestTime(),
                memory.history(),
                memory.observed());
        try {
            return mapper.writer().withAttribute(SCHEMAS, schemas).writeValueAsString(lean) + "\n"
                    + mapper.writeValueAsString(
                            schemas.stream().map(TableSchema::columns).toList());
        } catch (JsonProcessingException e) {
            throw new IllegalStateException("every memory can be written", e);
        }
    }

    String write(Event event) {
        try {
            return mapper.writeValueAsString(event);
        } catch (JsonProcessingException e) {
            throw new IllegalStateException("every event can be written", e);
        }
    }

    TableState memory(String json) throws SQLException {
        int lineEnd = json.indexOf('\n');
        try {
            List<TableSchema> schemas = mapper
                    .readValue(json.substring(lineEnd + 1), new TypeReference<List<List<TableSchema.Field>>>() {})
                    .stream()
                    .map(TableSchema::new)
                    .toList();
            return mapper.readerFor(TableState.class)
                    .withAttribute(SCHEMAS, schemas)
                    .readValue(json.substring(0, lineEnd));
        } catch (JsonProcessingException | RuntimeException e) {
            throw corrupt(e);
        }
    }

    Event event(String json) throws SQLException {
        try {
            return mapper.readValue(json, Event.class);
        } catch (JsonProcessingException e) {
            throw corrupt(e);
        }
    }

    private static SQLException corrupt(Exception cause) {
        return new SQLException("a row holds damaged JSON", null, SQLiteErrorCode.SQLITE_CORRUPT.code, cause);
    }

    /** The one that was read, so that it need not be read again. */
    private static TimelineInstant withOneFile(TimelineInstant instant) {
        return new TimelineInstant(
                instant.time(),
                instant.action(),
                instant.state(),
                instant.requestedAt(),
                instant.startedAt(),
                instant.completedAt(),
                instant.summary(),
                instant.summarizedFile()
                        .map(file -> Map.of(instant.isCompleted() ? State.COMPLETED : State.REQUESTED, file))
                        .orElse(Map.of()));
    }

    @SuppressWarnings("unchecked")
    private static List<TableSchema> schemasOf(DatabindContext context) {
        return (List<TableSchema>) context.getAttribute(SCHEMAS);
    }

    private static final class SchemaNumberWriter extends JsonSerializer<TableSchema> {
        @Override
        public void serialize(TableSchema schema, JsonGenerator out, SerializerProvider context) throws IOException {
            List<TableSchema> schemas = schemasOf(context);
            if (!schemas.contains(schema)) {
                schemas.add(schema);
            }
            out.writeNumber(schemas.indexOf(schema));
        }
    }

    private static final class SchemaNumberReader extends JsonDeserializer<TableSchema> {
        @Override
        public TableSchema deserialize(JsonParser in, DeserializationContext context) throws IOException {
            return schemasOf(context).get(in.getIntValue());
        }
    }
}
