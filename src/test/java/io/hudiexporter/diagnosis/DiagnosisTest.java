package io.hudiexporter.diagnosis;

import static io.hudiexporter.testing.MadeUpTable.START;
import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.diagnosis.rules.DiagnosisInput;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.finding.Finding;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.model.state.PollFailure;
import io.hudiexporter.model.state.Table;
import io.hudiexporter.poll.Probe;
import io.hudiexporter.settings.TableSettings;
import io.hudiexporter.settings.Threshold;
import io.hudiexporter.settings.Thresholds;
import io.hudiexporter.storage.StorageException;
import io.hudiexporter.testing.Contents;
import io.hudiexporter.testing.MadeUpTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiagnosisTest {
    @TempDir
    Path lake;

    private MadeUpTable table;

    @BeforeEach
    void planACompaction() throws IOException {
        table = new MadeUpTable(lake.resolve("t"), 9);
        table.planCompaction(START);
    }

    @Test
    void aPlanIsStuckAfterTwoHoursHoweverRecentItsLastAttempt() throws IOException {
        String plan = table.time(START);
        table.completed("rollback", START.plusSeconds(6000), Contents.rollback(plan, "compaction"));
        table.start(plan, "compaction", START.plusSeconds(6600));
        table.planCompaction(START.plusSeconds(3600));
        Probe probe = new Probe(table.base());

        assertThat(probe.at(START.plusSeconds(7199)).poll().findings()).isEmpty();
        Finding finding = probe.at(START.plusSeconds(7260)).poll().findings().get(0);
        assertThat(finding.severity()).isEqualTo(Severity.WARNING);
        assertThat(finding.since()).isEqualTo(START);
        assertThat(finding.summary())
                .isEqualTo(
                        "Compaction 20260601100000000 has been pending for 2h 1m (limit 2h), with 6 log files (3.0 KiB) in 3 file groups, after 1 failed attempt, ahead of 1 more plan.");
        assertThat(finding.steps().get(0).text()).contains("Its last attempt began 11m ago, at 2026-06-01 11:50 UTC");
    }

    @Test
    void aNightlyCompactorGets28HoursAndIsRememberedPastArchival() throws IOException {
        Probe probe = new Probe(table.base());
        slowCompactionsOnDaysBefore(1, 2);
        assertThat(verdictAfter(probe, Duration.ofHours(3))).containsExactly("compaction_stuck warning");

        slowCompactionsOnDaysBefore(3);
        assertThat(verdictAfter(probe, Duration.ofHours(3))).isEmpty();
        table.delete("202605*");
        assertThat(verdictAfter(probe, Duration.ofHours(27))).isEmpty();
        assertThat(verdictAfter(probe, Duration.ofHours(28))).containsExactly("compaction_stuck warning");
    }

    @Test
    void slowCompactionsOfLongAgoAreNoHabit() throws IOException {
        slowCompactionsOnDaysBefore(1, 2, 9);

        assertThat(verdictAfter(new Probe(table.base()), Duration.ofHours(3)))
                .containsExactly("compaction_stuck warning");
    }

    @Test
    void aConfiguredThresholdIsExact() throws IOException {
        slowCompactionsOnDaysBefore(1, 2, 3);
        Probe probe = withThresholds(Map.of(
                Severity.WARNING,
                new Threshold.After(Duration.ofMinutes(30)),
                Severity.CRITICAL,
                new Threshold.After(Duration.ofHours(1))));

        assertThat(verdictAfter(probe, Duration.ofMinutes(29))).isEmpty();
        assertThat(verdictAfter(probe, Duration.ofMinutes(30))).containsExactly("compaction_stuck warning");
        assertThat(verdictAfter(probe, Duration.ofMinutes(60))).containsExactly("compaction_stuck critical");
    }

    @Test
    void aFindingCanBeTurnedOffOrMuted() {
        Probe muted = new Probe(
                table.base(),
                new TableSettings(Map.of(), null, null, Thresholds.NONE, Set.of(FindingKind.COMPACTION_STUCK)));

        assertThat(verdictAfter(withThresholds(Map.of(Severity.WARNING, new Threshold.Off())), Duration.ofDays(9)))
                .isEmpty();
        assertThat(verdictAfter(muted, Duration.ofDays(9))).isEmpty();
    }

    @Test
    void aTableIsJudgedAsOfItsLastGoodPoll() {
        Probe probe = new Probe(table.base());
        probe.at(START.plus(Duration.ofMinutes(119))).poll();
        probe.storage.fail(StorageException.Reason.FAILED, request -> true);

        assertThat(verdictAfter(probe, Duration.ofMinutes(125))).isEmpty();
    }

    @Test
    void afterTenMinutesOfFailedPollsUnreadableIsTheOnlyFinding() throws IOException {
        Probe probe = new Probe(table.base());
        assertThat(verdictAfter(probe, Duration.ofHours(3))).containsExactly("compaction_stuck warning");
        probe.storage.fail(StorageException.Reason.FAILED, request -> true);

        assertThat(verdictAfter(probe, Duration.ofMinutes(189))).containsExactly("compaction_stuck warning");
        assertThat(verdictAfter(probe, Duration.ofMinutes(190))).containsExactly("table_unreadable warning");
        assertThat(probe.poll().findings().get(0).summary())
                .isEqualTo("The table could not be read for 10m: the store said no.");
        assertThat(probe.scrape().value("hudi_table_up")).isZero();
        assertThat(probe.scrape().value("hudi_compaction_pending_file_groups")).isEqualTo(3);

        probe.storage.heal();
        assertThat(verdictAfter(probe, Duration.ofMinutes(191))).containsExactly("compaction_stuck warning");
    }

    @Test
    void aSlowScheduleGetsThreeIntervalsBeforeATableIsUnreadable() {
        Table watched = new Table("t", "lake", new Location("/t"), TableSettings.NONE);
        IntFunction<List<Finding>> afterMinutes = minutes -> Diagnosis.of(new DiagnosisInput(
                        watched,
                        null,
                        new PollFailure(PollFailure.Kind.UNREADABLE, "no", START),
                        Duration.ofMinutes(15),
                        START,
                        START.plus(Duration.ofMinutes(minutes))))
                .findings();

        assertThat(afterMinutes.apply(44)).isEmpty();
        assertThat(afterMinutes.apply(45)).map(Finding::kind).containsExactly(FindingKind.TABLE_UNREADABLE);
    }

    @Test
    void aDroppedTablePagesNobodyUnlessItShouldBeFresh() throws IOException {
        Probe plain = new Probe(table.base());
        Probe fresh =
                new Probe(table.base(), new TableSettings(Map.of(), null, Duration.ofHours(1), Thresholds.NONE, null));
        verdictAfter(plain, Duration.ofHours(3));
        table.drop();

        assertThat(verdictAfter(plain, Duration.ofMinutes(181))).isEmpty();
        assertThat(verdictAfter(fresh, Duration.ofMinutes(181))).isEmpty();
        assertThat(verdictAfter(plain, Duration.ofMinutes(191))).containsExactly("table_missing info");
        assertThat(verdictAfter(fresh, Duration.ofMinutes(191))).containsExactly("table_missing critical");
        assertThat(plain.scrape().all("hudi_instant_pending_oldest_age_seconds"))
                .isEmpty();
    }

    @Test
    void aSourceThatVanishesWholeIsUnreadableAndNotDropped() throws IOException {
        Probe probe = new Probe(new MadeUpTable(lake.resolve("volume/t"), 9).base());
        verdictAfter(probe, Duration.ZERO);
        Files.move(lake.resolve("volume"), lake.resolve("unmounted"));

        assertThat(verdictAfter(probe, Duration.ofMinutes(10))).containsExactly("table_unreadable warning");
    }

    private void slowCompactionsOnDaysBefore(int... days) throws IOException {
        for (int day : days) {
            table.compaction(START.minus(Duration.ofDays(day)), Duration.ofHours(12));
        }
    }

    private Probe withThresholds(Map<Severity, Threshold> thresholds) {
        return new Probe(
                table.base(),
                new TableSettings(
                        Map.of(), null, null, new Thresholds(Map.of(FindingKind.COMPACTION_STUCK, thresholds)), null));
    }

    private static List<String> verdictAfter(Probe probe, Duration sincePlan) {
        return probe.at(START.plus(sincePlan)).poll().findings().stream()
                .map(finding ->
                        finding.kind().label() + " " + finding.severity().label())
                .toList();
    }
}
