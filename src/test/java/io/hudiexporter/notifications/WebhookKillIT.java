package io.hudiexporter.notifications;

import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.notifications.WebhookReceiver.Answer;
import io.hudiexporter.testing.Contents;
import io.hudiexporter.testing.Daemon;
import io.hudiexporter.testing.Eventually;
import io.hudiexporter.testing.Http;
import io.hudiexporter.testing.MadeUpArchive;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A seeded writer commits and a seeded receiver fails, while the packaged jar is killed again and again. For another
 * run, set {@code -Dkill.seed}, {@code -Dkill.tables} and {@code -Dkill.rounds}.
 */
class WebhookKillIT {
    private static final int SEED = Integer.getInteger("kill.seed", 7);
    private static final int TABLES = Integer.getInteger("kill.tables", 9);
    private static final int ROUNDS = Integer.getInteger("kill.rounds", 3);
    private static final List<Answer> FAILURES =
            List.of(Answer.of(500), Answer.of(503), Answer.of(429), Answer.of(401), Answer.HANG_UP);

    @TempDir
    Path folder;

    private final Random writes = new Random(SEED);
    private final Random answers = new Random(SEED + 1);
    private final AtomicInteger failures = new AtomicInteger();
    private final List<CommittingTable> tables = new ArrayList<>();
    private final List<MadeUpArchive> archives = new ArrayList<>();

    @Test
    void noEventIsLostAndEachTableKeepsItsOrder() throws Exception {
        for (int i = 0; i < TABLES; i++) {
            tables.add(new CommittingTable(folder, "t" + i, i % 2 == 0 ? 9 : 6));
            archives.add(new MadeUpArchive(tables.get(i).files));
            tables.get(i).commit();
        }
        ExporterFolder exporters = new ExporterFolder(folder);
        try (WebhookReceiver receiver = new WebhookReceiver(folder)) {
            exporters.configure(ExporterFolder.OFTEN + "webhooks:\n" + receiver.entry("jobs", "kinds: [ingestion]"));
            for (int round = 0; round < ROUNDS; round++) {
                try (Daemon exporter = exporters.startPackaged(Map.of(), "info")) {
                    if (round == 0) {
                        deliverOneOfEachTable(exporter, receiver);
                    }
                    killDuringADelivery(exporter, receiver);
                }
                write(TABLES);
            }

            receiver.answer(event -> failAtRandom());
            try (Daemon exporter = exporters.startPackaged(Map.of(), "info")) {
                Http http = exporter.http();
                Eventually.holds(() -> {
                    tables.forEach(table -> assertThat(receiver.accepted(table)).containsAll(due(table)));
                    assertThat(http.scrape().value("hudi_exporter_webhook_waiting_events"))
                            .isZero();
                });
            }
            for (CommittingTable table : tables) {
                assertThat(receiver.accepted(table).stream().distinct())
                        .as(table.id)
                        .containsExactlyElementsOf(due(table));
                assertThat(receiver.tried(table).stream().distinct())
                        .as(table.id)
                        .containsExactlyElementsOf(due(table));
            }
            int events = tables.stream().mapToInt(table -> due(table).size()).sum();
            assertThat(receiver.requests().stream()
                            .map(request -> request.event().get("id"))
                            .distinct())
                    .as("a repeat keeps its id")
                    .hasSize(events);
            assertThat(failures).hasPositiveValue();
            System.out.printf(
                    "%d kills, %d failures: %d events in %d requests%n",
                    ROUNDS, failures.get(), events, receiver.requests().size());
        }
    }

    /** After this, the journal knows every table. */
    private void deliverOneOfEachTable(Daemon exporter, WebhookReceiver receiver) throws IOException {
        exporter.http();
        for (CommittingTable table : tables) {
            table.commit();
        }
        Eventually.holds(() ->
                assertThat(tables).noneMatch(table -> receiver.accepted(table).isEmpty()));
    }

    /** The receiver answers some requests and holds the rest, which it then fails. */
    private void killDuringADelivery(Daemon exporter, WebhookReceiver receiver) throws IOException {
        AtomicInteger toAnswer = new AtomicInteger(TABLES + writes.nextInt(TABLES));
        CountDownLatch killed = new CountDownLatch(1);
        receiver.answer(event -> {
            if (toAnswer.decrementAndGet() >= 0) {
                return failAtRandom();
            }
            killed.await();
            return Answer.HANG_UP;
        });
        write(2 * TABLES);
        Eventually.holds(() -> assertThat(toAnswer).hasNegativeValue());
        // These are in storage, and some perhaps in memory, but not yet in the journal.
        write(1 + writes.nextInt(TABLES));
        exporter.kill();
        assertThat(exporter.terminate()).as("the exit code of SIGKILL").isEqualTo(137);
        killed.countDown();
    }

    private Answer failAtRandom() {
        if (answers.nextInt(16) > 0) {
            return Answer.OK;
        }
        return FAILURES.get(failures.getAndIncrement() % FAILURES.size());
    }

    /** Some writes overlap and complete in reverse. Archival is early, so that some are archived unseen. */
    private void write(int times) throws IOException {
        for (int i = 0; i < times; i++) {
            int index = writes.nextInt(TABLES);
            CommittingTable table = tables.get(index);
            String instant = table.begin();
            if (writes.nextInt(4) == 0) {
                table.commit();
            }
            table.complete(instant, Contents.upsert(1));
            archives.get(index).keep(3, 5, table.changedAt());
        }
    }

    /** The first commit is from before the webhook. */
    private static List<String> due(CommittingTable table) {
        return table.commits().stream().skip(1).toList();
    }
}
