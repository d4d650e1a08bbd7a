package io.hudiexporter.web;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.hudiexporter.cli.TestExporter;
import io.hudiexporter.settings.PollSettings;
import io.hudiexporter.testing.Crowd;
import io.hudiexporter.testing.Eventually;
import io.hudiexporter.testing.FaultyStorage;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.testing.TestClock;
import io.hudiexporter.web.http.Connections;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 2, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ConnectionsIT {
    private static final String PROBE = "GET /-/healthy HTTP/1.1\r\nHost: localhost\r\n\r\n";
    private static final String RELOAD = "POST /-/reload HTTP/1.1\r\nHost: localhost\r\n";

    @TempDir
    Path lake;

    private final FaultyStorage storage = new FaultyStorage();
    private final List<Socket> sockets = new ArrayList<>();
    private TestExporter exporter;

    @BeforeEach
    void start() throws IOException {
        new MadeUpTable(lake.resolve("orders"), 9).upsert(MadeUpTable.START, 1);
        exporter = new TestExporter(
                TestExporter.watching(lake, PollSettings.DEFAULTS),
                TestExporter.ANY_PORT,
                storage,
                new TestClock(MadeUpTable.START));
        exporter.http.whenReady();
    }

    @AfterEach
    void stop() throws IOException {
        for (Socket socket : sockets) {
            socket.close();
        }
        exporter.close();
    }

    @Test
    void pastTheLimitTheOldestIdleConnectionMakesRoomAndABusyOneStays() throws Exception {
        Semaphore store = new Semaphore(0);
        storage.inject(request -> store.acquireUninterruptibly(request.startsWith("read") ? 1 : 0));
        try (Crowd busy = new Crowd(exporter.http).get(1, "/api/v1/tables/lake.orders/volume")) {
            Eventually.holds(() -> assertThat(store.hasQueuedThreads()).isTrue());
            for (int i = 0; i < Connections.MAX_CONNECTIONS + 10; i++) {
                assertThat(statusLine(connect(), PROBE)).contains("200");
            }

            assertThat(statusLine(sockets.get(100), PROBE)).contains("200");
            sockets.get(0).getInputStream().readAllBytes();
            assertThat(sockets.get(0).getInputStream().read()).isEqualTo(-1);
            store.release(100);
            assertThat(busy.readAll()).containsExactly(200);
        }
    }

    @Test
    void aClientMaySendRequestsAheadOfTheAnswers() throws Exception {
        Socket socket = connect();
        String status = "GET /api/v1/status HTTP/1.1\r\nHost: localhost\r\n";
        send(socket, (PROBE + status + "\r\n").repeat(20) + status + "Connection: close\r\n\r\n");

        assertThat(new String(socket.getInputStream().readAllBytes(), US_ASCII).lines())
                .filteredOn(line -> line.equals("HTTP/1.1 200 OK"))
                .hasSize(41);
    }

    @Test
    void aClientThatKeepsAskingWithoutReadingIsCutOff() throws Exception {
        Socket socket = connect();

        assertThatIOException().isThrownBy(() -> {
            for (int i = 0; i < 5_000; i++) {
                send(socket, PROBE.repeat(100));
            }
        });
        assertThat(exporter.http.get("/-/healthy").statusCode()).isEqualTo(200);
    }

    @Test
    void aSmallBodyIsIgnoredALargeOneRefusedAndAnEndlessOneCutOff() throws Exception {
        assertThat(statusLine(connect(), RELOAD + "Content-Length: 2\r\n\r\n{}"))
                .contains("200");
        assertThat(statusLine(connect(), RELOAD + "Content-Length: 70000\r\n\r\n" + "x".repeat(70_000)))
                .contains("413");

        Socket endless = connect();
        send(endless, RELOAD + "Transfer-Encoding: chunked\r\n\r\n");
        assertThatIOException().isThrownBy(() -> {
            for (int i = 0; i < 1_000; i++) {
                send(endless, "10000\r\n" + "x".repeat(0x10000) + "\r\n");
            }
        });
    }

    @Test
    void aRequestThatRunsOutOfMemoryEndsTheExporterAsAPollDoes() throws Exception {
        storage.inject(request -> {
            if (request.startsWith("read")) {
                throw new OutOfMemoryError();
            }
        });

        assertThat(exporter.http.get("/api/v1/tables/lake.orders/volume").statusCode())
                .isEqualTo(503);
        assertThat(exporter.outOfMemory().get())
                .startsWith("/api/v1/tables/lake.orders/volume: the exporter ran out of memory");
    }

    private Socket connect() throws IOException {
        URI url = URI.create(exporter.http.base());
        Socket socket = new Socket(url.getHost(), url.getPort());
        sockets.add(socket);
        return socket;
    }

    private static void send(Socket socket, String text) throws IOException {
        socket.getOutputStream().write(text.getBytes(US_ASCII));
    }

    private static String statusLine(Socket socket, String request) throws IOException {
        send(socket, request);
        return String.valueOf(new BufferedReader(new InputStreamReader(socket.getInputStream(), US_ASCII)).readLine());
    }
}
