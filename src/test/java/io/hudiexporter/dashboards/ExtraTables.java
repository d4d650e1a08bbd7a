package io.hudiexporter.dashboards;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.temporal.ChronoUnit.MINUTES;

import io.hudiexporter.testing.Contents;
import io.hudiexporter.testing.MadeUpTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;

/** Settings and tables for what the demo does not show, or shows only after a while. */
public final class ExtraTables {
    static final String CONFIG_FILE = "hudi.yml";
    static final String BUSY = "extra.busy";
    static final String BEHIND = "extra.behind";
    static final String CAUGHT_UP = "extra.caught_up";

    private final MadeUpTable truncated;
    private final MadeUpTable dropped;

    public static ExtraTables writeInto(Path folder) throws IOException {
        return new ExtraTables(folder);
    }

    private ExtraTables(Path folder) throws IOException {
        Instant now = Instant.now();
        MadeUpTable busy = new MadeUpTable(folder.resolve("extra/busy"), 9);
        writeBusy(busy, now);
        writeReader(folder.resolve("extra/behind"), busy.time(now.minus(40, MINUTES)), now.minus(38, MINUTES));
        writeReader(folder.resolve("extra/caught_up"), busy.time(now.minus(15, MINUTES)), now.minus(13, MINUTES));
        truncated = new MadeUpTable(folder.resolve("extra/truncated"), 9);
        truncated.upsert(now.minus(10, MINUTES), 1);
        dropped = new MadeUpTable(folder.resolve("extra/dropped"), 9);
        dropped.upsert(now.minus(10, MINUTES), 1);
        Files.writeString(folder.resolve(CONFIG_FILE), """
                poll: {interval: 1s, idle_interval: 1s}
                sources: [{path: extra}, {path: nowhere}]
                overrides:
                  - {match: "demo.sales.*", labels: {team: sales}, freshness: 15m}
                  - {match: "demo.ops.sensors", labels: {team: ops}, freshness: 1h}
                  - {match: "extra.behind", labels: {input: files}}
                """);
    }

    /** An exporter must have seen the tables before, to notice. */
    void truncateOneAndDropAnother() throws IOException {
        truncated.delete("*");
        truncated.upsert(Instant.now().minus(1, MINUTES), 1);
        dropped.drop();
    }

    /** The exporter infers its input from the position in its commit. */
    private static void writeReader(Path base, String position, Instant at) throws IOException {
        String commit = new String(Contents.upsert(10), UTF_8)
                .replace("\"schema\":", "\"_upstream_instant\":\"" + position + "\",\"schema\":");
        new MadeUpTable(base, 9).completed("deltacommit", at, commit.getBytes(UTF_8));
    }

    private static void writeBusy(MadeUpTable table, Instant now) throws IOException {
        table.withMetadataTable().request("deltacommit", now.minus(2, MINUTES), Contents.EMPTY);
        table.upsert(now.minus(40, MINUTES), 10);
        table.compaction(now.minus(35, MINUTES), Duration.ofMinutes(3));
        table.completed(
                "rollback",
                now.minus(25, MINUTES),
                Contents.rollback(table.time(now.minus(26, MINUTES)), "deltacommit"));
        table.completed(
                "deltacommit", now.minus(20, MINUTES), Contents.commit("UPSERT", 10, Contents.schema("id", "price")));
        String withoutPrice = new String(Contents.byStream("stream", Contents.upsert(10)), UTF_8);
        String eventTime = "\"maxEventTime\":" + now.minus(18, MINUTES).toEpochMilli() + ",";
        table.completed(
                "deltacommit",
                now.minus(15, MINUTES),
                withoutPrice
                        .replace("\"numInserts\"", eventTime + "\"numInserts\"")
                        .getBytes(UTF_8));
        table.planCompaction(now.minus(10, MINUTES));
    }
}
