package io.hudiexporter.cli;

import static io.hudiexporter.testing.MadeUpTable.START;
import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.model.Location;
import io.hudiexporter.poll.Probe;
import io.hudiexporter.settings.PollSettings;
import io.hudiexporter.settings.Settings;
import io.hudiexporter.settings.Source;
import io.hudiexporter.storage.StorageException;
import io.hudiexporter.testing.Eventually;
import io.hudiexporter.testing.FaultyStorage;
import io.hudiexporter.testing.Http;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.testing.Scrape;
import io.hudiexporter.testing.TestClock;
import io.vertx.core.Context;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PollingTest {
    private final TestClock clock = new TestClock(START);
    private final FaultyStorage storage = new FaultyStorage();

    @TempDir
    Path folder;

    @Test
    void tablesThatAppearAndDisappearAreFollowed() throws Exception {
        Path lake = folder.resolve("lake");
        try (TestExporter exporter = watch(lake)) {
            Http http = exporter.http.whenReady();
            assertThat(http.scrape().value("hudi_exporter_source_up")).isZero();

            MadeUpTable table = new MadeUpTable(lake.resolve("db/orders"), 9);
            Eventually.holds(() -> assertThat(http.scrape().value("hudi_table_up", "table=lake.db.orders"))
                    .isEqualTo(1));
            assertThat(http.scrape().value("hudi_exporter_source_up")).isOne();

            String time = table.upsert(START, 5);
            Eventually.holds(() -> assertThat(http.get("/metrics", "Accept", "application/openmetrics-text")
                            .body())
                    .contains("le=\"60.0\"} 1.0 # {instant=\"" + time + "\"} 30.0"));

            Files.move(table.base(), folder.resolve("dropped"));
            Eventually.holds(() ->
                    assertThat(http.scrape().value("hudi_exporter_tables")).isZero());
            clock.advance(Duration.ofMinutes(10));
            Eventually.holds(() -> assertThat(
                            http.scrape().value("hudi_table_finding", "finding=table_missing", "severity=info"))
                    .isEqualTo(1));
            clock.advance(Duration.ofDays(1));
            Eventually.holds(
                    () -> assertThat(http.json("/api/v1/tables").get("tables")).isEmpty());
        }
    }

    @Test
    void tablesThatAreDownGetTheirFindingsBetweenPollsHoweverManyTheyAre() throws Exception {
        int tables = 450;
        for (int i = 0; i < tables; i++) {
            new MadeUpTable(folder.resolve("table" + i), 9);
        }
        storage.fail(
                StorageException.Reason.ACCESS_DENIED,
                request -> request.startsWith("list") && request.contains(".hoodie"));
        Duration day = Duration.ofDays(1);
        try (TestExporter exporter = new TestExporter(
                TestExporter.watching(folder, new PollSettings(day, day, day, Duration.ofMinutes(1), 4)),
                TestExporter.ANY_PORT,
                storage,
                clock)) {
            Http http = exporter.http.whenReady();
            assertThat(http.scrape().all("hudi_table_finding")).isEmpty();

            clock.advance(day.multipliedBy(3));

            Eventually.holds(() -> assertThat(http.scrape().all("hudi_table_finding"))
                    .hasSize(tables)
                    .allMatch(series -> series.labels().get("finding").equals("table_unreadable")));
        }
    }

    @Test
    void aPollThatHangsIsReportedAloneAndNeverDoubled() throws Exception {
        new MadeUpTable(folder.resolve("hangs"), 9);
        MadeUpTable healthy = new MadeUpTable(folder.resolve("healthy"), 9);
        Semaphore store = new Semaphore(0);
        AtomicBoolean onEventLoop = new AtomicBoolean();
        storage.inject(request -> {
            onEventLoop.compareAndSet(false, Context.isOnEventLoopThread());
            if (request.startsWith("list") && request.contains("hangs")) {
                store.acquireUninterruptibly();
            }
        });
        try (TestExporter exporter = watch(folder)) {
            Http http = exporter.http;
            Eventually.holds(() -> assertThat(store.hasQueuedThreads()
                            && Objects.equals(http.scrape().value("hudi_table_up", "table=lake.healthy"), 1.0))
                    .isTrue());
            assertThat(http.get("/-/ready").statusCode()).isEqualTo(503);
            assertThat(http.get("/-/healthy").statusCode()).isEqualTo(200);

            clock.advance(Duration.ofMinutes(10));
            healthy.upsert(START, 5);
            Eventually.holds(() -> {
                Scrape scrape = http.scrape();
                assertThat(scrape.all("hudi_table_finding"))
                        .map(line ->
                                line.labels().get("table") + " " + line.labels().get("finding"))
                        .containsExactly("lake.hangs table_unreadable");
                assertThat(scrape.value("hudi_ingestion_records_total", "table=lake.healthy", "change=insert"))
                        .isEqualTo(5);
            });
            assertThat(http.whenReady().scrape().value("hudi_exporter_poll_lag_seconds"))
                    .isEqualTo(599.9);
            assertThat(store.getQueueLength()).isOne();

            store.release(Integer.MAX_VALUE);
            Eventually.holds(() -> assertThat(http.scrape().value("hudi_table_up", "table=lake.hangs"))
                    .isEqualTo(1));
            assertThat(onEventLoop).isFalse();
        }
    }

    @Test
    void hangingPollsKeepTheirPlacesUntilTheirTimeoutAndThenLetTheirNeighbourThrough() throws Exception {
        for (int i = 0; i < 10; i++) {
            new MadeUpTable(folder.resolve("hangs" + i), 9);
        }
        new MadeUpTable(folder.resolve("well"), 9);
        Semaphore store = new Semaphore(0);
        storage.inject(request -> store.acquireUninterruptibly(request.matches("list .*/hangs.*") ? 1 : 0));

        try (TestExporter exporter = watch(folder)) {
            for (int hanging : List.of(4, 8)) {
                Eventually.holds(() -> assertThat(store.getQueueLength()).isEqualTo(hanging));
                clock.advance(TestExporter.FAST.timeout().plusSeconds(1));
            }

            Eventually.holds(() -> assertThat(exporter.http.scrape().value("hudi_table_up", "table=lake.well"))
                    .isEqualTo(1));
            store.release(Integer.MAX_VALUE);
        }
    }

    @Test
    void aDeadStoreDelaysNoOtherAndTogetherTheyKeepToTheConcurrency() throws Exception {
        for (int i = 0; i < 20; i++) {
            new MadeUpTable(folder.resolve("dead/t" + i), 9);
        }
        MadeUpTable well = new MadeUpTable(folder.resolve("well/t"), 9);
        Semaphore store = new Semaphore(0);
        storage.inject(request -> store.acquireUninterruptibly(request.matches("list .*/dead/t.*") ? 1 : 0));
        Settings settings = Settings.DEFAULTS
                .withPoll(TestExporter.FAST)
                .withSources(Stream.of("dead", "well")
                        .map(name -> Source.of(name, new Location(folder + "/" + name)))
                        .toList());

        try (TestExporter exporter = new TestExporter(settings, TestExporter.ANY_PORT, storage, clock)) {
            Eventually.holds(() -> assertThat(exporter.http.scrape().value("hudi_table_up", "table=well.t"))
                    .isEqualTo(1));
            for (int commits = 1; commits <= 5; commits++) {
                int inserted = commits;
                clock.advance(Duration.ofSeconds(5));
                well.upsert(START.plusSeconds(commits), 1);
                Eventually.holds(() -> assertThat(exporter.http
                                .scrape()
                                .value("hudi_ingestion_records_total", "table=well.t", "change=insert"))
                        .isEqualTo(inserted));
            }

            assertThat(store.getQueueLength()).isEqualTo(TestExporter.FAST.concurrency() - 1);
            store.release(Integer.MAX_VALUE);
        }
    }

    @Test
    void aTableThatIsDroppedFromALakeThatWasReplacedIsGone() throws Exception {
        new MadeUpTable(folder.resolve("lake/t"), 9);
        Probe probe = new Probe(folder.resolve("lake/t"));
        probe.timeline();
        Files.move(folder.resolve("lake"), folder.resolve("old"));
        MadeUpTable copy = new MadeUpTable(folder.resolve("lake/t"), 9);
        probe.after(Duration.ofMinutes(1)).timeline();

        copy.drop();

        assertThat(probe.poll().isGone()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"false, does not exist", "true, check that its volume is mounted"})
    void anUnmountedSourceIsDownBeforeItsNextSearchAndItsTablesAreNotCalledDropped(
            boolean leavesMountPoint, String reason) throws Exception {
        Path lake = folder.resolve("lake");
        new MadeUpTable(lake.resolve("t"), 9);
        Duration fast = TestExporter.FAST.interval();
        PollSettings poll = new PollSettings(fast, fast, Duration.ofDays(1), Duration.ofMinutes(1), 4);
        try (TestExporter exporter =
                new TestExporter(TestExporter.watching(lake, poll), TestExporter.ANY_PORT, storage, clock)) {
            Http http = exporter.http.whenReady();
            assertThat(http.scrape().value("hudi_exporter_source_up")).isOne();

            Files.move(lake, folder.resolve("volume"));
            if (leavesMountPoint) {
                Files.createFile(Files.createDirectory(lake).resolve(".keep"));
            }
            Eventually.holds(() -> {
                assertThat(http.json("/api/v1/tables/lake.t").get("error").asText())
                        .contains(reason);
                assertThat(http.json("/api/v1/status")
                                .at("/sources/0/problems/0")
                                .asText())
                        .contains(reason);
                assertThat(http.scrape().value("hudi_exporter_source_up")).isZero();
            });
            assertThat(http.scrape().value("hudi_exporter_tables")).isOne();

            Files.deleteIfExists(lake.resolve(".keep"));
            Files.move(folder.resolve("volume"), lake, StandardCopyOption.ATOMIC_MOVE);
            Eventually.holds(() ->
                    assertThat(http.scrape().value("hudi_exporter_source_up")).isOne());
        }
    }

    @Test
    void insideAnotherProgramAPollThatRunsOutOfMemoryMarksItsTableDown() throws Exception {
        new MadeUpTable(folder.resolve("t"), 9);
        Probe probe = new Probe(folder.resolve("t"));
        probe.timeline();
        probe.storage.inject(request -> {
            throw new IllegalStateException(new OutOfMemoryError());
        });

        assertThat(probe.after(Duration.ofHours(1)).poll().findings())
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.summary()).contains("ran out of memory");
                    assertThat(finding.remedy()).contains("heap").doesNotContain("reachable");
                });
        assertThat(probe.published().isUp()).isFalse();
    }

    @Test
    void aSearchThatHangsDoesNotKeepTheExporterFromBeingReady() throws Exception {
        new MadeUpTable(folder.resolve("t"), 9);
        Semaphore store = new Semaphore(0);
        storage.inject(request -> store.acquireUninterruptibly());
        try (TestExporter exporter = watch(folder)) {
            Eventually.holds(() -> assertThat(store.hasQueuedThreads()).isTrue());
            clock.advance(Duration.ofMinutes(2));
            assertThat(exporter.http.whenReady().scrape().value("hudi_exporter_source_up"))
                    .isZero();

            store.release(Integer.MAX_VALUE);
            Eventually.holds(() ->
                    assertThat(exporter.http.scrape().value("hudi_table_up")).isEqualTo(1));
        }
    }

    private TestExporter watch(Path lake) {
        return new TestExporter(TestExporter.watching(lake, TestExporter.FAST), TestExporter.ANY_PORT, storage, clock);
    }
}
