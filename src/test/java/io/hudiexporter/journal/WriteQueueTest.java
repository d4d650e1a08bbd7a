package io.hudiexporter.journal;

import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.journal.sql.JournalFormat;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.event.EventKind;
import io.hudiexporter.testing.Eventually;
import io.hudiexporter.testing.MadeUpEvents;
import io.hudiexporter.testing.MadeUpTable;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The time limit ends a test in which a poll waits though it should not. */
@Timeout(value = 2, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WriteQueueTest {
    private static final Duration NO_TIMEOUT = Duration.ofDays(1);
    private static final int MANY = WriteQueue.EVENTS_THAT_SLOW_POLLS + 1;

    private final JournalThread thread =
            new JournalThread(new Database(JournalFormat.CURRENT, Clock.systemUTC()), NO_TIMEOUT);

    @AfterEach
    void stop() {
        thread.close();
    }

    @Test
    void aPollThatIsFarAheadOfTheDiskWaitsUntilItCatchesUp() throws Exception {
        CompletableFuture<Void> begun = new CompletableFuture<>();
        CompletableFuture<Void> done = new CompletableFuture<>();
        WriteQueue queue = new WriteQueue(
                thread,
                batch -> {
                    begun.complete(null);
                    done.join();
                },
                NO_TIMEOUT);
        poll(queue, "first", 1);
        begun.join();
        poll(queue, "few", 100);

        Thread ahead = new Thread(() -> poll(queue, "many", MANY));
        ahead.start();
        Eventually.holds(() -> assertThat(ahead.getState()).isEqualTo(Thread.State.TIMED_WAITING));
        done.complete(null);
        ahead.join();
        assertThat(queue.dropped(new Location("/many"))).isEmpty();
    }

    @Test
    void noPollWaitsForAFullDisk() throws Exception {
        WriteQueue queue = new WriteQueue(
                thread,
                batch -> {
                    throw JournalException.of("full", null);
                },
                NO_TIMEOUT);
        poll(queue, "first", 1);
        thread.call(Executors.callable(queue::writeAllDue));
        CompletableFuture<Void> released = new CompletableFuture<>();
        thread.execute(released::join);

        poll(queue, "many", MANY);
        assertThat(queue.unwritten(new Location("/many")).get(0).events()).hasSize(MANY);
        released.complete(null);
    }

    private static void poll(WriteQueue queue, String name, int events) {
        Location table = new Location("/" + name);
        queue.add(
                new TableUpdate(table, MadeUpEvents.NO_MEMORY, MadeUpEvents.series(EventKind.INGESTION, events), null),
                MadeUpTable.START);
        queue.requestWrite(table, name, MadeUpTable.START);
    }
}
