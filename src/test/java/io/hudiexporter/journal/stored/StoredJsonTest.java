package io.hudiexporter.journal.stored;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.KeyDeserializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.deser.BeanDeserializerModifier;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.BeanSerializerModifier;
import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.state.TableState;
import io.hudiexporter.model.timeline.InstantSummary;
import io.hudiexporter.model.timeline.TimelineInstant;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoredJsonTest {
    private static final int ROUNDS = 300;

    private final StoredJson json = new StoredJson();
    private final Random random = new Random(1);

    /** The values are made by reflection, so a field that is added to the model fails here until it is stored. */
    @Test
    void everyFieldOfTheModelSurvivesARoundTrip() throws Exception {
        for (int i = 0; i < ROUNDS; i++) {
            TableState state = (TableState) any(TableState.class);
            Event event = (Event) any(Event.class);

            assertThat(json.decodeState(json.encode(state))).isEqualTo(state);
            assertThat(json.decodeEvent(json.encode(event))).isEqualTo(event);
        }
    }

    @Test
    void jacksonNeverSeesATypeOfTheModel() throws Exception {
        Set<Class<?>> bound = new HashSet<>();
        StoredJson observed = new StoredJson(JsonMapper.builder().addModule(recordingTypesIn(bound)));
        for (int i = 0; i < ROUNDS; i++) {
            observed.decodeState(observed.encode((TableState) any(TableState.class)));
            observed.decodeEvent(observed.encode((Event) any(Event.class)));
        }

        assertThat(bound)
                .contains(StoredSummary.class.getPermittedSubclasses())
                .extracting(Class::getName)
                .allMatch(name -> name.matches("(\\[+L)?(java|io\\.hudiexporter\\.journal\\.stored)\\..*|[a-z]+"));
    }

    @Test
    void theRowsOfTheCurrentFormatAreWrittenAsTheyWereStored(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("journal.db");
        try (InputStream stored = new GZIPInputStream(
                Files.newInputStream(Path.of("src/test/resources/journals/format-2/journal.db.gz")))) {
            Files.copy(stored, file);
        }
        int compared = 0;
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(
                        "SELECT json, kind FROM events UNION ALL SELECT json, NULL FROM memories")) {
            for (; rows.next(); compared++) {
                String row = rows.getString(1);
                if (rows.getString(2) == null) {
                    assertThat(trees(json.encode(json.decodeState(row)))).isEqualTo(trees(row));
                } else {
                    assertThat(json.encode(json.decodeEvent(row))).isEqualTo(row);
                    assertThat(StoredJson.kindColumn(json.decodeEvent(row).kind()))
                            .isEqualTo(rows.getString(2));
                }
            }
        }
        assertThat(compared).isGreaterThan(50);
    }

    @Test
    void theStoredReasonOfAnUnreadableFileGivesItsCause() {
        assertThat(List.of("was deleted before it could be read", "cannot be opened: permission denied", "is empty"))
                .map(reason ->
                        (InstantSummary.Unreadable) new StoredSummary.Unreadable("f", reason, null).toModel(List.of()))
                .extracting(InstantSummary.Unreadable::cause)
                .containsExactly(
                        InstantSummary.Unreadable.Cause.DELETED,
                        InstantSummary.Unreadable.Cause.DENIED,
                        InstantSummary.Unreadable.Cause.DAMAGED);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "garbage",
                "null",
                "{}",
                "{}\n[]",
                "null\n[null]",
                "{'kind':'CLEAN','time':1,'text':'no title'}",
                "{'kind':'CLEAN','time':null,'title':'t','text':'t'}",
                "{'kind':'UNKNOWN','time':1,'title':'t','text':'t'}"
            })
    void aRowThatIsNotWholeIsRefused(String row) {
        assertThatThrownBy(() -> json.decodeEvent(row.replace('\'', '"'))).isInstanceOf(IOException.class);
        assertThatThrownBy(() -> json.decodeState(row.replace('\'', '"'))).isInstanceOf(IOException.class);
    }

    private static List<JsonNode> trees(String lines) throws IOException {
        return new ObjectMapper()
                .readerFor(JsonNode.class)
                .<JsonNode>readValues(lines)
                .readAll();
    }

    private Object any(Type type) throws ReflectiveOperationException {
        if (type instanceof ParameterizedType generic) {
            Type[] parts = generic.getActualTypeArguments();
            if (generic.getRawType() == List.class) {
                return random.nextInt(3) == 0 ? List.of() : List.of(any(parts[0]));
            }
            return new TreeMap<>(Map.of(any(parts[0]), any(parts[1])));
        }
        Class<?> raw = (Class<?>) type;
        if (raw.isEnum()) {
            return oneOf(raw.getEnumConstants());
        } else if (raw.isSealed()) {
            return any(oneOf(raw.getPermittedSubclasses()));
        } else if (raw.isRecord()) {
            return asTheExporterMakesIt(anyRecord(raw));
        }
        int number = random.nextInt(1_000_000);
        return switch (raw.getSimpleName()) {
            case "String" -> "text\n" + number;
            case "boolean" -> random.nextBoolean();
            case "int", "Integer" -> Integer.valueOf(number);
            case "long", "Long" -> Long.valueOf(number);
            case "BigInteger" -> new BigInteger(2_000, random);
            case "Instant" -> Instant.ofEpochSecond(number, number);
            case "Duration" -> Duration.ofMillis(number);
            case "LocalDate" -> LocalDate.ofEpochDay(number);
            default -> throw new AssertionError("teach this test to make a " + raw);
        };
    }

    private Object anyRecord(Class<?> type) throws ReflectiveOperationException {
        RecordComponent[] components = type.getRecordComponents();
        Object[] values = new Object[components.length];
        for (int i = 0; i < values.length; i++) {
            boolean nullable = components[i].getAnnotatedType().isAnnotationPresent(Nullable.class);
            values[i] = nullable && random.nextInt(4) == 0 ? null : any(components[i].getGenericType());
        }
        Class<?>[] types =
                Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new);
        return type.getConstructor(types).newInstance(values);
    }

    /** Two things are left out on purpose: the files of an instant that were not read, and the wording of a fixed reason. */
    private Object asTheExporterMakesIt(Object value) throws ReflectiveOperationException {
        if (value instanceof InstantSummary.Unreadable file) {
            return switch (file.cause()) {
                case DAMAGED, OVER_LIMIT -> file;
                case DELETED -> InstantSummary.Unreadable.deleted(file.fileName());
                case DENIED -> InstantSummary.Unreadable.denied(file.fileName());
            };
        }
        return value instanceof TimelineInstant instant
                        && instant.summarizedFile().isEmpty()
                ? any(TimelineInstant.class)
                : value;
    }

    private <T> T oneOf(T[] choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static SimpleModule recordingTypesIn(Set<Class<?>> bound) {
        return new SimpleModule()
                .setSerializerModifier(new BeanSerializerModifier() {
                    @Override
                    public JsonSerializer<?> modifySerializer(
                            SerializationConfig config, BeanDescription bean, JsonSerializer<?> serializer) {
                        bound.add(bean.getBeanClass());
                        return serializer;
                    }
                })
                .setDeserializerModifier(new BeanDeserializerModifier() {
                    @Override
                    public JsonDeserializer<?> modifyDeserializer(
                            DeserializationConfig config, BeanDescription bean, JsonDeserializer<?> deserializer) {
                        bound.add(bean.getBeanClass());
                        return deserializer;
                    }

                    @Override
                    public JsonDeserializer<?> modifyEnumDeserializer(
                            DeserializationConfig config,
                            JavaType type,
                            BeanDescription bean,
                            JsonDeserializer<?> deserializer) {
                        bound.add(type.getRawClass());
                        return deserializer;
                    }

                    @Override
                    public KeyDeserializer modifyKeyDeserializer(
                            DeserializationConfig config, JavaType type, KeyDeserializer deserializer) {
                        bound.add(type.getRawClass());
                        return deserializer;
                    }
                });
    }
}
