package io.hudiexporter.journal;

import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.journal.sql.EventRows;
import io.hudiexporter.journal.sql.JournalFormat;
import io.hudiexporter.journal.sql.Sql;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.event.TableEvent;
import io.hudiexporter.testing.MadeUpEvents;
import io.hudiexporter.testing.SampleTables;
import io.hudiexporter.testing.TestClock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UpgradeTest {
    private static final Location TABLE = new Location("/lake/v9_1.2.0_mor_healthy");
    private static final String OF_TABLE = "owner = (SELECT id FROM tables WHERE path = '" + TABLE + "')";

    @TempDir
    Path folder;

    private final TestClock clock = new TestClock(SampleTables.JUST_WRITTEN);

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void everyRowIsKeptAndTheFileShrinks(int format) throws Exception {
        Path file = OldJournal.unpack(format, 5, folder);
        OldJournal.Contents before = OldJournal.contentsOf(file);
        long size = Files.size(file);

        open(JournalFormat.CURRENT).close();

        assertThat(before.outbox()).isNotEmpty();
        assertThat(OldJournal.contentsOf(file)).isEqualTo(before);
        assertThat(OldJournal.number(file, "PRAGMA user_version")).isEqualTo(5);
        assertThat(Files.size(file)).isLessThan(size);
    }

    @Test
    void aFileThatWasUpgradedButNotShrunkShrinksAtTheNextStart() throws Exception {
        Path file = OldJournal.unpack(2, 5, folder);
        long size = Files.size(file);
        try (Sql sql = new Sql(file.toUri().toString())) {
            JournalFormat.CURRENT.migrate(sql, 2);
        }
        assertThat(Files.size(file)).isGreaterThan(size);

        open(JournalFormat.CURRENT).close();
        assertThat(Files.size(file)).isLessThan(size);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void aDiskThatFillsUpHalfwayLeavesTheOldFileAsItWas(int format) throws Exception {
        Path file = OldJournal.unpack(format, 5, folder);
        byte[] before = Files.readAllBytes(file);
        List<JournalFormat.Step> steps = new ArrayList<>(JournalFormat.CURRENT.steps());
        JournalFormat.Step last = steps.get(2);
        steps.set(2, sql -> {
            sql.number("PRAGMA max_page_count = "
                    + (sql.number("PRAGMA page_count").orElseThrow() + 20));
            last.apply(sql);
        });

        try (Journal inMemory = open(new JournalFormat(steps))) {
            assertThat(inMemory.recall(TABLE)).isEmpty();
        }
        assertThat(file).hasBinaryContent(before);
        try (Journal upgraded = open(JournalFormat.CURRENT)) {
            assertThat(upgraded.recall(TABLE)).isPresent();
        }
    }

    @Test
    void anEventThatIsSeenAgainAfterTheUpgradeIsStoredOnce() throws Exception {
        Path file = OldJournal.unpack(2, 0, folder);
        long rows = OldJournal.number(file, "SELECT count(*) FROM events");

        try (Journal journal = open(JournalFormat.CURRENT)) {
            List<Event> events =
                    eventsOf(journal).events().stream().map(TableEvent::event).toList();
            assertThat(events).isNotEmpty();
            JournalRoom.record(journal, TABLE, "t", MadeUpEvents.NO_MEMORY, events, null);
        }
        assertThat(OldJournal.number(file, "SELECT count(*) FROM events")).isEqualTo(rows);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "kind = 'junk'",
                "kind = '4'",
                "kind = 'restore'",
                "time_ms = 'junk'",
                "end_ms = 5",
                "recorded_ms = 'junk'"
            })
    void aColumnThatWasDamagedInTheOldFormatIsRestored(String damage) throws Exception {
        Path file = OldJournal.unpack(2, 0, folder);
        long events = OldJournal.number(file, "SELECT count(*) FROM events WHERE " + OF_TABLE);
        OldJournal.execute(file, "UPDATE events SET " + damage + " WHERE kind = 'clean' AND " + OF_TABLE);

        try (Journal journal = open(JournalFormat.CURRENT)) {
            assertThat(eventsOf(journal).events()).hasSize((int) events);
            assertThat(eventsOf(journal).notes()).isEmpty();
        }
        assertThat(OldJournal.number(file, "SELECT count(*) FROM events WHERE " + EventRows.UNSOUND))
                .isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"json = 'junk'", "json = '', kind = 'junk'", "json = '{}', time_ms = 'junk'"})
    void rowsThatCannotBeDecodedCostOnlyThemselvesAndAreAdmitted(String damage) throws Exception {
        Path file = OldJournal.unpack(2, 0, folder);
        long others = OldJournal.number(file, "SELECT count(*) FROM events WHERE kind != 'clean' AND " + OF_TABLE);
        OldJournal.execute(file, "UPDATE events SET " + damage + " WHERE kind = 'clean' AND " + OF_TABLE);
        OldJournal.execute(file, "UPDATE memories SET json = 'junk' WHERE " + OF_TABLE);

        try (Journal journal = open(JournalFormat.CURRENT)) {
            assertThat(eventsOf(journal).events()).hasSize((int) others);
            assertThat(eventsOf(journal).notes()).singleElement().asString().contains("damaged");
            assertThat(journal.recall(TABLE)).isEmpty();
            assertThat(journal.recall(new Location("/lake/v8_1.0.2_archived"))).isPresent();
        }
    }

    private static FoundEvents eventsOf(Journal journal) throws JournalException {
        return journal.events(MadeUpEvents.EVERYTHING, Map.of(TABLE, "t"));
    }

    private Journal open(JournalFormat format) throws JournalException {
        Journal journal = new Journal(new Database(format, clock), clock, JournalThread.TIMEOUT);
        journal.open(new StateFolder(folder, true));
        return journal;
    }
}
