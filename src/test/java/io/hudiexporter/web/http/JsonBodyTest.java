package io.hudiexporter.web.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonBodyTest {
    private static final ObjectWriter JSON = new ObjectMapper().writer();

    record Item(String name, List<Integer> parts) {}

    record Answer(String before, List<Item> items, List<Integer> second, String after) {}

    @ParameterizedTest
    @CsvSource({"0,false", "0,true", "1,false", "30000,false", "30000,true"})
    void aStreamedListGivesTheSameTextAsAnyList(int size, boolean gzip) throws IOException {
        List<Integer> numbers = IntStream.range(0, size).boxed().toList();
        Answer plain = new Answer(
                "é",
                numbers.stream().map(number -> item(number, parts -> parts)).toList(),
                List.of(7),
                "\"");
        Answer streamed = new Answer(
                "é",
                new StreamedList<>(numbers, number -> item(number, JsonBodyTest::streamed)),
                streamed(List.of(7)),
                "\"");

        assertThat(text(new JsonBody(JSON, streamed, gzip), gzip)).isEqualTo(JSON.writeValueAsString(plain) + "\n");
        assertThat(text(new JsonBody(JSON, plain, gzip), gzip)).isEqualTo(JSON.writeValueAsString(plain) + "\n");
        assertThat(Json.pretty(streamed)).isEqualTo(Json.pretty(plain));
    }

    @Test
    void itemsAreConvertedAStepAtATime() throws IOException {
        AtomicInteger converted = new AtomicInteger();
        List<String> items =
                new StreamedList<>(IntStream.range(0, 10_000).boxed().toList(), number -> {
                    converted.incrementAndGet();
                    return "x".repeat(1_000);
                });

        Body body = new JsonBody(JSON, items, false);
        assertThat(converted).hasValueBetween(500, 550);
        assertThat(body.remaining()).isEmpty();

        body.produce();
        assertThat(converted).hasValueBetween(1_000, 1_100);
    }

    private static Item item(int number, UnaryOperator<List<Integer>> list) {
        return new Item("📈 größe \n" + number, list.apply(List.of(number, 2)));
    }

    private static List<Integer> streamed(List<Integer> numbers) {
        return new StreamedList<>(numbers, number -> number);
    }

    private static String text(Body body, boolean gzip) throws IOException {
        ByteArrayOutputStream sent = new ByteArrayOutputStream();
        for (byte[] chunk = body.poll(); chunk != null || body.remaining().isEmpty(); chunk = body.poll()) {
            if (chunk == null) {
                body.produce();
            } else {
                assertThat(chunk.length).isBetween(1, Body.CHUNK_BYTES);
                sent.write(chunk);
            }
        }
        byte[] bytes = sent.toByteArray();
        return new String(gzip ? new GZIPInputStream(new ByteArrayInputStream(bytes)).readAllBytes() : bytes, UTF_8);
    }
}
