package io.hudiexporter.diagnosis;

import static io.hudiexporter.testing.MadeUpTable.START;
import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.model.state.TableSnapshot;
import io.hudiexporter.poll.Probe;
import io.hudiexporter.testing.SimulatedTable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Healthy tables of many kinds, each watched through a week and also checked every day, raise no warning. */
class QuietWeekTest {
    private static final int STEP_MINUTES = 15;
    private static final int STEPS_A_DAY = 24 * 60 / STEP_MINUTES;

    @TempDir
    Path lake;

    private SimulatedTable table;
    private String open;

    /** What the table's jobs do at the start of a quarter hour. The watched week begins at step 0. */
    private interface Life {
        void at(int step, ZonedDateTime now) throws IOException;
    }

    @ParameterizedTest
    @CsvSource({
        "6, UTC, 2026-06-01",
        "9, Asia/Kolkata, 2026-06-01",
        "6, Europe/Berlin, 2026-03-25",
        "9, America/New_York, 2026-10-28"
    })
    void aStreamInAnyZoneAndAcrossAChangeOfClocks(int version, ZoneId zone, LocalDate firstDay) throws IOException {
        table = new SimulatedTable(lake.resolve("t"), version, zone);
        // While an hour of text repeats, Hudi waits for the clock to pass the last time that it issued.
        watchAWeek(1, firstDay.atStartOfDay(zone), (step, now) -> {
            if (now.equals(now.withEarlierOffsetAtOverlap())) {
                table.commit(now.toInstant(), 10);
            }
        });
    }

    @Test
    void aDailyBatch() throws IOException {
        table = new SimulatedTable(lake.resolve("t"), 6).copyOnWrite();
        watchAWeek(40, (step, now) -> {
            // It starts up to three hours late, and runs for two.
            int sinceStart = Math.floorMod(step, STEPS_A_DAY) - now.getDayOfMonth() % 4 * 4;
            if (sinceStart == 0) {
                open = table.begin(now.toInstant());
            }
            if (sinceStart == 8) {
                table.finish(open, now.toInstant(), 10);
            }
        });
    }

    @ParameterizedTest
    @CsvSource({
        "6, 0, 24, UTC, 2026-06-01",
        "9, 9, 18, UTC, 2026-06-01",
        "9, 9, 18, Europe/Berlin, 2026-03-30",
        "6, 9, 18, Europe/Berlin, 2026-10-26"
    })
    void hourlyOnWeekdaysOnly(int version, int firstHour, int endHour, ZoneId zone, LocalDate firstDay)
            throws IOException {
        table = new SimulatedTable(lake.resolve("t"), version, zone);
        watchAWeek(28, firstDay.atStartOfDay(zone), (step, now) -> {
            boolean weekday = now.getDayOfWeek() != DayOfWeek.SATURDAY && now.getDayOfWeek() != DayOfWeek.SUNDAY;
            if (weekday && now.getMinute() == 0 && now.getHour() >= firstHour && now.getHour() < endHour) {
                table.commit(now.toInstant().plusSeconds(now.getDayOfMonth() * 7L), 10);
            }
        });
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anAppendOnlyTableThatNeverCleans(boolean copyOnWrite) throws IOException {
        table = new SimulatedTable(lake.resolve("t"), copyOnWrite ? 9 : 6).appendingOnly();
        if (copyOnWrite) {
            table.copyOnWrite();
        }
        watchAWeek(4, (step, now) -> {
            if (step % 2 == 0) {
                table.commit(now.toInstant(), 10);
            }
        });
    }

    @Test
    void anIdleFlinkTableWithItsOneOpenWrite() throws IOException {
        table = new SimulatedTable(lake.resolve("t"), 6);
        watchAWeek(1, (step, now) -> {
            if (step < STEPS_A_DAY) {
                if (open != null) {
                    table.finish(open, now.toInstant(), 10);
                }
                open = table.begin(now.toInstant().plusSeconds(25));
            }
        });
    }

    @ParameterizedTest
    @CsvSource({"6, PLANNED_ONLY", "9, PLANNED_ONLY", "9, NONE"})
    void aTableThatANightlyJobCompacts(int version, SimulatedTable.Compaction compaction) throws IOException {
        table = new SimulatedTable(lake.resolve("t"), version).compactedBy(compaction);
        watchAWeek(4, (step, now) -> {
            table.commit(now.toInstant(), 10);
            if (compaction == SimulatedTable.Compaction.NONE && now.getHour() == 2 && now.getMinute() == 0) {
                table.plan(now.toInstant().plusSeconds(55));
            }
            for (int plan = 0; plan < 3 && now.getHour() >= 2 && now.getHour() < 5; plan++) {
                table.runOldestPlan(now.toInstant().plusSeconds(60L + 10L * plan));
            }
        });
    }

    @Test
    void aStreamThatCrashesAndRecoversNowAndThen() throws IOException {
        table = new SimulatedTable(lake.resolve("t"), 6);
        watchAWeek(1, (step, now) -> {
            int phase = Math.floorMod(step, 23);
            if (open != null) {
                table.rollBack(open, now.toInstant());
            }
            open = phase < 2 ? table.begin(now.toInstant().plusSeconds(5)) : null;
            if (open == null) {
                table.commit(now.toInstant().plusSeconds(5), 10);
            }
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {6, 9})
    void aLongBackfillBesideAStream(int version) throws IOException {
        table = new SimulatedTable(lake.resolve("t"), version);
        Set<String> suppressed = watchAWeek(1, (step, now) -> {
            table.commit(now.toInstant(), 10);
            if (step == STEPS_A_DAY) {
                open = table.begin(now.toInstant().plusSeconds(55));
            }
            if (step == 4 * STEPS_A_DAY) {
                table.finish(open, now.toInstant().plusSeconds(60), 10);
                open = null;
            }
            if (open != null) {
                table.table.heartbeat(open, now.toInstant().plusSeconds(60));
            }
        });

        assertThat(suppressed).contains("archival_blocked warning by pending_deltacommit (caused)");
    }

    @Test
    void aRetiredTableWithAllItsLooseEnds() throws IOException {
        table = new SimulatedTable(lake.resolve("t"), 6).compactedBy(SimulatedTable.Compaction.PLANNED_ONLY);
        Set<String> suppressed = watchAWeek(16, (step, now) -> {
            if (step == -16 * STEPS_A_DAY + 5) {
                table.begin(now.toInstant().plusSeconds(55));
            }
            if (step < -15 * STEPS_A_DAY) {
                table.commit(now.toInstant(), 10);
            }
        });

        assertThat(suppressed).contains("compaction_stuck warning (dormant)", "write_abandoned warning (dormant)");
    }

    private Set<String> watchAWeek(int daysBefore, Life life) throws IOException {
        return watchAWeek(daysBefore, START.atZone(ZoneOffset.UTC).withHour(0), life);
    }

    /** Returns every finding that there was. */
    private Set<String> watchAWeek(int daysBefore, ZonedDateTime start, Life life) throws IOException {
        Probe probe = new Probe(table.table.base());
        Set<String> findings = new TreeSet<>();
        for (int step = -daysBefore * STEPS_A_DAY; step < 7 * STEPS_A_DAY; step++) {
            ZonedDateTime now = start.plusMinutes((long) step * STEP_MINUTES);
            life.at(step, now);
            if (step >= 0) {
                probe.at(now.toInstant().plusSeconds(300));
                for (TableSnapshot snapshot :
                        step % 83 == 82 ? List.of(probe.restart().poll(), probe.look()) : List.of(probe.poll())) {
                    assertThat(Verdicts.alerts(snapshot))
                            .as("at %s: %s", now, snapshot.findings())
                            .isEmpty();
                    findings.addAll(Verdicts.of(snapshot));
                }
            }
        }
        return findings;
    }
}
