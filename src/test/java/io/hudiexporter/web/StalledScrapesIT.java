package io.hudiexporter.web;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.cli.TestExporter;
import io.hudiexporter.settings.PollSettings;
import io.hudiexporter.storage.AllStores;
import io.hudiexporter.testing.Daemon;
import io.hudiexporter.testing.Http;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.testing.TestClock;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Scrapers that stop reading a page that is too long for the network's buffers, even when it is compressed. */
class StalledScrapesIT {
    private static final int TABLES = 40;
    private static final String TEXT = "text/plain";
    private static final String OPENMETRICS = "application/openmetrics-text";

    @TempDir
    static Path lake;

    private final List<Scraper> scrapers = new ArrayList<>();

    @BeforeAll
    static void writeTablesWithLongRandomLabels() throws IOException {
        Random random = new Random(1);
        byte[] name = new byte[20_000];
        for (int i = 0; i < TABLES; i++) {
            random.nextBytes(name);
            new MadeUpTable(lake.resolve("t" + i), 9)
                    .properties(
                            "hoodie.properties",
                            MadeUpTable.propertiesOf(9) + "hoodie.database.name="
                                    + HexFormat.of().formatHex(name),
                            MadeUpTable.START);
        }
    }

    @AfterEach
    void hangUp() throws IOException {
        for (Scraper scraper : scrapers) {
            scraper.socket.close();
        }
    }

    /** Each scraper waits for its answer to begin, so no two share a page by chance. A page each would take 400 MB. */
    @Test
    void aCrowdInEveryFormatStarvesNoScrapeAndDoesNotDelaySigterm(@TempDir Path folder) throws Exception {
        List<String> command = Daemon.java(Daemon.packagedJar(), "-Xmx96m");
        command.add(1, "-XX:+ExitOnOutOfMemoryError");
        command.addAll(List.of(lake.toString(), "--state.dir=state", "--web.listen-address=127.0.0.1:0"));
        try (Daemon exporter = new Daemon(folder, command)) {
            Http http = exporter.http();
            for (int round = 0; round < 4; round++) {
                for (String accept : List.of(TEXT, OPENMETRICS)) {
                    for (String encoding : List.of("identity", "gzip")) {
                        for (int i = 0; i < 20; i++) {
                            stall(http, accept, encoding);
                        }
                        assertServesAWholePage(http, accept, encoding);
                    }
                }
            }

            assertThat(exporter.terminate()).isZero();
            assertThat(exporter.output()).doesNotContain("Exception", "level=ERROR");
        }
    }

    @Test
    void aRecentPageIsSharedAndLaterTheSlowestIsDropped() throws Exception {
        TestClock clock = new TestClock(MadeUpTable.START);
        try (TestExporter exporter = new TestExporter(
                TestExporter.watching(lake, PollSettings.DEFAULTS),
                TestExporter.ANY_PORT,
                new AllStores(Map.of()),
                clock)) {
            Http http = exporter.http.whenReady();
            Scraper reading = stall(http, TEXT, "identity");
            Scraper stalled = stall(http, TEXT, "identity");
            Scraper newest = stall(http, TEXT, "identity");
            assertThat(scrapers).hasSize(ScrapeDownloads.MAX_PAGES);
            reading.read(800_000);

            clock.advance(ScrapeDownloads.MAX_SHARED_AGE.minus(Duration.ofMillis(1)));
            String shared = http.get("/metrics").body();
            clock.advance(Duration.ofMillis(1));
            String fresh = http.get("/metrics").body();

            assertThat(newest.bodyToTheEnd()).isEqualTo(shared).isNotEqualTo(fresh);
            assertThat(reading.bodyToTheEnd()).contains("jvm_info");
            assertThat(stalled.bodyToTheEnd()).doesNotContain("jvm_info");
        }
    }

    private static void assertServesAWholePage(Http http, String accept, String encoding) throws Exception {
        String[] headers = {"Accept", accept, "Accept-Encoding", encoding};
        HttpResponse<InputStream> answer =
                http.send("GET", "/metrics", HttpResponse.BodyHandlers.ofInputStream(), headers);
        assertThat(answer.statusCode()).isEqualTo(200);
        try (InputStream body = encoding.equals("gzip") ? new GZIPInputStream(answer.body()) : answer.body()) {
            String page = new String(body.readAllBytes(), UTF_8);
            assertThat(page.lines().filter(line -> line.startsWith("hudi_table_up{")))
                    .hasSize(TABLES);
            assertThat(page.endsWith("# EOF\n")).isEqualTo(accept.equals(OPENMETRICS));
        }
        assertThat(http.send("HEAD", "/metrics", HttpResponse.BodyHandlers.ofString(), headers))
                .extracting(HttpResponse::statusCode, HttpResponse::body)
                .containsExactly(200, "");
    }

    private Scraper stall(Http http, String accept, String encoding) throws IOException {
        Scraper scraper = new Scraper();
        scrapers.add(scraper);
        URI server = URI.create(http.base());
        scraper.socket.setReceiveBufferSize(16 * 1024);
        scraper.socket.setSoTimeout(60_000);
        scraper.socket.connect(new InetSocketAddress(server.getHost(), server.getPort()));
        scraper.socket
                .getOutputStream()
                .write(("GET /metrics HTTP/1.1\r\nHost: test\r\nConnection: close\r\nAccept: " + accept
                                + "\r\nAccept-Encoding: " + encoding + "\r\n\r\n")
                        .getBytes(US_ASCII));
        assertThat(scraper.read(12)).isEqualTo("HTTP/1.1 200");
        return scraper;
    }

    private static final class Scraper {
        private final Socket socket = new Socket();
        private final ByteArrayOutputStream received = new ByteArrayOutputStream();

        /** Returns all that has been read so far. */
        String read(int bytes) throws IOException {
            received.write(socket.getInputStream().readNBytes(bytes));
            return received.toString(UTF_8);
        }

        String bodyToTheEnd() throws IOException {
            String answer = read(Integer.MAX_VALUE);
            return answer.substring(answer.indexOf("\r\n\r\n") + 4);
        }
    }
}
