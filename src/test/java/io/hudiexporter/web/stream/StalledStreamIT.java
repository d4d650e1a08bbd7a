package io.hudiexporter.web.stream;

import static io.hudiexporter.testing.MadeUpTable.START;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.hudiexporter.fleet.Fleet;
import io.hudiexporter.journal.Journal;
import io.hudiexporter.journal.JournalException;
import io.hudiexporter.journal.JournalRoom;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.event.EventKind;
import io.hudiexporter.settings.Settings;
import io.hudiexporter.settings.Shard;
import io.hudiexporter.storage.AllStores;
import io.hudiexporter.testing.Eventually;
import io.hudiexporter.testing.Http;
import io.hudiexporter.testing.MadeUpEvents;
import io.hudiexporter.testing.StreamClient;
import io.hudiexporter.testing.TestClock;
import io.hudiexporter.web.http.Connections;
import io.hudiexporter.web.http.Links;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServer;
import io.vertx.ext.web.Router;
import java.io.BufferedReader;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The stream alone on a server, so that the test decides how much time has passed. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class StalledStreamIT {
    private final Vertx vertx = Vertx.vertx();
    private final AtomicLong nanos = new AtomicLong();
    private final AtomicInteger closedConnections = new AtomicInteger();
    private Journal journal;
    private Fleet fleet;
    private EventStream stream;
    private Http http;

    @BeforeEach
    void listen() throws JournalException {
        TestClock clock = new TestClock(START);
        journal = new JournalRoom(clock).journal;
        fleet = Fleet.forWatching(Settings.DEFAULTS, Shard.ALL, new AllStores(Map.of()), journal, clock);
        stream = new EventStream(fleet, journal.feed(), new Links("http://exporter.example"), nanos::get);
        Router router = Router.router(vertx);
        router.get(StreamClient.ROUTE).handler(stream::open);
        Connections connections = new Connections();
        HttpServer server = vertx.createHttpServer()
                .connectionHandler(connection -> {
                    connections.add(connection);
                    connection.closeHandler(closed -> closedConnections.incrementAndGet());
                })
                .requestHandler(router)
                .listen(0, "127.0.0.1")
                .await();
        http = new Http("http://127.0.0.1:" + server.actualPort());
    }

    @AfterEach
    void close() {
        stream.close();
        vertx.close().await();
        fleet.close();
        journal.close();
    }

    @Test
    void aQuietStreamGetsKeepAlivesAndStaysOpen() throws Exception {
        HttpResponse<InputStream> answer =
                http.send("GET", StreamClient.ROUTE, HttpResponse.BodyHandlers.ofInputStream());
        try (BufferedReader lines = new BufferedReader(new InputStreamReader(answer.body(), StandardCharsets.UTF_8))) {
            assertThat(lines.lines().takeWhile(line -> !line.isEmpty()).toList())
                    .hasSize(2);

            for (int seconds : List.of(15, 15, 60)) {
                nanos.addAndGet(Duration.ofSeconds(seconds).toNanos());
                assertThat(List.of(lines.readLine(), lines.readLine())).containsExactly(": keep-alive", "");
            }
        }
    }

    @Test
    void aClientThatStopsReadingIsCutOffAndResumesWithoutLoss() throws Exception {
        // About 2 MB, which is more than the sockets' buffers hold.
        List<Event> events = MadeUpEvents.series(EventKind.INGESTION, 6_000);
        List<String> instants = events.stream().map(Event::instant).toList();
        List<String> received = new ArrayList<>();
        String cursor;
        try (StreamClient stalled = new StreamClient(http, "");
                StreamClient reading = new StreamClient(http, "")) {
            JournalRoom.record(journal, new Location("/lake/t"), "lake.t", MadeUpEvents.NO_MEMORY, events, null);
            assertThat(reading.nextInstants(instants.size())).isEqualTo(instants);
            assertThat(closedConnections).hasValue(0);

            Eventually.holds(() -> {
                nanos.addAndGet(Duration.ofSeconds(30).toNanos());
                assertThat(closedConnections).hasValue(1);
            });
            assertThatIOException().isThrownBy(() -> {
                while (received.size() < instants.size()) {
                    received.addAll(stalled.nextInstants(1));
                }
            });
            cursor = stalled.lastEventId();
        }

        try (StreamClient resumed = new StreamClient(http, "", "Last-Event-ID", cursor)) {
            received.addAll(resumed.nextInstants(instants.size() - received.size()));
        }
        assertThat(received).isEqualTo(instants);
    }
}
