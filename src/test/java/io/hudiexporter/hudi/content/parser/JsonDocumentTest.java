package io.hudiexporter.hudi.content.parser;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the JSON reader against Jackson. One reader is used throughout, so its predictions of names are in play. */
class JsonDocumentTest {
    private static final JsonFactory JACKSON = new JsonFactory();

    private static final byte[] SAMPLE = """
            {
              "stats" : [ {
                "path" : "a/b.parquet", "n" : 10, "none" : null, "inner" : { "n" : -0.5e+3, "path" : [ ] }
              }, {
                "path" : "é€😀\\u00e9\\ud83d\\ude00", "n" : 9223372036854775807, "none" : true, "inner" : { }
              }, {"path":"\\"\\\\\\/\\b\\f\\n\\r\\t","n":-1,"né\\n":false,"":[[0,1E2],-0,123456789012345678901]} ]\r
            \t}""".getBytes(UTF_8);

    private final JsonDocument reader = new JsonDocument();

    @Test
    void theSampleReadsTheSameWhereverTheBufferEnds() throws IOException {
        List<Object> expected = jacksonTokens(SAMPLE).orElseThrow();
        for (int bufferSize = 1; bufferSize <= SAMPLE.length; bufferSize++) {
            assertThat(tokens(SAMPLE, bufferSize)).isEqualTo(expected);
        }
    }

    @Test
    void aFileThatIsCutAnywhereIsCutShort() {
        for (int length = 0; length < SAMPLE.length; length++) {
            byte[] cut = Arrays.copyOf(SAMPLE, length);
            assertThatThrownBy(() -> tokens(cut, 4096)).isInstanceOf(EOFException.class);
            assertThatThrownBy(() -> skip(cut, 4096)).isInstanceOf(EOFException.class);
        }
    }

    @Test
    void damageIsFoundExactlyWhereJacksonFindsItWhetherValuesAreReadOrSkipped() throws IOException {
        byte[] likely = "{}[],:\"\\ \n0019-+.eEutfn".getBytes(UTF_8);
        Random random = new Random(11);
        int refused = 0;
        int rounds = 20_000;
        for (int round = 0; round < rounds; round++) {
            byte[] damaged = SAMPLE.clone();
            for (int i = random.nextInt(2); i >= 0; i--) {
                damaged[4 + random.nextInt(damaged.length - 4)] =
                        random.nextInt(4) == 0 ? (byte) random.nextInt() : likely[random.nextInt(likely.length)];
            }
            int bufferSize = random.nextBoolean() ? 4096 : 1 + random.nextInt(60);
            Optional<List<Object>> expected = jacksonTokens(damaged);
            String text = new String(damaged, UTF_8);
            assertThat(unlessRefused(() -> tokens(damaged, bufferSize)))
                    .as(text)
                    .isEqualTo(expected);
            assertThat(unlessRefused(() -> skip(damaged, bufferSize)).isPresent())
                    .as(text)
                    .isEqualTo(expected.isPresent());
            refused += expected.isEmpty() ? 1 : 0;
        }
        assertThat(refused).isBetween(rounds / 10, rounds * 9 / 10);
    }

    @ParameterizedTest
    @ValueSource(strings = {"c080", "e08080", "f0808080", "eda080", "f4908080", "f888808080", "80", "c3", "ff", "1f"})
    void aStringThatIsNotUtf8OrHoldsAControlCharacterIsRefused(String hex) {
        byte[] json = HexFormat.of().parseHex("7b2261223a22" + hex + "227d");

        assertThatThrownBy(() -> skip(json, 64)).hasMessage("is neither valid JSON nor valid Avro");
    }

    @Test
    void aByteOrderMarkIsIgnored() throws IOException {
        assertThat(tokens("\ufeff{\"a\":1}".getBytes(UTF_8), 64)).containsExactly('{', "a", 1L, '}');
    }

    @Test
    void eachLimitIsReachedAndNamedWhenItIsPassed() throws IOException {
        assertLimit(
                "{\"a\":" + "[".repeat(99) + "%s" + "]".repeat(99) + "}",
                "[]",
                "is nested more than 100 deep, which is over the limit");
        assertLimit("{\"a\":" + "1".repeat(1_000) + "%s}", "1", "holds a number of over 1000 digits");
        assertLimit("{\"" + "a".repeat(50_000) + "%s\":1}", "a", "holds a text over the limit of 50000 characters");
        assertLimit(
                "{\"a\":\"" + "a".repeat(ValueReader.MAX_TEXT_LENGTH) + "%s\"}",
                "a",
                "holds a text over the limit of 20000000 characters");
    }

    private void assertLimit(String template, String excess, String reason) throws IOException {
        assertThat(tokens(template.replace("%s", "").getBytes(UTF_8), 65_536)).endsWith('}');
        assertThatThrownBy(() -> tokens(template.replace("%s", excess).getBytes(UTF_8), 65_536))
                .hasMessage(reason)
                .matches(failure -> ((BadContentException) failure).isOverLimit());
    }

    private boolean skip(byte[] json, int bufferSize) throws IOException {
        return reader.read(new ByteArrayInputStream(json), bufferSize, value -> true);
    }

    private List<Object> tokens(byte[] json, int bufferSize) throws IOException {
        return reader.read(new ByteArrayInputStream(json), bufferSize, value -> {
            List<Object> tokens = new ArrayList<>();
            addTokens(value, tokens);
            return tokens;
        });
    }

    private static void addTokens(ValueReader value, List<Object> tokens) throws IOException {
        switch (value.kind()) {
            case OBJECT -> {
                tokens.add('{');
                value.forEachField(name -> {
                    tokens.add(name);
                    addTokens(value, tokens);
                });
                tokens.add('}');
            }
            case LIST -> {
                tokens.add('[');
                value.forEachItem(() -> addTokens(value, tokens));
                tokens.add(']');
            }
            case TEXT -> tokens.add(requireNonNull(value.text()));
            case NUMBER -> tokens.add(requireNonNull(value.number()));
            case BOOLEAN -> tokens.add(value.isTrue());
            case NULL, BINARY -> tokens.add('n');
        }
    }

    private static Optional<List<Object>> jacksonTokens(byte[] json) {
        return unlessRefused(() -> {
            List<Object> tokens = new ArrayList<>();
            try (JsonParser parser = JACKSON.createParser(json)) {
                do {
                    tokens.add(jacksonToken(parser.nextToken(), parser));
                } while (!parser.getParsingContext().inRoot());
                // Jackson lets overlong forms of UTF-8 pass.
                UTF_8.newDecoder().decode(ByteBuffer.wrap(json, 0, (int)
                        parser.currentLocation().getByteOffset()));
            }
            return tokens;
        });
    }

    private static Object jacksonToken(JsonToken token, JsonParser parser) throws IOException {
        return switch (token) {
            case FIELD_NAME, VALUE_STRING -> parser.getText();
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT ->
                token == JsonToken.VALUE_NUMBER_INT && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER
                        ? (Object) parser.getLongValue()
                        : (Object) parser.getDoubleValue();
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            default -> token.asString().charAt(0);
        };
    }

    private static <T> Optional<T> unlessRefused(Reading<T> reading) {
        try {
            return Optional.of(reading.read());
        } catch (IOException refused) {
            return Optional.empty();
        }
    }

    private interface Reading<T> {
        T read() throws IOException;
    }
}
