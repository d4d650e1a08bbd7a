package io.hudiexporter.shards;

import static io.hudiexporter.testing.MadeUpTable.START;

import io.hudiexporter.app.ExporterOptions;
import io.hudiexporter.cli.TestExporter;
import io.hudiexporter.journal.StateFolder;
import io.hudiexporter.settings.PollSettings;
import io.hudiexporter.settings.Settings;
import io.hudiexporter.settings.Shard;
import io.hudiexporter.settings.WebAccess;
import io.hudiexporter.testing.FaultyStorage;
import io.hudiexporter.testing.Http;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.testing.ShardPorts;
import io.hudiexporter.testing.TestClock;
import io.hudiexporter.web.WebSettings;
import io.hudiexporter.web.shards.PeerUrl;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Up to three shards in this JVM, on one made-up lake and below the route prefix {@code /hudi}. */
final class Shards implements AutoCloseable {
    static final int TABLES = 18;

    final ShardPorts ports = ShardPorts.free(3);
    final TestClock clock = new TestClock(START);

    private final Path lake;
    private final Settings settings;
    private final List<TestExporter> started = new ArrayList<>();

    Shards(Path lake) throws IOException {
        this.lake = lake;
        Duration often = Duration.ofMillis(300);
        settings = TestExporter.watching(
                lake, new PollSettings(often, often, Duration.ofDays(1), Duration.ofMinutes(1), 4));
        writeLake(lake, START);
    }

    /** Every third table has a stuck compaction, some were never written, and many values are equal. */
    static void writeLake(Path lake, Instant now) throws IOException {
        for (int i = 0; i < TABLES; i++) {
            MadeUpTable table = new MadeUpTable(lake.resolve("t" + i), 9);
            if (i % 7 != 1) {
                table.compaction(now.minus(Duration.ofHours(20 + i % 4)), Duration.ofMinutes(1));
                table.upsert(now.minus(Duration.ofMinutes(5 + i % 5)), 1);
            }
            if (i % 3 == 0) {
                table.planCompaction(now.minus(Duration.ofHours(3 + i % 4)));
            }
        }
    }

    static List<String> tablesOf(Shard shard) {
        return IntStream.range(0, TABLES)
                .mapToObj(i -> "lake.t" + i)
                .filter(shard::owns)
                .toList();
    }

    Path pathOf(String id) {
        return lake.resolve(id.substring("lake.".length()));
    }

    Http start(int index, int count) {
        return start(index, count, WebAccess.OPEN).whenReady();
    }

    Http start(int index, int count, WebAccess access) {
        return start(index, new Shard(index, count), () -> access, new FaultyStorage());
    }

    /** Starts the shard at the address of the one with the index {@code place}. */
    Http start(int place, Shard shard, Supplier<WebAccess> access, FaultyStorage storage) {
        String scheme = access.get().tls() == null ? "http://" : "https://";
        PeerUrl peers = PeerUrl.parse(scheme + ports.anyAddress() + "/hudi/", shard.count());
        return start(ports.of(place), shard, peers, access, storage);
    }

    Http startWithoutPeers(Shard shard) {
        return start(0, shard, null, () -> WebAccess.OPEN, new FaultyStorage()).whenReady();
    }

    private Http start(
            int port, Shard shard, @Nullable PeerUrl peers, Supplier<WebAccess> access, FaultyStorage storage) {
        WebSettings web = new WebSettings("127.0.0.1", port, "https://example.com/hudi", "/hudi", true, peers);
        TestExporter exporter = new TestExporter(
                new ExporterOptions(settings, () -> settings, shard, web, access, StateFolder.NONE), storage, clock);
        started.add(exporter);
        return exporter.http;
    }

    void stopLast() {
        started.remove(started.size() - 1).close();
    }

    @Override
    public void close() {
        started.forEach(TestExporter::close);
    }
}
