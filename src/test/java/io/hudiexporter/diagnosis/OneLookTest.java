package io.hudiexporter.diagnosis;

import static io.hudiexporter.testing.MadeUpTable.START;
import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.hudi.archive.ArchiveBudget;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.poll.Probe;
import io.hudiexporter.testing.Contents;
import io.hudiexporter.testing.MadeUpArchive;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.testing.SimulatedTable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code check} catches with nothing remembered, although the active timeline covers only the last hours. */
class OneLookTest {
    @TempDir
    Path lake;

    @ParameterizedTest
    @CsvSource({"6, 1", "9, 1", "6, 23", "9, 23"})
    void aDeadStream(int version, int daysOfHistory) throws IOException {
        SimulatedTable table =
                new SimulatedTable(lake.resolve("t"), version).copyOnWrite().appendingOnly();
        Instant end = live(table, daysOfHistory, 30, 10);
        // With weeks to show that it is seldom idle, its open write is no excuse.
        if (daysOfHistory > 7) {
            table.begin(end);
        }

        assertThat(look(table, end.plus(Duration.ofMinutes(55)))).isEmpty();
        assertThat(look(table, end.plus(Duration.ofMinutes(65)))).containsExactly("ingestion_stale warning");
    }

    @ParameterizedTest
    @ValueSource(ints = {6, 9})
    void aTableThatIsNeverCompacted(int version) throws IOException {
        SimulatedTable table =
                new SimulatedTable(lake.resolve("t"), version).compactedBy(SimulatedTable.Compaction.NONE);

        assertThat(look(table, live(table, 2, 15, 10))).containsExactly("compaction_not_scheduled warning");
    }

    @ParameterizedTest
    @CsvSource({"6, true", "9, true", "9, false"})
    void aCleanerThatIsSwitchedOff(int version, boolean copyOnWrite) throws IOException {
        SimulatedTable table = new SimulatedTable(lake.resolve("t"), version).neverCleaned();

        assertThat(look(table, live(copyOnWrite ? table.copyOnWrite() : table, 4, 30, 10)))
                .containsExactly("cleaner_behind warning");
    }

    @ParameterizedTest
    @ValueSource(ints = {6, 9})
    void onlyEmptyCommits(int version) throws IOException {
        SimulatedTable table = new SimulatedTable(lake.resolve("t"), version).appendingOnly();

        assertThat(look(table, live(table, 1, 10, 0))).containsExactly("commits_empty info");
    }

    @ParameterizedTest
    @ValueSource(ints = {6, 9})
    void aWriterThatHasCrashLoopedForTwentyDays(int version) throws IOException {
        SimulatedTable table = new SimulatedTable(lake.resolve("t"), version);
        Instant now = live(table, 1, 15, 10);
        String attempt = table.begin(now);
        for (int restart = 0; restart < 20 * 24; restart++) {
            now = now.plus(Duration.ofHours(1));
            table.rollBack(attempt, now);
            attempt = table.begin(now.plusSeconds(5));
        }

        assertThat(look(table, now.plusSeconds(60)))
                .containsExactly("retry_loop warning", "ingestion_stale warning by retry_loop (caused)");
    }

    /** Its files are too many to read them all, so their times tell of its earlier weeks. */
    @Test
    void aBusyStreamThatRestsAtWeekendsIsQuietThenAndCaughtOnAWeekday() throws IOException {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), 6);
        MadeUpArchive archive = new MadeUpArchive(table);
        Instant monday = START.minus(Duration.ofHours(10));
        Instant saturday = monday.plus(Duration.ofDays(26));
        Instant thursday = saturday.minus(Duration.ofDays(2));
        for (Instant at = monday; at.isBefore(saturday); at = at.plus(Duration.ofMinutes(10))) {
            if (at.equals(thursday)) {
                assertThat(Verdicts.of(
                                new Probe(table.base())
                                        .at(thursday.plus(Duration.ofHours(3)))
                                        .look(),
                                FindingKind.INGESTION_STALE))
                        .containsExactly("ingestion_stale warning");
            }
            if (Duration.between(monday, at).toDays() % 7 < 5) {
                table.complete(table.time(at), "deltacommit", at.plusSeconds(1), Contents.upsert(1));
                archive.keep(12, 12, at.plusSeconds(2));
            }
        }
        Probe probe = new Probe(table.base()).at(saturday.plus(Duration.ofHours(30)));

        assertThat(Verdicts.of(probe.look(), FindingKind.INGESTION_STALE)).isEmpty();
        assertThat(probe.storage.drainRequests())
                .filteredOn(request -> request.contains(".commits_"))
                .hasSize(ArchiveBudget.POLL.files());
    }

    /** Returns when the next commit would be due. */
    private static Instant live(SimulatedTable table, int days, int minutesApart, long records) throws IOException {
        Instant end = START.plus(Duration.ofDays(days));
        for (Instant at = START; at.isBefore(end); at = at.plus(Duration.ofMinutes(minutesApart))) {
            table.commit(at, records);
        }
        return end;
    }

    private static List<String> look(SimulatedTable table, Instant at) {
        return Verdicts.of(new Probe(table.table.base()).at(at).look());
    }
}
