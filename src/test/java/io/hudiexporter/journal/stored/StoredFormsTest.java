package io.hudiexporter.journal.stored;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.hudiexporter.journal.json.JsonRows;
import io.hudiexporter.model.PartitionNames;
import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.event.EventKind;
import io.hudiexporter.model.input.Position;
import io.hudiexporter.model.schema.TableSchema;
import io.hudiexporter.model.state.HourlyVolume;
import io.hudiexporter.model.state.SchemaLog;
import io.hudiexporter.model.state.TableState;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.model.timeline.Totals;
import io.hudiexporter.testing.MadeUpEvents;
import io.hudiexporter.testing.MadeUpStates;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoredFormsTest {
    private static final int ROUNDS = 300;

    private final StoredState states = new StoredState();
    private final Random random = new Random(1);

    /** The values are made by reflection, so a field that is added to the model fails here until it is stored. */
    @Test
    void everyFieldOfTheModelSurvivesARoundTrip() throws Exception {
        for (int i = 0; i < ROUNDS; i++) {
            TableState state = (TableState) any(TableState.class);
            Event event = (Event) any(Event.class);

            TableState restored = states.decode(StoredState.encode(state));
            assertThat(restored).isEqualTo(state);
            assertThat(StoredState.isStoredAlike(state, restored)).isTrue();
            assertThat(StoredEvent.decode(StoredEvent.encode(event))).isEqualTo(event);
        }
    }

    /** A field that this comparison overlooked could change, and never be written. */
    @Test
    void aChangeToAnyFieldMakesAStateDiffer() throws Exception {
        for (int i = 0; i < ROUNDS; i++) {
            TableState state = (TableState) any(TableState.class);
            for (Object changed : withEachComponentReplaced(state)) {
                assertThat(StoredState.isStoredAlike(state, (TableState) changed))
                        .isEqualTo(state.equals(changed));
            }
            TimelineInstant instant = (TimelineInstant) any(TimelineInstant.class);
            for (Object changed : withEachComponentReplaced(instant)) {
                assertThat(instant.equalsButForUnreadFiles((TimelineInstant) changed))
                        .isEqualTo(instant.equals(changed));
            }
        }
    }

    /** Each line has random values as format 2 wrote them, and the same values in format 3. The file is never changed. */
    @Test
    void everyFormIsWrittenAsItWasStoredAndIsUpgradedWhole() throws Exception {
        JsonRows json = new JsonRows();
        List<JsonNode> lines;
        try (InputStream in = new GZIPInputStream(getClass().getResourceAsStream("every-form.jsonl.gz"))) {
            lines = new ObjectMapper()
                    .readerFor(JsonNode.class)
                    .<JsonNode>readValues(in)
                    .readAll();
        }
        for (JsonNode line : lines) {
            TableState state = json.decodeState(line.get("state").asText());
            Event event = json.decodeEvent(line.get("event").asText());
            SortedMap<String, byte[]> parts = new TreeMap<>();
            line.get("parts")
                    .forEachEntry(
                            (name, part) -> parts.put(name, Base64.getDecoder().decode(part.asText())));

            assertThat(states.decode(parts)).isEqualTo(state);
            assertThat(StoredState.encode(state)).containsExactlyEntriesOf(parts);
            assertThat(StoredEvent.encode(event)).isEqualTo(line.get("body").binaryValue());
        }
        assertThat(lines).hasSize(80);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "20260601100000000",
                "00000000000000",
                "00000000000000001",
                "020260601100000000",
                "20260601100000000001",
                "9999999999999999910000000000000000",
                "2026060110000000",
                "20260601100000",
                "a20260601100000000_20260601100000999.commit",
                "٢٠٢٦ é 😀 \0"
            })
    void anyTextAndAnyMomentComeBackAsTheyWere(String text) throws Exception {
        Event event =
                new Event(EventKind.CLEAN, text, null, Instant.MIN, Instant.MAX, text, text + text, null, null, text);
        Event before1970 = MadeUpEvents.at(EventKind.CLEAN, Instant.EPOCH.minusNanos(1));

        assertThat(List.of(event, before1970))
                .allSatisfy(each ->
                        assertThat(StoredEvent.decode(StoredEvent.encode(each))).isEqualTo(each));
    }

    /** Format 4 added these. The bytes never change. */
    @Test
    void positionsAndVolumesAreWrittenAsTheyWereStored() throws Exception {
        RowWriter out = new RowWriter();
        StoredPosition.write(out, new Position.InTopic("t", Map.of(1, 64L, 0, 3L)));
        StoredPosition.write(out, new Position.InTable("x", true));
        StoredVolume.write(out, new HourlyVolume(Instant.ofEpochMilli(1), Instant.ofEpochMilli(3), new int[] {5, 0}));

        assertThat(HexFormat.of().formatHex(out.finish()))
                .isEqualTo(
                        "02" + "3e0274" + "04" + "0006" + "028001" + "00" + "400278" + "01" + "0a12" + "04" + "0a00");
    }

    /** Format 5 added these. The bytes never change. */
    @Test
    void totalsAndPartitionsAreWrittenAsTheyWereStored() throws Exception {
        RowWriter out = new RowWriter();
        StoredEvent.write(
                out,
                new Event(
                        EventKind.INGESTION,
                        null,
                        null,
                        Instant.EPOCH,
                        null,
                        "",
                        "",
                        null,
                        null,
                        null,
                        new Event.Written(new Totals(1, 2, 3, 4, 5, 6), PartitionNames.of(List.of("a", "b"), true))));

        assertThat(HexFormat.of().formatHex(out.finish()))
                .isEqualTo("0200000200020200" + "03" + "00" + "020406080a0c" + "0a" + "0861006200");
    }

    @Test
    void listsKeepTheirOrderThoughItIsNotThatOfTheirTimes() throws Exception {
        TableState sorted = MadeUpStates.withCommits(0, 500);
        List<TimelineInstant> instants = new ArrayList<>(sorted.instants());
        Collections.shuffle(instants, random);
        TableState shuffled = MadeUpStates.of(instants);

        assertThat(StoredState.encode(sorted)).hasSizeGreaterThan(5);
        assertThat(states.decode(StoredState.encode(sorted))).isEqualTo(sorted);
        assertThat(states.decode(StoredState.encode(shuffled))).isEqualTo(shuffled);
    }

    @Test
    void schemasWithTheSameHashStayApart() throws Exception {
        List<TableSchema> schemas = Stream.of("Aa", "BB")
                .map(name -> new TableSchema(
                        List.of(new TableSchema.Field(name, null, "int", false, false, null, List.of()))))
                .toList();
        Map<String, byte[]> parts = new HashMap<>();
        StoredSchemas stored = new StoredSchemas(parts);

        for (TableSchema schema : schemas) {
            assertThat(StoredSchemas.decode(parts.get(stored.nameOf(schema)))).isEqualTo(schema);
        }
        assertThat(parts.values().stream().map(Arrays::hashCode).distinct()).hasSize(1);
    }

    @Test
    void aRestoredStateHasOneObjectForARepeatedValue() throws Exception {
        TableState state = states.decode(StoredState.encode(MadeUpStates.withCommits(0, 500)));
        TimelineInstant first = state.instants().get(0);
        TimelineInstant last = state.instants().get(499);
        SchemaLog.Author author = state.history().schemas().authors().get(499);

        assertThat(last.operation().orElseThrow()).isSameAs(first.operation().orElseThrow());
        assertThat(last.summarizedFile().orElseThrow().folder())
                .isSameAs(first.summarizedFile().orElseThrow().folder());
        assertThat(author.key().time()).isSameAs(last.time());
        assertThat(author.schema()).isSameAs(first.statedSchema().orElseThrow());
    }

    @Test
    void aRowWithAnyByteChangedOrMissingIsRefused() {
        byte[] event = StoredEvent.encode(MadeUpEvents.at(EventKind.CLEAN, Instant.EPOCH));
        damagedCopiesOf(event)
                .forEach(
                        row -> assertThatThrownBy(() -> StoredEvent.decode(row)).isInstanceOf(IOException.class));

        SortedMap<String, byte[]> parts = StoredState.encode(MadeUpStates.withCommits(0, 3));
        parts.forEach((name, part) -> {
            SortedMap<String, byte[]> damaged = new TreeMap<>(parts);
            for (byte[] row : damagedCopiesOf(part)) {
                damaged.put(name, row);
                assertThatThrownBy(() -> states.decode(damaged)).isInstanceOf(IOException.class);
            }
            damaged.remove(name);
            assertThatThrownBy(() -> states.decode(damaged)).isInstanceOf(IOException.class);
        });
    }

    private static List<byte[]> damagedCopiesOf(byte[] row) {
        List<byte[]> copies = new ArrayList<>();
        for (int i = 0; i < row.length; i++) {
            byte[] changed = row.clone();
            changed[i]++;
            copies.add(changed);
            copies.add(Arrays.copyOf(row, i));
        }
        return copies;
    }

    private List<Object> withEachComponentReplaced(Record original) throws ReflectiveOperationException {
        RecordComponent[] components = original.getClass().getRecordComponents();
        Class<?>[] types =
                Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new);
        List<Object> copies = new ArrayList<>();
        for (RecordComponent replaced : components) {
            Object[] values = new Object[components.length];
            for (int i = 0; i < values.length; i++) {
                values[i] = components[i].equals(replaced)
                        ? any(replaced.getGenericType())
                        : components[i].getAccessor().invoke(original);
            }
            copies.add(original.getClass().getConstructor(types).newInstance(values));
        }
        return copies;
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
            case "HourlyVolume" ->
                random.nextInt(4) == 0
                        ? HourlyVolume.NONE
                        : new HourlyVolume(
                                (Instant) any(Instant.class),
                                (Instant) any(Instant.class),
                                random.ints(number % 400, 0, Integer.MAX_VALUE).toArray());
            case "PartitionNames" ->
                PartitionNames.of(Collections.nCopies(number % 100, "day=" + number), random.nextBoolean());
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

    /** The files of an instant that were not read are left out on purpose. */
    private Object asTheExporterMakesIt(Object value) throws ReflectiveOperationException {
        return value instanceof TimelineInstant instant
                        && instant.summarizedFile().isEmpty()
                ? any(TimelineInstant.class)
                : value;
    }

    private <T> T oneOf(T[] choices) {
        return choices[random.nextInt(choices.length)];
    }
}
