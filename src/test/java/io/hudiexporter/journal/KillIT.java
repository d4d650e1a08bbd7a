package io.hudiexporter.journal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hudiexporter.testing.Daemon;
import io.hudiexporter.testing.Eventually;
import io.hudiexporter.testing.Http;
import io.hudiexporter.testing.MadeUpArchive;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.testing.Scrape;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A seeded writer commits to many tables, while the packaged jar is killed again and again. For a larger run, set
 * {@code -Dkill.tables} and {@code -Dkill.rounds}.
 */
class KillIT {
    private static final int TABLES = Integer.getInteger("kill.tables", 12);
    private static final int ROUNDS = Integer.getInteger("kill.rounds", 3);
    private static final int COMMITS_PER_TABLE = 4;

    @TempDir
    Path folder;

    private final Random random = new Random(13);
    private final List<Writer> writers = new ArrayList<>();

    @Test
    void countsStayExactAndEventsWhole() throws Exception {
        for (int i = 0; i < TABLES; i++) {
            writers.add(new Writer("t" + i, i % 4 == 0 ? 9 : 6));
        }
        long written = 0;
        long counted = 0;
        for (int round = 0; round < ROUNDS; round++) {
            try (Daemon exporter = exporter()) {
                // Counters begin at a process's first poll of each table.
                Http http = exporter.http();
                writers.forEach(Writer::forgetCounts);
                written += write(TABLES * COMMITS_PER_TABLE);
                counted += awaitExactCounts(http);
                write(1 + random.nextInt(TABLES * COMMITS_PER_TABLE));
                exporter.kill();
            }
            write(TABLES * COMMITS_PER_TABLE);
            // The next one dies while it restores the states and catches up.
            try (Daemon exporter = exporter()) {
                exporter.url();
                write(1 + random.nextInt(TABLES * COMMITS_PER_TABLE));
                exporter.kill();
            }
        }

        // The first process catches up. The second can have the events only from the journal.
        try (Daemon exporter = exporter()) {
            Http http = exporter.http();
            Eventually.holds(() -> assertAllEvents(http));
        }
        try (Daemon exporter = exporter()) {
            long found = assertAllEvents(exporter.http());
            assertThat(exporter.output()).doesNotContain("journal");
            System.out.printf(
                    "%d kills: %d of %d commits counted, %d of %d events%n",
                    ROUNDS * 2,
                    counted,
                    written,
                    found,
                    writers.stream().mapToInt(writer -> writer.events.size()).sum());
        }
        assertThat(folder.resolve("state/journal.db.corrupt")).doesNotExist();
    }

    private int write(int commits) throws IOException {
        for (int i = 0; i < commits; i++) {
            writers.get(random.nextInt(TABLES)).commit();
        }
        return commits;
    }

    private long awaitExactCounts(Http http) throws Exception {
        Map<String, Double> commits = new HashMap<>();
        Eventually.holds(() -> {
            Scrape scrape = http.scrape();
            commits.putAll(byTable(scrape.all("hudi_instant_duration_seconds_count", "action=deltacommit")));
            Map<String, Double> inserts = byTable(scrape.all("hudi_ingestion_records_total", "change=insert"));
            for (Writer writer : writers) {
                assertThat(commits).containsEntry(writer.id, (double) writer.commits);
                assertThat(inserts).containsEntry(writer.id, (double) writer.inserts);
            }
        });
        return commits.values().stream().mapToLong(Double::longValue).sum();
    }

    private long assertAllEvents(Http http) throws Exception {
        long found = 0;
        for (Writer writer : writers) {
            JsonNode answer = http.json(
                    "/api/v1/events?kind=ingestion,compaction,reset,schema_change&limit=10000&table=" + writer.id);
            assertThat(answer.get("truncated").asBoolean())
                    .as(answer.path("notes").toString())
                    .isFalse();
            assertThat(answer.get("events")
                            .valueStream()
                            .map(event -> event.get("kind").asText() + " "
                                    + event.get("instant").asText()))
                    .as(writer.id)
                    .containsExactlyElementsOf(writer.events);
            found += answer.get("events").size();
        }
        return found;
    }

    private static Map<String, Double> byTable(List<Scrape.Line> lines) {
        return lines.stream().collect(Collectors.toMap(line -> line.labels().get("table"), Scrape.Line::value));
    }

    private Daemon exporter() throws IOException {
        List<String> command = Daemon.java(Daemon.packagedJar());
        command.addAll(
                List.of("./lake", "--web.listen-address=127.0.0.1:0", "--poll.interval=300ms", "--state.dir=state"));
        return new Daemon(folder, command);
    }

    /** It archives early, so that some commits are archived before any process sees them. */
    private final class Writer {
        private final String id;
        private final MadeUpTable table;
        private final MadeUpArchive archive;
        private final List<String> events = new ArrayList<>();
        private Instant next = Instant.now().minus(Duration.ofDays(2));
        private long commits;
        private long inserts;

        Writer(String name, int version) throws IOException {
            id = "lake." + name;
            table = new MadeUpTable(folder.resolve("lake").resolve(name), version);
            archive = new MadeUpArchive(table);
            commit();
        }

        void commit() throws IOException {
            int records = 1 + random.nextInt(1_000);
            events.add("ingestion " + table.upsert(next, records));
            commits++;
            inserts += records;
            if (random.nextInt(5) == 0) {
                events.add("compaction " + table.compaction(next.plusSeconds(60), Duration.ZERO));
            }
            archive.keep(3, 6, next.plusSeconds(130));
            next = next.plusSeconds(180);
        }

        void forgetCounts() {
            commits = 0;
            inserts = 0;
        }
    }
}
