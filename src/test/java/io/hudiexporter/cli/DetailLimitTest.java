package io.hudiexporter.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.model.Location;
import io.hudiexporter.schedule.ConcurrencyLimit;
import io.hudiexporter.settings.Settings;
import io.hudiexporter.settings.Source;
import io.hudiexporter.testing.Eventually;
import io.hudiexporter.testing.FaultyStorage;
import io.hudiexporter.testing.Http;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.testing.TestClock;
import io.hudiexporter.web.api.TableAccess;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DetailLimitTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"64,2,1", "386,3,2", "640,5,4", "8000,12,4"})
    void aSmallerHeapRunsFewerReadsAndNoSourceGetsThemAll(long heapMebibytes, int total, int perSource) {
        assertThat(TableAccess.readsAtATime(heapMebibytes << 20))
                .isEqualTo(new ConcurrencyLimit.Limits(total, perSource, false));
    }

    @Test
    void readsThatHangAreRefusedPastTheLimitAndDelayNothingElse() throws Exception {
        String time = new MadeUpTable(folder.resolve("slow"), 9).upsert(MadeUpTable.START, 1);
        new MadeUpTable(folder.resolve("quick"), 9).upsert(MadeUpTable.START, 1);
        Settings settings = Settings.DEFAULTS.withSources(Stream.of("slow", "quick")
                .map(name -> Source.of(name, new Location(folder + "/" + name)))
                .toList());
        FaultyStorage storage = new FaultyStorage();
        Semaphore store = new Semaphore(0);
        ExecutorService clients = Executors.newCachedThreadPool();
        try (TestExporter exporter =
                new TestExporter(settings, TestExporter.ANY_PORT, storage, new TestClock(MadeUpTable.START))) {
            Http http = exporter.http.whenReady();
            storage.inject(request -> store.acquireUninterruptibly(request.matches("read .*/slow/.*") ? 1 : 0));
            List<Integer> statuses = new CopyOnWriteArrayList<>();
            for (int i = 0; i < 134; i++) {
                var unused = clients.submit(
                        () -> statuses.add(http.get("/api/v1/tables/slow/instants/" + time + "/deltacommit")
                                .statusCode()));
            }

            Eventually.holds(() -> assertThat(statuses).hasSize(6).containsOnly(429));
            Eventually.holds(() -> assertThat(store.getQueueLength()).isEqualTo(4));
            assertThat(http.json("/api/v1/tables/quick/instants/" + time + "/deltacommit")
                            .get("content")
                            .isObject())
                    .isTrue();
            assertThat(http.scrape().all("hudi_table_up")).hasSize(2);

            store.release(1_000);
            Eventually.holds(() ->
                    assertThat(statuses).filteredOn(status -> status == 200).hasSize(128));
        } finally {
            clients.shutdown();
        }
    }
}
