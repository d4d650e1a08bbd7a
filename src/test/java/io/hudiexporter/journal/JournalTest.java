package io.hudiexporter.journal;

import static io.hudiexporter.testing.MadeUpTable.START;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hudiexporter.journal.sql.JournalFormat;
import io.hudiexporter.journal.sql.Sql;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.event.EventKind;
import io.hudiexporter.model.event.TableEvent;
import io.hudiexporter.model.state.TableState;
import io.hudiexporter.settings.GrafanaSettings;
import io.hudiexporter.testing.MadeUpEvents;
import io.hudiexporter.testing.MadeUpStates;
import io.hudiexporter.testing.TestClock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JournalTest {
    private static final Location TABLE = new Location("/lake/t");
    private static final Map<Location, String> IDS = Map.of(TABLE, "lake.t");

    @TempDir
    Path folder;

    private final TestClock clock = new TestClock(START);
    private final List<Journal> opened = new ArrayList<>();
    private Database database;

    @AfterEach
    void closeAll() {
        opened.forEach(Journal::close);
    }

    @Test
    void eventsAreKeptByPathAndOnlyOnce() throws Exception {
        List<Event> events = MadeUpEvents.series(EventKind.COMPACTION, 3);
        try (Journal journal = open()) {
            record(journal, events);
            record(journal, events);
            JournalRoom.record(
                    journal,
                    new Location("/other/t"),
                    "lake.t",
                    MadeUpEvents.NO_MEMORY,
                    MadeUpEvents.series(EventKind.CLEAN, 1),
                    null);
        }

        assertThat(open().events(MadeUpEvents.EVERYTHING, Map.of(TABLE, "renamed.t"))
                        .events())
                .isEqualTo(events.stream()
                        .map(event -> new TableEvent("renamed.t", event))
                        .toList());
    }

    @Test
    void aSecondProcessIsRefusedUnlessTheFolderWasNotItsChoice() throws Exception {
        Journal first = open();
        record(first, MadeUpEvents.series(EventKind.CLEAN, 1));

        assertThatThrownBy(this::open).hasMessageContainingAll(folder.toString(), "another exporter", "--state.dir");
        Journal inMemory = open(JournalFormat.CURRENT, new StateFolder(folder, false));
        assertThat(events(inMemory)).isEmpty();
        assertThat(events(first)).hasSize(1);
    }

    @Test
    void aFolderThatCannotBeMadeIsRefusedUnlessItWasNotChosen() throws Exception {
        Path file = Files.writeString(folder.resolve("file"), "");

        assertThatThrownBy(() -> open(JournalFormat.CURRENT, new StateFolder(file, true)))
                .hasMessageContaining("is not a folder");
        Journal inMemory = open(JournalFormat.CURRENT, new StateFolder(file.resolve("below"), false));
        record(inMemory, MadeUpEvents.series(EventKind.CLEAN, 1));
        assertThat(events(inMemory)).hasSize(1);
    }

    @Test
    void anyFolderNameWillDo() throws Exception {
        StateFolder odd = new StateFolder(folder.resolve("a b?mode=ro#%20'"), true);
        try (Journal journal = open(JournalFormat.CURRENT, odd)) {
            record(journal, MadeUpEvents.series(EventKind.CLEAN, 1));
        }

        assertThat(odd.path().resolve(JournalFile.NAME)).isNotEmptyFile();
        assertThat(events(open(JournalFormat.CURRENT, odd))).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"text", "cut short", "pages overwritten", "another program's"})
    void aCorruptFileIsSetAsideAsItIs(String damage) throws Exception {
        try (Journal journal = open()) {
            record(journal, MadeUpEvents.series(EventKind.CLEAN, 500));
        }
        byte[] bytes = Files.readAllBytes(file());
        switch (damage) {
            case "text" -> bytes = "not a database".repeat(20).getBytes(UTF_8);
            case "cut short" -> bytes = Arrays.copyOf(bytes, bytes.length / 2);
            case "pages overwritten" -> Arrays.fill(bytes, bytes.length / 2, bytes.length / 2 + 9_000, (byte) 7);
            default -> bytes[70]++;
        }
        Files.write(file(), bytes);

        Journal journal = open();
        assertThat(folder.resolve("journal.db.corrupt")).hasBinaryContent(bytes);
        record(journal, MadeUpEvents.series(EventKind.CLEAN, 1));
        assertThat(events(journal)).hasSize(1);
    }

    @Test
    void damageThatShowsLaterIsSetAsideThen() throws Exception {
        Journal journal = open();
        record(journal, MadeUpEvents.series(EventKind.CLEAN, 1));
        database.transact(sql -> {
            sql.script("PRAGMA writable_schema = ON; UPDATE sqlite_schema SET rootpage = 9999 WHERE name = 'states'");
            return true;
        });
        database.transact(sql -> sql.update("PRAGMA writable_schema = RESET"));

        assertThatThrownBy(() -> journal.recall(TABLE)).isInstanceOf(JournalException.class);
        assertThat(folder.resolve("journal.db.corrupt")).exists();
        clock.advance(Duration.ofHours(1));
        record(journal, List.of());
        assertThat(journal.recall(TABLE)).map(StateReader.Recalled::state).contains(MadeUpEvents.NO_MEMORY);
        assertThat(journal.completeFrom(TABLE)).contains(clock.instant());
    }

    @Test
    void aLaterFormatMigratesTheFileAndIsThenRefusedUntouched() throws Exception {
        try (Journal journal = open()) {
            record(journal, MadeUpEvents.series(EventKind.CLEAN, 2));
        }
        Journal newer = open(later("ALTER TABLE events ADD COLUMN more TEXT;"), new StateFolder(folder, true));
        record(newer, MadeUpEvents.series(EventKind.RESET, 1));
        assertThat(events(newer)).hasSize(3);
        // As a process that is killed leaves it, with its log not yet merged.
        Path copy = Files.createDirectory(folder.resolve("copy"));
        List<String> names = List.of("journal.db", "journal.db-wal");
        for (String name : names) {
            Files.copy(folder.resolve(name), copy.resolve(name));
        }

        for (boolean chosen : List.of(true, false)) {
            assertThatThrownBy(() -> open(JournalFormat.CURRENT, new StateFolder(copy, chosen)))
                    .hasMessageContainingAll("format " + (JournalFormat.CURRENT.version() + 1), "newer release");
        }
        assertThat(names)
                .allSatisfy(name -> assertThat(copy.resolve(name)).hasSameBinaryContentAs(folder.resolve(name)));
    }

    @Test
    void aMigrationThatFailsChangesNothing() throws Exception {
        try (Journal journal = open()) {
            record(journal, MadeUpEvents.series(EventKind.CLEAN, 2));
        }

        assertThatThrownBy(() -> open(later("DELETE FROM events; DROP TABLE missing;"), new StateFolder(folder, true)))
                .hasMessageContaining("no such table");
        assertThat(events(open())).hasSize(2);
    }

    @Test
    void aFullDiskFailsWholeWritesAndPassesWhenThereIsRoom() throws Exception {
        Journal journal = open();
        record(journal, MadeUpEvents.series(EventKind.CLEAN, 1));
        database.transact(sql -> sql.number("PRAGMA max_page_count = 1"));
        List<Event> many = MadeUpEvents.series(EventKind.COMPACTION, 200);

        assertThatThrownBy(() -> record(journal, many)).hasMessageContaining("full");
        assertThat(events(journal)).hasSize(1);
        assertThat(journal.isUp()).isFalse();

        database.transact(sql -> sql.number("PRAGMA max_page_count = 100000"));
        record(journal, many);
        assertThat(events(journal)).hasSize(201);
        assertThat(journal.isUp()).isTrue();
    }

    @Test
    void whatACommitWritesDoesNotGrowWithTheTimeline() throws Exception {
        Journal journal = open();
        JournalRoom.record(journal, TABLE, "lake.t", MadeUpStates.withCommits(0, 10_000), List.of(), null);
        for (int i = 1; i <= 40; i++) {
            TableState next = MadeUpStates.withCommits(i, 10_000 + i);
            long before = database.transact(Sql::changes);
            JournalRoom.record(journal, TABLE, "lake.t", next, List.of(), null);

            assertThat(database.transact(Sql::changes) - before)
                    .as("the head, and the parts at both ends")
                    .isBetween(3L, 4L);
        }

        Optional<Long> largestPartPercent =
                database.transact(sql -> sql.number("SELECT 100 * max(length(body)) / sum(length(body)) FROM states"));
        assertThat(largestPartPercent.orElseThrow()).isLessThan(5);
        assertThat(journal.recall(TABLE))
                .map(StateReader.Recalled::state)
                .contains(MadeUpStates.withCommits(40, 10_040));
    }

    @Test
    void eachKindKeepsItsNewestAndTheFileStopsGrowing() throws Exception {
        Journal journal = open();
        record(journal, MadeUpEvents.series(EventKind.SCHEMA_CHANGE, 1));
        List<Long> pages = new ArrayList<>();
        for (int round = 0; round < 30; round++) {
            List<Event> events = new ArrayList<>();
            for (int i = 0; i < 100; i++) {
                clock.advance(Duration.ofSeconds(1));
                events.add(MadeUpEvents.at(EventKind.INGESTION, clock.instant()));
            }
            record(journal, events);
            journal.prune(List.of(TABLE), new Retention(Duration.ofDays(90), 150));
            pages.add(database.transact(sql -> sql.number("PRAGMA page_count")).orElseThrow());
        }

        assertThat(events(journal)).hasSize(151).first().extracting(Event::kind).isEqualTo(EventKind.SCHEMA_CHANGE);
        assertThat(journal.completeFrom(TABLE))
                .contains(clock.instant().minusSeconds(150).plusMillis(1));
        assertThat(pages.get(29)).isLessThanOrEqualTo(pages.get(5) + 3);
    }

    @Test
    void oldEventsGoAndSoDoesATableThatIsNoLongerWatched() throws Exception {
        Journal journal = open();
        Location unwatched = new Location("/lake/gone");
        record(
                journal,
                List.of(
                        MadeUpEvents.at(EventKind.COMPACTION, START.minus(Duration.ofDays(900))),
                        MadeUpEvents.at(EventKind.COMPACTION, START)));
        JournalRoom.record(journal, unwatched, "lake.gone", MadeUpEvents.NO_MEMORY, List.of(), null);
        journal.outbox().fill(GrafanaSettings.OFF, START);
        clock.advance(Duration.ofDays(89));
        journal.prune(List.of(TABLE));
        assertThat(events(journal)).hasSize(2);

        clock.advance(Duration.ofDays(2));
        journal.prune(List.of(TABLE));
        assertThat(events(journal)).isEmpty();
        assertThat(journal.outbox().dropped()).isOne();
        assertThat(journal.recall(TABLE)).isPresent();
        assertThat(journal.recall(unwatched)).isEmpty();
    }

    private Journal open() throws JournalException {
        return open(JournalFormat.CURRENT, new StateFolder(folder, true));
    }

    private Journal open(JournalFormat format, StateFolder state) throws JournalException {
        database = new Database(format, clock);
        Journal journal = new Journal(database, clock, JournalThread.TIMEOUT);
        opened.add(journal);
        journal.open(state);
        return journal;
    }

    private static JournalFormat later(String step) {
        return new JournalFormat(
                Stream.concat(JournalFormat.CURRENT.steps().stream(), Stream.of(new JournalFormat.Script(step)))
                        .toList());
    }

    private Path file() {
        return folder.resolve(JournalFile.NAME);
    }

    private static void record(Journal journal, List<Event> events) throws JournalException {
        JournalRoom.record(journal, TABLE, "lake.t", MadeUpEvents.NO_MEMORY, events, null);
    }

    private static List<Event> events(Journal journal) throws JournalException {
        return journal.events(MadeUpEvents.EVERYTHING, IDS).events().stream()
                .map(TableEvent::event)
                .toList();
    }
}
