package io.hudiexporter.journal;

import static io.hudiexporter.testing.MadeUpTable.START;
import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.journal.EventFeed.Cursor;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.event.EventKind;
import io.hudiexporter.testing.MadeUpEvents;
import io.hudiexporter.testing.TestClock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class EventFeedTest {
    private static final Location TABLE = new Location("/lake/t");
    private static final Set<EventKind> INGESTION = Set.of(EventKind.INGESTION);

    private final TestClock clock = new TestClock(START);
    private Journal journal;

    @BeforeEach
    void open() throws JournalException {
        journal = new JournalRoom(clock).journal;
    }

    @AfterEach
    void close() {
        journal.close();
    }

    @Test
    void itHasNothingFromBeforeTheTableOrTheSinkWasFirstSeen() throws Exception {
        Cursor start = journal.feed().newest();
        TableJournal first = new TableJournal(journal, TABLE);
        poll(first, 1);
        poll(first, 3, 2);
        TableJournal afterARestart = new TableJournal(journal, TABLE);
        afterARestart.recall();
        poll(afterARestart, 4, 6);
        // A live commit counts even if a wrong clock dates it early.
        poll(afterARestart, 0);

        assertThat(secondsAfter(start, START)).containsExactly(2L, 3L, 4L, 6L, 0L);
        assertThat(secondsAfter(start, START.plusSeconds(5))).containsExactly(2L, 3L, 6L, 0L);
    }

    @Test
    void pruningSparesWhatASinkAwaitsAndACursorBehindItIsNotCovered() throws Exception {
        EventFeed feed = journal.feed();
        Cursor start = feed.newest();
        feed.keepCursors(Set.of("hook"), START);
        JournalRoom.record(
                journal, TABLE, "lake.t", MadeUpEvents.NO_MEMORY, MadeUpEvents.series(EventKind.INGESTION, 10), null);
        Retention two = new Retention(Duration.ofDays(90), 2);

        journal.prune(List.of(TABLE), two);
        assertThat(secondsAfter(start, START)).hasSize(10);
        assertThat(feed.covers(start, INGESTION)).isTrue();

        Cursor fourth = new Cursor(start.feed(), 4);
        feed.store("hook", fourth);
        journal.prune(List.of(TABLE), two);
        assertThat(secondsAfter(start, START)).hasSize(6);
        assertThat(feed.covers(start, INGESTION)).isFalse();
        assertThat(feed.covers(start, Set.of(EventKind.CLEAN))).isTrue();
        assertThat(feed.covers(fourth, INGESTION)).isTrue();
        assertThat(feed.covers(new Cursor("ab", 4), INGESTION)).isFalse();
        assertThat(feed.covers(new Cursor(start.feed(), 11), INGESTION)).isFalse();

        feed.keepCursors(Set.of(), START);
        journal.prune(List.of(TABLE), two);
        assertThat(secondsAfter(start, START)).hasSize(2);
    }

    private void poll(TableJournal table, int... seconds) throws JournalException {
        table.add(
                MadeUpEvents.NO_MEMORY,
                IntStream.of(seconds)
                        .mapToObj(second -> MadeUpEvents.at(EventKind.INGESTION, START.plusSeconds(second)))
                        .toList(),
                false,
                START);
        table.write("lake.t", START);
        journal.flush();
    }

    private List<Long> secondsAfter(Cursor cursor, Instant since) throws JournalException {
        return journal.feed().read(cursor, new EventFeed.Filter((table, kind) -> true, since)).items().stream()
                .map(item -> Duration.between(START, item.event().time()).toSeconds())
                .toList();
    }
}
