package io.hudiexporter.shards;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import at.favre.lib.crypto.bcrypt.BCrypt;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import io.hudiexporter.settings.Shard;
import io.hudiexporter.settings.WebAccess;
import io.hudiexporter.testing.Eventually;
import io.hudiexporter.testing.FaultyStorage;
import io.hudiexporter.testing.Http;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Shard 0 of two, while something is wrong at the address of shard 1. */
class MissingShardsIT {
    private static final String TABLES = "/api/v1/tables?scope=fleet";
    private static final List<String> OWN = Shards.tablesOf(new Shard(0, 2));
    private static final String[] LOGIN = {
        "Authorization", "Basic " + Base64.getEncoder().encodeToString("ops:first".getBytes(UTF_8))
    };

    private final List<HttpExchange> received = new CopyOnWriteArrayList<>();

    @TempDir
    Path folder;

    private Shards shards;
    private Http asked;
    private HttpServer standIn;
    private volatile HttpHandler behaviour;

    @BeforeEach
    void create() throws IOException {
        shards = new Shards(folder.resolve("lake"));
    }

    @AfterEach
    void stop() {
        shards.close();
        if (standIn != null) {
            standIn.stop(0);
        }
    }

    @Test
    void aShardThatIsDownOrIsAnotherShardIsLeftOut() throws Exception {
        asked = shards.start(0, 2);
        assertMissing("the connection failed (Connection refused");

        shards.start(1, 3);
        assertMissing("the answer came from shard 1/3 and not from 1/2");
        shards.stopLast();

        // This one would pass a request about a table of shard 1 on to itself.
        shards.start(1, new Shard(0, 2), () -> WebAccess.OPEN, new FaultyStorage())
                .whenReady();
        assertMissing("the answer came from shard 0/2 and not from 1/2");
        assertThat(asked.json("/api/v1/tables/"
                                + Shards.tablesOf(new Shard(1, 2)).get(0))
                        .at("/notes/0")
                        .asText())
                .contains("came from shard 0/2");
    }

    @Test
    void aShardWithOtherPasswordsIsLeftOut() throws Exception {
        asked = shards.start(0, 2, withPassword("first")).whenReady();
        shards.start(1, 2, withPassword("second")).whenReady();
        assertMissing("the user name or password was refused");
    }

    @Test
    void aShardThatIsStartingIsNamedByEveryShardAndGivesWhatItHas() throws Exception {
        asked = shards.start(0, 2);
        String slow = shards.pathOf(Shards.tablesOf(new Shard(1, 2)).get(0)) + "/.hoodie/timeline";
        Semaphore store = new Semaphore(0);
        FaultyStorage storage = new FaultyStorage();
        storage.inject(request -> store.acquireUninterruptibly(request.equals("list " + slow) ? 1 : 0));
        Http starting = shards.start(1, new Shard(1, 2), () -> WebAccess.OPEN, storage);
        try {
            for (Http http : List.of(asked, starting)) {
                Eventually.holds(
                        () -> assertThat(http.json(TABLES).at("/counts/unread").asInt())
                                .isOne());
                JsonNode answer = http.json(TABLES);
                assertThat(answer.get("tables")).hasSize(Shards.TABLES);
                assertThat(answer.get("missingShards")).hasToString("[1]");
                assertThat(answer.at("/notes/0").asText()).contains("first round of polls is still running");
            }
        } finally {
            store.release(Integer.MAX_VALUE);
        }
        starting.whenReady();
        assertThat(asked.json(TABLES).get("missingShards")).isEmpty();
    }

    @Test
    void anAnswerThatCannotBeUsedIsLeftOut() throws Exception {
        asked = shards.start(0, 2);
        startStandIn();

        // An older release has no route for keys, and answers for events without saying which shard it is.
        behaviour = exchange -> {
            boolean events = exchange.getRequestURI().getPath().endsWith("/events");
            send(exchange, events ? 200 : 404, events ? "{\"events\":[],\"truncated\":false,\"notes\":[]}" : "{}");
        };
        assertMissing("an older release");

        for (String body : List.of(
                "<html>",
                "null",
                "{}",
                "{\"tables\":[],\"keys\":[{\"table\":null,\"value\":1}],"
                        + "\"total\":1,\"counts\":{},\"events\":[{}],\"truncated\":false,\"notes\":[]}")) {
            behaviour = exchange -> send(asShard(exchange), 200, body);
            assertMissing("is not the JSON that this release expects");
        }

        behaviour = exchange -> send(asShard(exchange), 429, "{\"error\":\"too many\"}");
        assertMissing("the answer was HTTP 429 (too many)");

        behaviour = exchange -> {
            asShard(exchange).sendResponseHeaders(200, 0);
            while (true) {
                exchange.getResponseBody().write(new byte[1 << 16]);
            }
        };
        // Each of these holds half of the memory for answers, so the second shows that the first gave it back.
        assertMissing("ask with a lower limit");

        assertThat(received)
                .as("a login that this shard did not check")
                .noneMatch(request -> request.getRequestHeaders().containsKey("Authorization"));
    }

    @Test
    void aRedirectIsNotFollowedWithThePassword() throws Exception {
        asked = shards.start(0, 2, withPassword("first")).whenReady();
        startStandIn();
        behaviour = exchange -> {
            exchange.getResponseHeaders().add("Location", "/elsewhere");
            send(exchange, 302, "{}");
        };
        assertMissing("the answer was HTTP 302");
        assertThat(received).isNotEmpty().allSatisfy(request -> {
            assertThat(request.getRequestURI().getPath()).startsWith("/hudi/api/");
            assertThat(request.getRequestHeaders().getFirst("Authorization")).isEqualTo(LOGIN[1]);
        });
    }

    @Test
    void whenAShardFailsAfterSendingItsKeysThePageIsFilledFromTheOthers() throws Exception {
        asked = shards.start(0, 2);
        startStandIn();
        behaviour = exchange -> {
            if (exchange.getRequestURI().getQuery().contains("keysOnly=true")) {
                send(
                        asShard(exchange),
                        200,
                        "{\"tables\":[],\"keys\":[{\"table\":\"a\",\"value\":0}],"
                                + "\"total\":1,\"counts\":{\"all\":1}}");
            } else {
                send(asShard(exchange), 500, "{\"error\":\"a fault\"}");
            }
        };
        JsonNode page = asked.json(TABLES + "&limit=2");
        JsonNode own = asked.json("/api/v1/tables?limit=2");
        assertThat(page.get("missingShards")).hasToString("[1]");
        assertThat(List.of("tables", "total", "counts"))
                .allSatisfy(field -> assertThat(page.get(field)).isEqualTo(own.get(field)));
    }

    private void assertMissing(String reason) throws Exception {
        JsonNode tables = new ObjectMapper().readTree(asked.get(TABLES, LOGIN).body());
        JsonNode events = new ObjectMapper()
                .readTree(asked.get("/api/v1/events?scope=fleet", LOGIN).body());
        for (JsonNode answer : List.of(tables, events)) {
            assertThat(answer.path("missingShards")).as(answer.toString()).hasToString("[1]");
            assertThat(answer.at("/notes/0").asText()).startsWith("Shard 1: ").contains(reason);
        }
        assertThat(tables.get("tables").findValuesAsText("table")).containsExactlyInAnyOrderElementsOf(OWN);
        assertThat(tables.get("total").asInt()).isEqualTo(OWN.size());
        assertThat(events.get("events").findValuesAsText("table")).isNotEmpty().isSubsetOf(OWN);
        assertThat(events.get("truncated").asBoolean()).isTrue();
    }

    private void startStandIn() throws IOException {
        standIn = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), shards.ports.of(1)), 0);
        standIn.createContext("/", exchange -> {
            received.add(exchange);
            behaviour.handle(exchange);
        });
        standIn.start();
    }

    private static HttpExchange asShard(HttpExchange exchange) {
        exchange.getResponseHeaders().add("Hudi-Shard", "1/2");
        exchange.getResponseHeaders().add("Hudi-Shard-Ready", "true");
        return exchange;
    }

    private static void send(HttpExchange exchange, int status, String body) throws IOException {
        byte[] bytes = body.getBytes(UTF_8);
        exchange.sendResponseHeaders(status, bytes.length);
        exchange.getResponseBody().write(bytes);
        exchange.close();
    }

    private static WebAccess withPassword(String password) {
        return new WebAccess(
                null, Map.of("ops", BCrypt.withDefaults().hashToString(4, password.toCharArray())), Map.of());
    }
}
