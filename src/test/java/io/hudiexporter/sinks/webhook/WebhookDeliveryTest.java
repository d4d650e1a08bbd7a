package io.hudiexporter.sinks.webhook;

import static io.hudiexporter.testing.MadeUpTable.START;
import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.journal.Journal;
import io.hudiexporter.journal.JournalException;
import io.hudiexporter.journal.JournalRoom;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.event.EventKind;
import io.hudiexporter.model.event.WebhookStatus;
import io.hudiexporter.model.event.WebhookStatus.Result;
import io.hudiexporter.settings.Glob;
import io.hudiexporter.settings.WebhookSettings;
import io.hudiexporter.sinks.webhook.WebhookClient.Outcome;
import io.hudiexporter.testing.MadeUpEvents;
import io.hudiexporter.testing.TestClock;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class WebhookDeliveryTest {
    private static final WebhookSettings HOOK = hook(EnumSet.of(EventKind.INGESTION), "lake.*");
    private static final Outcome TAKEN = new Outcome(Result.DELIVERED, "", Duration.ZERO);
    private static final Outcome FAILED = new Outcome(Result.FAILED, "", Duration.ZERO);

    private final TestClock clock = new TestClock(START);

    /** Each attempt, as the table's name and the event's second. */
    private final List<String> sent = new ArrayList<>();

    private Function<String, Outcome> receiver = event -> TAKEN;
    private Journal journal;
    private WebhookDelivery delivery;

    @BeforeEach
    void start() throws JournalException {
        journal = new JournalRoom(clock).journal;
        record("a", -1);
        journal.feed().keepCursors(Set.of("hook"), clock.instant());
        restart(1_000_000);
    }

    @AfterEach
    void stop() {
        journal.close();
    }

    @Test
    void onlyNewEventsOfItsKindsAndTablesAreSentOnce() throws Exception {
        record("a", 1, 2);
        write("other.a", List.of(MadeUpEvents.at(EventKind.INGESTION, START)));
        write("lake.a", List.of(MadeUpEvents.at(EventKind.CLEAN, START)));
        record("a", 2, 3);

        run();
        restart(1_000_000);
        run();

        assertThat(sent).containsExactly("a1", "a2", "a3");
        assertThat(delivery.status().waiting()).isZero();
    }

    @Test
    void aDaysOutageAndARestartLoseNothingAndKeepEachTablesOrder() throws Exception {
        receiver = event -> FAILED;
        for (int minute = 0; minute < 1440; minute++) {
            record("a", minute);
            record("b", minute);
            run();
            clock.advance(Duration.ofMinutes(1));
        }
        assertThat(sent.size()).as("attempts").isLessThanOrEqualTo(1441);
        assertThat(delivery.status())
                .extracting(WebhookStatus::waiting, WebhookStatus::oldestRecordedAt)
                .containsExactly(2880L, START);

        sent.clear();
        receiver = event -> TAKEN;
        restart(1_000_000);
        run();

        for (String table : List.of("a", "b")) {
            assertThat(sent)
                    .filteredOn(event -> event.startsWith(table))
                    .isEqualTo(IntStream.range(0, 1440).mapToObj(i -> table + i).toList());
        }
        assertThat(delivery.status())
                .extracting(WebhookStatus::waiting, WebhookStatus::oldestRecordedAt)
                .containsExactly(0L, null);
    }

    @Test
    void anEventThatAlwaysFailsHoldsUpOnlyItsTableAndARejectedOneNothing() throws Exception {
        receiver = event -> event.equals("a1")
                ? FAILED
                : event.equals("b1") ? new Outcome(Result.REJECTED, "", Duration.ZERO) : TAKEN;
        record("a", 1, 2);
        record("b", 1, 2);

        run();
        clock.advance(Duration.ofSeconds(1));
        run();
        record("b", 3);
        run();

        assertThat(sent).containsExactly("a1", "b1", "b2", "a1", "b3");
        assertThat(delivery.status().results())
                .isEqualTo(Map.of(Result.DELIVERED, 2L, Result.FAILED, 2L, Result.REJECTED, 1L, Result.DROPPED, 0L));
    }

    @Test
    void retryAfterPausesEveryTable() throws Exception {
        receiver = event -> new Outcome(Result.FAILED, "", Duration.ofMinutes(5));
        record("a", 1);
        run();
        receiver = event -> TAKEN;
        record("b", 1);

        clock.advance(Duration.ofSeconds(299));
        run();
        assertThat(sent).containsExactly("a1");
        clock.advance(Duration.ofSeconds(1));
        run();

        assertThat(sent).containsExactly("a1", "b1", "a1");
    }

    @Test
    void whatHasWaitedTooLongOrTooFarBackIsDroppedAndCounted() throws Exception {
        restart(3);
        receiver = event -> FAILED;
        record("a", 1, 2, 3, 4, 5, 6);
        run();
        assertThat(delivery.status().results()).containsEntry(Result.DROPPED, 2L);

        clock.advance(WebhookDelivery.LONGEST_WAIT.plusSeconds(1));
        run();

        assertThat(delivery.status().results()).containsEntry(Result.DROPPED, 6L);
        assertThat(delivery.status().waiting()).isZero();
    }

    private void restart(long maxRowsBehind) {
        delivery = new WebhookDelivery(
                HOOK,
                journal.feed(),
                (webhook, event) -> {
                    String name = event.table().substring("lake.".length())
                            + Duration.between(START, event.event().time()).toSeconds();
                    sent.add(name);
                    return CompletableFuture.completedFuture(receiver.apply(name));
                },
                maxRowsBehind,
                clock);
    }

    private void run() throws Exception {
        boolean more = true;
        while (more) {
            more = delivery.step(HOOK);
        }
    }

    private void record(String table, int... seconds) throws JournalException {
        write(
                "lake." + table,
                IntStream.of(seconds)
                        .mapToObj(second -> MadeUpEvents.at(EventKind.INGESTION, START.plusSeconds(second)))
                        .toList());
    }

    private void write(String id, List<Event> events) throws JournalException {
        JournalRoom.record(journal, new Location("/" + id), id, MadeUpEvents.NO_MEMORY, events, null);
    }

    private static WebhookSettings hook(Set<EventKind> kinds, String match) {
        return new WebhookSettings("hook", URI.create("http://127.0.0.1:1"), null, Map.of(), kinds, new Glob(match));
    }
}
