package io.hudiexporter.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads server-sent events. It blocks, so its tests need a timeout. */
public final class StreamClient implements AutoCloseable {
    public static final String ROUTE = "/api/v1/events/stream";
    private static final ObjectMapper JSON = new ObjectMapper();

    private final InputStream body;
    private final BufferedReader lines;
    private String lastEventId;

    /** Returns once the first block has come, so that whatever happens from now on is new. */
    public StreamClient(Http http, String query, String... headers) throws IOException, InterruptedException {
        HttpResponse<InputStream> answer =
                http.send("GET", ROUTE + query, HttpResponse.BodyHandlers.ofInputStream(), headers);
        assertThat(answer.statusCode()).isEqualTo(200);
        assertThat(answer.headers().firstValue("Content-Type").orElse("")).startsWith("text/event-stream");
        body = answer.body();
        lines = new BufferedReader(new InputStreamReader(body, UTF_8));
        assertThat(nextBlock()).containsOnlyKeys("retry", "id");
    }

    /** What a browser would send when it reconnects. */
    public String lastEventId() {
        return lastEventId;
    }

    /** The fields of the next block that has any. */
    public Map<String, String> nextBlock() throws IOException {
        Map<String, String> fields = new HashMap<>();
        for (String line = nextLine(); !line.isEmpty() || fields.isEmpty(); line = nextLine()) {
            int colon = line.indexOf(": ");
            if (colon > 0) {
                assertThat(fields.put(line.substring(0, colon), line.substring(colon + 2)))
                        .isNull();
            }
        }
        lastEventId = fields.getOrDefault("id", lastEventId);
        return fields;
    }

    /** Fails on a gap. */
    public JsonNode nextEvent() throws IOException {
        Map<String, String> block = nextBlock();
        while (!block.containsKey("data")) {
            block = nextBlock();
        }
        assertThat(block).containsOnlyKeys("id", "data");
        return JSON.readTree(block.get("data"));
    }

    public List<String> nextInstants(int count) throws IOException {
        List<String> instants = new ArrayList<>();
        while (instants.size() < count) {
            instants.add(nextEvent().get("instant").asText());
        }
        return instants;
    }

    private String nextLine() throws IOException {
        String line = lines.readLine();
        assertThat(line).as("the stream's next line").isNotNull();
        return line;
    }

    @Override
    public void close() throws IOException {
        body.close();
    }
}
