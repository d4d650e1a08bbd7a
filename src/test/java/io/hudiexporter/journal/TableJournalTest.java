package io.hudiexporter.journal;

import static io.hudiexporter.testing.MadeUpTable.START;
import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.Page;
import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.event.EventKind;
import io.hudiexporter.model.event.EventQuery;
import io.hudiexporter.model.event.TableEvent;
import io.hudiexporter.model.state.ObservedFacts;
import io.hudiexporter.model.state.Table;
import io.hudiexporter.model.state.TableState;
import io.hudiexporter.model.timeline.TimeRange;
import io.hudiexporter.query.EventFinder;
import io.hudiexporter.settings.GrafanaSettings;
import io.hudiexporter.settings.TableSettings;
import io.hudiexporter.testing.Eventually;
import io.hudiexporter.testing.MadeUpEvents;
import io.hudiexporter.testing.MadeUpStates;
import io.hudiexporter.testing.TestClock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.LoggerFactory;

/** The time limit ends a test in which a call waits for a hung disk. */
@Timeout(value = 2, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class TableJournalTest {
    private static final Location TABLE = new Location("/lake/t");
    private static final Location OTHER = new Location("/lake/other");
    private static final Table WATCHED = new Table("lake.t", "lake", TABLE, TableSettings.NONE);
    private static final Duration NO_TIMEOUT = Duration.ofDays(1);

    @TempDir
    Path folder;

    private final TestClock clock = new TestClock(START);
    private final Logger logger = (Logger) LoggerFactory.getLogger(Journal.class.getPackageName());
    private final ListAppender<ILoggingEvent> log = new ListAppender<>();
    private JournalRoom room;
    private TableJournal entry;

    @BeforeEach
    void start() throws JournalException {
        log.start();
        logger.addAppender(log);
        restart(NO_TIMEOUT);
    }

    @AfterEach
    void stop() {
        room.journal.close();
        logger.detachAppender(log);
    }

    @Test
    void eventsWaitOutAFullDiskAndRoutineOnesGiveWayFirst() throws Exception {
        Event old = MadeUpEvents.at(EventKind.SCHEMA_CHANGE, START.minus(Duration.ofDays(1)));
        room.setFull(true);
        for (List<Event> events : List.of(List.of(old), MadeUpEvents.series(EventKind.INGESTION, 300))) {
            entry.add(MadeUpEvents.NO_MEMORY, events, false, START);
            entry.write("lake.t", START.plusSeconds(60));
            room.journal.flush();
        }
        assertThat(entry.recall()).isEmpty();

        room.setFull(false);
        entry.write("lake.t", START.plusSeconds(120));
        restart(NO_TIMEOUT);
        assertThat(events()).hasSize(200).first().isEqualTo(old);
        assertThat(room.journal.completeFrom(TABLE)).contains(START.plusSeconds(60));
    }

    @Test
    void anEventIsFoundOnceFromTheMomentItIsAdded() throws Exception {
        List<Event> all = MadeUpEvents.series(EventKind.INGESTION, 200);
        for (int i = 0; i < all.size(); i++) {
            entry.add(MadeUpEvents.NO_MEMORY, all.subList(Math.max(0, i - 1), i + 1), false, START);
            assertThat(events()).isEqualTo(all.subList(0, i + 1));
            entry.write("lake.t", START);
            assertThat(events()).isEqualTo(all.subList(0, i + 1));
        }
    }

    @Test
    void aResetThatIsSeenAgainKeepsItsFirstTime() throws Exception {
        Event first = MadeUpEvents.at(EventKind.RESET, START);
        Event again = new Event(
                first.kind(), first.instant(), null, START.plusSeconds(60), null, "Again", "", null, null, null);
        poll(List.of(first));
        room.journal.flush();

        entry.add(MadeUpEvents.NO_MEMORY, List.of(again), false, START);
        assertThat(events()).containsExactly(first);
        entry.write("lake.t", START);
        room.journal.flush();
        assertThat(events()).containsExactly(first);
    }

    @Test
    void whileTheDiskIsFullAnAnswerHasTheWaitingEventsAndAdmitsTheDroppedOnes() throws Exception {
        room.setFull(true);
        poll(MadeUpEvents.series(EventKind.COMPACTION, 3));
        room.journal.flush();
        assertThat(room.journal.isUp()).isFalse();
        assertThat(answers(MadeUpEvents.EVERYTHING)).allSatisfy(page -> {
            assertThat(page.items()).hasSize(3);
            assertThat(page.truncated()).isFalse();
        });

        poll(MadeUpEvents.series(EventKind.INGESTION, 300));
        room.journal.flush();
        assertThat(answers(MadeUpEvents.EVERYTHING)).allSatisfy(page -> {
            assertThat(page.items()).hasSize(200);
            assertThat(page.truncated()).isTrue();
            assertThat(page.notes()).singleElement().asString().contains("ingestion events of lake.t", "dropped");
        });
        assertThat(answers(new EventQuery(Set.of(EventKind.COMPACTION), null, TimeRange.ALL, 10)))
                .noneMatch(Page::truncated);
        TimeRange lastHour = new TimeRange(START.minusSeconds(3600), null);
        assertThat(finder().ofAll(new EventQuery(Set.of(EventKind.INGESTION), null, lastHour, 100))
                        .truncated())
                .isFalse();
    }

    @Test
    @SuppressWarnings("try")
    void aHungDiskDelaysNoPollAndCostsNoStateAndNoEvent() throws Exception {
        poll(List.of());
        restart(NO_TIMEOUT);
        List<Event> many = MadeUpEvents.series(EventKind.INGESTION, 500);

        try (AutoCloseable hung = room.hang()) {
            TableJournal other = new TableJournal(room.journal, OTHER);
            assertThat(other.recall()).isEmpty();
            other.add(MadeUpEvents.NO_MEMORY, List.of(), true, START);
            other.write("lake.other", START);
            assertThat(entry.recall()).contains(MadeUpEvents.NO_MEMORY);
            many.forEach(event -> poll(List.of(event)));
        }

        restart(NO_TIMEOUT);
        assertThat(events()).isEqualTo(many);
    }

    @Test
    @SuppressWarnings("try")
    void aHungDiskShowsInTheMetricTheLogAndTheAnswers() throws Exception {
        restart(Duration.ofMillis(200));
        List<Event> waiting = MadeUpEvents.series(EventKind.COMPACTION, 2);

        try (AutoCloseable hung = room.hang()) {
            poll(waiting);
            Eventually.holds(() -> assertThat(room.journal.isUp()).isFalse());
            assertThat(logged()).containsOnlyOnce("does not answer");
            assertThat(answers(MadeUpEvents.EVERYTHING)).allSatisfy(page -> {
                assertThat(page.items()).extracting(TableEvent::event).isEqualTo(waiting);
                assertThat(page.truncated()).isTrue();
                assertThat(page.notes()).singleElement().asString().contains("has not answered");
            });
        }

        Eventually.holds(() -> assertThat(room.journal.isUp()).isTrue());
    }

    @Test
    @SuppressWarnings("try")
    void theEventsThatWaitForAHungDiskAreBounded() throws Exception {
        try (AutoCloseable hung = room.hang()) {
            entry.add(
                    MadeUpEvents.NO_MEMORY,
                    MadeUpEvents.series(EventKind.INGESTION, WriteQueue.MAX_EVENTS),
                    false,
                    START);
            poll(List.of(MadeUpEvents.at(EventKind.ROLLBACK, START)));
        }

        Page<TableEvent> page = finder().ofAll(MadeUpEvents.EVERYTHING);
        assertThat(page.items()).hasSize(200).anyMatch(each -> each.event().kind() == EventKind.ROLLBACK);
        assertThat(page.truncated()).isTrue();
        assertThat(logged()).contains("dropped", TABLE.text());
    }

    @Test
    @SuppressWarnings("try")
    void closingLeavesNoThreadAndGivesUpOnAHungDisk() throws Exception {
        Set<Thread> others = journalThreads();
        poll(List.of());
        restart(NO_TIMEOUT);
        assertThat(journalThreads()).isSubsetOf(others);

        try (AutoCloseable hung = room.hang()) {
            poll(MadeUpEvents.series(EventKind.CLEAN, 1));
            room.journal.close();
            assertThat(logged()).contains("stopping before the journal is written");
        }
        Eventually.holds(() -> assertThat(journalThreads()).isSubsetOf(others));
        restart(NO_TIMEOUT);
        assertThat(events()).hasSize(1);
    }

    @Test
    void aCrashLosesAStateTogetherWithItsEvents(@TempDir Path copy) throws Exception {
        List<Event> events = MadeUpEvents.series(EventKind.COMPACTION, 2);
        poll(events.subList(0, 1));
        room.journal.flush();
        ObservedFacts later = new ObservedFacts(START, true, null, null, null, Map.of());
        TableState before = MadeUpEvents.NO_MEMORY;
        entry.add(
                new TableState(null, List.of(), before.newestTime(), before.history(), later),
                events.subList(1, 2),
                false,
                START);
        room.journal.outbox().fill(GrafanaSettings.OFF, START.minusSeconds(3600));
        assertThat(room.journal.outbox().waiting())
                .as("only what is stored is posted")
                .isOne();

        for (String name : List.of("journal.db", "journal.db-wal")) {
            Files.copy(folder.resolve(name), copy.resolve(name));
        }
        folder = copy;
        restart(NO_TIMEOUT);
        assertThat(entry.recall()).contains(before);
        assertThat(events()).isEqualTo(events.subList(0, 1));
        room.journal.close();
    }

    @Test
    void anUndecodableStateCostsOnlyThatState() throws Exception {
        poll(MadeUpEvents.series(EventKind.CLEAN, 2));
        room.journal.flush();
        JournalRoom.record(room.journal, OTHER, "lake.other", MadeUpEvents.NO_MEMORY, List.of(), null);
        room.execute("UPDATE states SET body = 'garbage' WHERE owner = 1");
        assertThat(entry.recall()).isEmpty();
        restart(NO_TIMEOUT);

        assertThat(entry.recall()).isEmpty();
        assertThat(logged()).contains("cannot be decoded", TABLE.text());
        assertThat(new TableJournal(room.journal, OTHER).recall()).isPresent();
        assertThat(events()).hasSize(2);
        assertThat(folder.resolve("journal.db.corrupt")).doesNotExist();
        poll(List.of());
        room.journal.flush();
        assertThat(entry.recall()).isPresent();
    }

    @Test
    void anUndecodableEventCostsOnlyThatEvent() throws Exception {
        List<Event> events = MadeUpEvents.series(EventKind.COMPACTION, 3);
        poll(events);
        room.journal.flush();
        room.execute("UPDATE events SET body = x'' WHERE id = 3");

        assertThat(answers(MadeUpEvents.EVERYTHING)).allSatisfy(page -> {
            assertThat(page.items()).extracting(TableEvent::event).isEqualTo(events.subList(0, 2));
            assertThat(page.truncated()).isTrue();
            assertThat(page.notes()).singleElement().asString().contains("compaction events of lake.t", "damaged");
        });
        Outbox outbox = room.journal.outbox();
        outbox.fill(GrafanaSettings.OFF, START.minusSeconds(3600));
        assertThat(outbox.due(START))
                .extracting(due -> due.event().event())
                .containsExactly(events.get(1), events.get(0));
        assertThat(outbox.dropped()).isOne();
        assertThat(outbox.waiting()).isEqualTo(2);

        assertThat(logged()).containsOnlyOnce("cannot be decoded").contains("table=\"lake.t\"", "row=\"3\"");
        assertThat(entry.recall()).isPresent();
        assertThat(room.journal.isUp()).isTrue();
        assertThat(folder.resolve("journal.db.corrupt")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "kind = 'junk'",
                "kind = 99",
                "kind = 1",
                "kind = kind || 'x'",
                "time_ms = 'junk'",
                "time_ms = 9e18",
                "end_ms = -1",
                "recorded_ms = 0",
                "checksum = 'junk'"
            })
    void aDamagedColumnIsRestoredFromItsEvent(String damage) throws Exception {
        List<Event> events = MadeUpEvents.series(EventKind.COMPACTION, 3);
        poll(events);
        room.journal.flush();
        EventQuery lastHour =
                new EventQuery(Set.of(EventKind.COMPACTION), null, new TimeRange(START.minusSeconds(3600), START), 10);

        room.execute("UPDATE events SET " + damage + " WHERE id = 1");
        room.journal.prune(List.of(TABLE));
        room.execute("UPDATE events SET " + damage + " WHERE id = 2");
        restart(NO_TIMEOUT);
        restart(NO_TIMEOUT);

        Page<TableEvent> page = finder().ofAll(lastHour);
        assertThat(page.items()).extracting(TableEvent::event).isEqualTo(events);
        assertThat(page.truncated()).isFalse();
        assertThat(logged().lines()).hasSize(2).allMatch(line -> line.contains("repaired"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"kind = 'junk', body = 'junk'", "owner = 99", "owner = 'junk'"})
    void aRowThatCannotBeRepairedIsAdmittedAndHoldsUpNoAnnotation(String damage) throws Exception {
        List<Event> events = MadeUpEvents.series(EventKind.COMPACTION, 3);
        poll(events);
        room.journal.flush();
        room.journal.outbox().fill(GrafanaSettings.OFF, START.minusSeconds(3600));
        room.execute("UPDATE events SET " + damage + " WHERE id = 3");
        room.execute("UPDATE outbox SET not_before_ms = 'junk'");
        restart(NO_TIMEOUT);

        assertThat(answers(MadeUpEvents.EVERYTHING)).allSatisfy(page -> {
            assertThat(page.items()).extracting(TableEvent::event).isEqualTo(events.subList(0, 2));
            assertThat(page.notes()).singleElement().asString().contains("damaged");
        });
        assertThat(logged()).containsOnlyOnce("cannot be decoded").contains("row=\"3\"");
        Outbox outbox = room.journal.outbox();
        outbox.fill(GrafanaSettings.OFF, START.minusSeconds(3600));
        assertThat(outbox.due(START)).hasSize(2);
        assertThat(outbox.dropped()).isOne();
    }

    @Test
    void aDamagedStartOfATablesEventsClaimsNoneOfThePast() throws Exception {
        poll(List.of());
        room.journal.flush();
        room.execute("UPDATE tables SET complete_from_ms = 'junk'");
        clock.advance(Duration.ofHours(1));
        restart(NO_TIMEOUT);

        assertThat(room.journal.completeFrom(TABLE)).contains(clock.instant());
    }

    @Test
    void aStateThatIsRecalledIsNotWrittenAgainButANewIdIs() throws Exception {
        entry.add(MadeUpStates.withCommits(0, 5), MadeUpEvents.series(EventKind.COMPACTION, 1), true, START);
        entry.write("lake.t", START);
        restart(NO_TIMEOUT);
        entry.recall();

        entry.add(MadeUpStates.withCommits(0, 5), List.of(), false, START);
        assertThat(room.journal.queue().unwritten(TABLE)).isEmpty();
        entry.write("lake.t", START);
        assertThat(room.changes()).isZero();

        entry.write("renamed.t", START);
        assertThat(room.changes()).isOne();
        room.journal.outbox().fill(GrafanaSettings.OFF, START);
        assertThat(room.journal.outbox().due(START))
                .extracting(due -> due.event().table())
                .containsExactly("renamed.t");
    }

    @Test
    void aTableThatComesBackGetsTheStateThatStillWaits() {
        entry.add(MadeUpStates.withCommits(0, 5), List.of(), true, START);
        entry.write("lake.t", START);

        assertThat(new TableJournal(room.journal, TABLE).recall()).contains(MadeUpStates.withCommits(0, 5));
    }

    @Test
    void statesBeyondThoseLoadedAtTheStartAreReadFromTheDisk() throws Exception {
        TableState state = MadeUpStates.withCommits(0, 10_000);
        List<Location> tables = IntStream.range(0, 12)
                .mapToObj(i -> new Location("/lake/t" + i))
                .toList();
        for (Location table : tables) {
            JournalRoom.record(room.journal, table, table.name(), state, List.of(), null);
        }
        restart(NO_TIMEOUT);
        room.execute("DELETE FROM states WHERE owner IN (1, 11)");

        assertThat(new TableJournal(room.journal, tables.get(0)).recall()).contains(state);
        assertThat(new TableJournal(room.journal, tables.get(10)).recall()).isEmpty();
        assertThat(new TableJournal(room.journal, tables.get(11)).recall()).contains(state);
    }

    @Test
    void theEventsOfManyTablesAreBoundedThoughEachHasFew() throws Exception {
        List<Event> few = MadeUpEvents.series(EventKind.INGESTION, 150);
        List<Location> tables = IntStream.range(0, 2_000)
                .mapToObj(i -> new Location("/lake/t" + i))
                .toList();
        for (int round = 0; round < 2; round++) {
            tables.forEach(
                    table -> new TableJournal(room.journal, table).add(MadeUpEvents.NO_MEMORY, few, false, START));
        }

        assertThat(tables.stream()
                        .flatMap(table -> room.journal.queue().unwritten(table).stream())
                        .mapToInt(update -> update.events().size())
                        .sum())
                .isBetween(WriteQueue.MAX_EVENTS / 2, WriteQueue.MAX_EVENTS + few.size());
    }

    private void restart(Duration timeout) throws JournalException {
        if (room != null) {
            room.journal.close();
        }
        room = new JournalRoom(clock, new StateFolder(folder, true), timeout);
        entry = new TableJournal(room.journal, TABLE);
    }

    private void poll(List<Event> events) {
        entry.add(MadeUpEvents.NO_MEMORY, events, true, START);
        entry.write("lake.t", START);
    }

    private EventFinder finder() {
        return new EventFinder(room.journal, () -> List.of(WATCHED));
    }

    /** As the API answers without a table, and with one. */
    private List<Page<TableEvent>> answers(EventQuery query) throws JournalException {
        return List.of(
                finder().ofAll(query), finder().fromJournal(WATCHED, query).orElseThrow());
    }

    private List<Event> events() throws JournalException {
        return finder().ofAll(MadeUpEvents.EVERYTHING).items().stream()
                .map(TableEvent::event)
                .toList();
    }

    private String logged() {
        synchronized (log) {
            return log.list.stream()
                    .map(line -> line.getMessage() + " " + line.getKeyValuePairs())
                    .collect(Collectors.joining("\n"));
        }
    }

    private static Set<Thread> journalThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().equals("journal"))
                .collect(Collectors.toSet());
    }
}
