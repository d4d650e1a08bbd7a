package io.hudiexporter.demo;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.model.timeline.Action;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A few tables, some healthy and some not, whose recorded timelines are replayed as time passes. */
public final class DemoLake {
    private static final ZoneId SHANGHAI = ZoneId.of("Asia/Shanghai");
    private static final Scenario PLAIN_REPLAY = (recording, setup) -> setup.replay(recording);

    /** The chain commits so seldom that the dead reader's position is still on its input's active timeline. */
    private static final ReplayTiming CHAIN_TIMING = new ReplayTiming(10, Duration.ofMinutes(30), 1);

    private static final Duration CHAIN_AGE = Duration.ofMinutes(550);
    private static final Duration READER_LIFETIME = Duration.ofMinutes(315);

    private static final List<DemoTable> TABLES = List.of(
            new DemoTable(
                    "sales/orders",
                    "healthy: merge-on-read, table version 9",
                    "v9_1.2.0_mor_healthy",
                    ZoneOffset.UTC,
                    new ReplayTiming(2, Duration.ofSeconds(2), 8),
                    Duration.ofMinutes(-10),
                    PLAIN_REPLAY),
            new DemoTable(
                    "sales/payments",
                    "healthy: table version 6, written in Shanghai time",
                    "v6_0.15.0_mor_healthy",
                    SHANGHAI,
                    new ReplayTiming(3, Duration.ofSeconds(5), 8),
                    Duration.ofMinutes(-10),
                    PLAIN_REPLAY),
            new DemoTable(
                    "catalog/products",
                    "healthy: copy-on-write",
                    "v9_1.1.1_async_index",
                    ZoneOffset.UTC,
                    new ReplayTiming(4, Duration.ofSeconds(30), 1),
                    Duration.ofMinutes(-10),
                    PLAIN_REPLAY),
            new DemoTable(
                    "crm/customers",
                    "changed its schema twice, and does so again within a minute",
                    "v8_1.0.2_schema_evolution",
                    ZoneOffset.UTC,
                    new ReplayTiming(3, Duration.ofSeconds(30), 1),
                    Duration.ofSeconds(50),
                    PLAIN_REPLAY),
            new DemoTable(
                    "catalog/stock",
                    "a Spark stream dropped a column a few minutes ago",
                    "v6_0.15.0_mor_healthy",
                    ZoneOffset.UTC,
                    new ReplayTiming(2, Duration.ofSeconds(30), 8),
                    Duration.ZERO,
                    DemoLake::droppedColumn),
            new DemoTable(
                    "crm/leads",
                    "is truncated once, within a minute",
                    "v9_1.1.1_async_index",
                    ZoneOffset.UTC,
                    new ReplayTiming(4, Duration.ofSeconds(30), 1),
                    Duration.ofSeconds(30),
                    DemoLake::truncation),
            new DemoTable(
                    "web/clicks",
                    "a compaction has been failing for hours",
                    "v6_0.15.0_mor_compaction_retried_pending",
                    ZoneOffset.UTC,
                    new ReplayTiming(20, Duration.ofHours(1), 1),
                    Duration.ofMinutes(-20),
                    PLAIN_REPLAY),
            new DemoTable(
                    "web/sessions",
                    "an abandoned write has stopped its metadata table and archival",
                    "v6_0.15.0_mor_healthy",
                    ZoneOffset.UTC,
                    new ReplayTiming(2, Duration.ofMinutes(1), 8),
                    Duration.ofHours(-4),
                    DemoLake::abandonedWrite),
            new DemoTable(
                    "ops/shipments",
                    "its writer crashes and restarts, again and again",
                    "v6_0.15.0_cow_services",
                    ZoneOffset.UTC,
                    new ReplayTiming(2, Duration.ofMinutes(2), 0),
                    Duration.ofMinutes(-100),
                    DemoLake::crashLoop),
            new DemoTable(
                    "ops/sensors",
                    "its writer died three hours ago",
                    "v9_1.2.0_mor_healthy",
                    ZoneOffset.UTC,
                    new ReplayTiming(2, Duration.ofMinutes(1), 0),
                    Duration.ofHours(-3),
                    PLAIN_REPLAY),
            chained(
                    "trips/raw",
                    "healthy: the start of a pipeline",
                    Duration.ZERO,
                    (recording, setup) -> setup.replay(recording.onlyFirstInstant())),
            chained(
                    "trips/fares",
                    "healthy: reads trips.raw, and keeps up",
                    Duration.ofMinutes(1),
                    (recording, setup) -> reader(recording, setup, Duration.ofMinutes(1))),
            chained(
                    "trips/routes",
                    "reads trips.raw, but its job died four hours ago",
                    Duration.ofMinutes(2),
                    (recording, setup) -> stoppedReader(recording, setup, Duration.ofMinutes(2))),
            chained(
                    "trips/traffic",
                    "reads trips.routes, so it is idle and raises no alert",
                    Duration.ofMinutes(5),
                    (recording, setup) -> stoppedReader(recording, setup, Duration.ofMinutes(3))));

    private final List<SimulatedWriter> writers = new ArrayList<>();

    /** Builds the lake with its history up to {@code now}. */
    public DemoLake(Path folder, Instant now) throws IOException {
        for (DemoTable table : TABLES) {
            Setup setup = new Setup(
                    folder.resolve(table.path()), table.zone(), table.timing(), now.plus(table.lastWriteIn()));
            writers.add(table.scenario().start(recording(table.recording()), setup));
        }
        advanceTo(now);
    }

    public void advanceTo(Instant now) throws IOException {
        for (SimulatedWriter writer : writers) {
            writer.advanceTo(now);
        }
    }

    /** Returns what each table demonstrates, by its path in the lake. */
    public static Map<String, String> descriptions() {
        Map<String, String> descriptions = new LinkedHashMap<>();
        TABLES.forEach(table -> descriptions.put(table.path(), table.description()));
        return descriptions;
    }

    /** All tables of the chain repeat one commit at the same pace, each a fixed time after the first table. */
    private static DemoTable chained(String path, String description, Duration afterFirstTable, Scenario scenario) {
        return new DemoTable(
                path,
                description,
                "v6_0.15.0_cow_services",
                ZoneOffset.UTC,
                CHAIN_TIMING,
                afterFirstTable.minus(CHAIN_AGE),
                scenario);
    }

    private static Replay reader(Recording recording, Setup setup, Duration afterInput) throws IOException {
        return new Replay(
                recording.onlyFirstInstant(),
                setup.table(),
                setup.zone(),
                setup.timing(),
                setup.lastWriteAt(),
                new UpstreamPosition(afterInput));
    }

    private static SimulatedWriter stoppedReader(Recording recording, Setup setup, Duration afterInput)
            throws IOException {
        reader(recording, setup, afterInput).advanceTo(setup.lastWriteAt().plus(READER_LIFETIME));
        return now -> {};
    }

    /** In layout 1, one abandoned write stops archival and the compaction of the metadata table. */
    private static SimulatedWriter abandonedWrite(Recording recording, Setup setup) throws IOException {
        Replay replay = setup.replay(recording);
        InflightWriteFiles.begin(
                setup.table(), Action.DELTACOMMIT, setup.lastWriteAt().minusSeconds(30));
        return now -> {
            for (TarFiles.RecordedFile file : replay.writeDueFiles(now)) {
                // The metadata table gets one deltacommit for each deltacommit of the table.
                if (file.path().endsWith(".deltacommit")) {
                    file.writeBelow(setup.table().resolve(".hoodie/metadata"));
                }
            }
        };
    }

    private static SimulatedWriter crashLoop(Recording recording, Setup setup) throws IOException {
        Instant firstAttempt = setup.lastWriteAt().plus(Duration.ofMinutes(10));
        setup.replay(recording.onlyCompletedCommits()).advanceTo(firstAttempt);
        return new CrashingWriter(recording, setup.table(), firstAttempt);
    }

    private static SimulatedWriter droppedColumn(Recording recording, Setup setup) throws IOException {
        return setup.replay(new ColumnDrop("stock-sync", "price")
                .inLastWrites(recording, setup.timing().repeatedWrites()));
    }

    /** The exporter has to see the table before it is truncated, since nothing of that is left in storage. */
    private static SimulatedWriter truncation(Recording recording, Setup setup) throws IOException {
        Recording commits = recording.onlyCompletedCommits();
        ReplayTiming once =
                new ReplayTiming(setup.timing().slowdown(), setup.timing().pauseBeforeWrite(), 0);
        Replay earlier = new Replay(
                commits, setup.table(), setup.zone(), once, setup.lastWriteAt().minus(Duration.ofMinutes(5)));
        return new TruncatingWriter(earlier, setup.lastWriteAt(), () -> setup.replay(commits));
    }

    private static Recording recording(String name) throws IOException {
        try (InputStream tarball = requireNonNull(DemoLake.class.getResourceAsStream(name + ".tar.gz"))) {
            return Recording.of(TarFiles.read(tarball));
        }
    }

    /** Starts the writer of a table, which may add a failure to the recording. */
    private interface Scenario {
        SimulatedWriter start(Recording recording, Setup setup) throws IOException;
    }

    private record Setup(Path table, ZoneId zone, ReplayTiming timing, Instant lastWriteAt) {
        Replay replay(Recording recording) throws IOException {
            return new Replay(recording, table, zone, timing, lastWriteAt);
        }
    }

    private record DemoTable(
            String path,
            String description,
            String recording,
            ZoneId zone,
            ReplayTiming timing,
            Duration lastWriteIn,
            Scenario scenario) {}
}
