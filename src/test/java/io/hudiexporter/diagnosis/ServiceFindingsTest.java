package io.hudiexporter.diagnosis;

import static io.hudiexporter.diagnosis.Verdicts.day;
import static io.hudiexporter.diagnosis.Verdicts.hour;
import static io.hudiexporter.diagnosis.Verdicts.minute;
import static io.hudiexporter.testing.MadeUpTable.START;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.model.finding.Finding;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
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
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The findings about table services, and about the table's own files. */
class ServiceFindingsTest {
    private static final byte[] GARBAGE = "not Avro".getBytes(UTF_8);

    @TempDir
    Path lake;

    private MadeUpTable table;
    private Probe probe;

    @BeforeEach
    void create() throws IOException {
        create(9);
    }

    @ParameterizedTest
    @CsvSource({
        "v6_0.15.0_mor_compaction_inflight, 3 of 3",
        "v8_1.0.2_mor_compaction_inflight, 3 of 3",
        "v9_1.1.1_mor_compaction_retried_pending, 2 of 3"
    })
    void aStuckPlansRemedyTellsOfItsMarkersWhichAreSeldomRead(String sample, String progress) throws IOException {
        probe = Probe.ofSample(sample, lake);
        probe.poll();
        assertThat(probe.storage.drainRequests()).noneMatch(request -> request.contains(".temp"));

        assertThat(probe.after(Duration.ofHours(3)).poll().findings().get(0).remedy())
                .containsPattern(" Its last attempt began .* it had begun " + progress
                        + " file groups, the last at 2026-12-25 11:1\\d UTC\\. It may have begun more since\\.\\n");
        probe.storage.drainRequests();
        for (int poll = 0; poll < 40; poll++) {
            probe.after(Duration.ofMinutes(1)).poll();
        }
        assertThat(probe.storage.drainRequests()).noneMatch(request -> request.contains(".temp"));
    }

    @Test
    void aRetriedTaskIsOneFileGroupAndManyPartitionsAreOnlySampled() throws IOException {
        String plan = table.planCompaction(START);
        table.start(plan, "compaction", minute(1));
        for (String marker : List.of(
                "a/b/f-0_0-1-1_1.parquet.marker.MERGE",
                "a/b/f-0_0-1-2_1.parquet.marker.MERGE",
                "c/.f-0_1.log.1_0-1-1.marker.APPEND",
                "c/.x.crc")) {
            table.properties(".temp/" + plan + "/" + marker, "", minute(2));
        }
        assertThat(probe.at(hour(3)).look().findings().get(0).remedy()).contains("it had begun 2 of 3 file groups");

        for (int day = 0; day < 100; day++) {
            table.properties(".temp/" + plan + "/" + day + "/f_1_1.parquet.marker.CREATE", "", minute(2));
        }
        probe.storage.drainRequests();
        assertThat(probe.look().findings().get(0).remedy())
                .contains("it had begun at least 58 file groups", "10:02 UTC or later");
        assertThat(probe.storage.drainRequests())
                .filteredOn(request -> request.contains(".temp"))
                .hasSize(60);
    }

    @Test
    void aPlanThatKeepsFailingIsALoopUntilItIsStuckAndNothingOnceItCompletes() throws IOException {
        table.upsert(minute(-1), 1);
        String plan = table.planCompaction(START);
        for (int i = 1; i <= 3; i++) {
            assertThat(at(minute(10L * i))).isEmpty();
            table.completed("rollback", minute(10L * i), Contents.rollback(plan, "compaction"));
        }

        assertThat(at(hour(1))).containsExactly("retry_loop warning");
        assertThat(at(hour(2)))
                .containsExactly("compaction_stuck warning", "retry_loop warning by compaction_stuck (caused)");
        table.complete(plan, "commit", hour(2), Contents.commit("COMPACT", 1, ""));
        assertThat(at(hour(3))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"6, replacecommit", "9, clustering"})
    void aClusteringGetsSixHoursOrANight(int version, String action) throws IOException {
        create(version);
        String plan = table.request(action, START, Contents.replaceRequest("CLUSTER"));
        assertThat(at(minute(359))).isEmpty();
        assertThat(at(hour(6))).containsExactly("clustering_stuck warning");

        for (int i = 1; i <= 3; i++) {
            table.complete(
                    table.request(action, day(-i), Contents.replaceRequest("CLUSTER")),
                    "replacecommit",
                    day(-i).plusSeconds(30_000),
                    Contents.commit("CLUSTER", 1, ""));
        }
        assertThat(at(hour(27))).isEmpty();
        assertThat(at(hour(28))).containsExactly("clustering_stuck warning");
        table.complete(plan, "replacecommit", hour(28), Contents.commit("CLUSTER", 1, ""));
        assertThat(at(hour(29))).isEmpty();
    }

    @Test
    void aPendingOverwriteIsNoClustering() throws IOException {
        create(6);
        table.request("replacecommit", START, Contents.replaceRequest(null));

        assertThat(at(hour(30))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"rollback", "restore"})
    void aStuckRollbackIsCriticalWhileNoWriteGetsPastIt(String action) throws IOException {
        String time = table.request(action, START, Contents.rollbackPlan("20260601090000000"));
        assertThat(at(minute(59))).as("a large table's is slow").isEmpty();
        assertThat(at(hour(1))).containsExactly("rollback_stuck critical");
        assertThat(Verdicts.of(new Probe(
                                table.base(),
                                Verdicts.with(
                                        FindingKind.ROLLBACK_STUCK,
                                        Severity.WARNING,
                                        new Threshold.After(Duration.ofHours(4))))
                        .at(hour(3))
                        .look()))
                .isEmpty();

        table.upsert(hour(1), 1);
        assertThat(at(hour(2))).containsExactly("rollback_stuck warning");
        table.complete(time, action, hour(2), Contents.rollback("20260601090000000", "commit"));
        assertThat(at(hour(3))).isEmpty();
    }

    @Test
    void aStuckRollbackExplainsTheSilenceAndTheWriteThatItIsToUndo() throws IOException {
        String write = table.request("deltacommit", hour(-5), Contents.EMPTY);
        for (int i = 20; i > 0; i--) {
            table.completed("deltacommit", minute(-i), Contents.write(1, "f.parquet", "null"));
        }
        table.request("rollback", START, Contents.rollbackPlan(write));

        assertThat(at(hour(2)))
                .containsExactly(
                        "rollback_stuck critical",
                        "write_abandoned warning by rollback_stuck (caused)",
                        "ingestion_stale warning by rollback_stuck (caused)");
    }

    @Test
    void logsNeedBothTheCommitsAndTheTimeAndAPlanClearsIt() throws IOException {
        table.compaction(minute(-1), Duration.ZERO);
        for (int i = 0; i < 19; i++) {
            table.upsert(hour(2L * i), 1);
        }
        assertThat(at(hour(38))).as("an idle table is not behind").isEmpty();

        table.upsert(hour(35), 1);
        assertThat(at(hour(36).minusSeconds(1)))
                .as("a daily compactor has time")
                .doesNotContain("compaction_not_scheduled warning");
        assertThat(at(hour(38))).containsExactly("compaction_not_scheduled warning");
        assertThat(probe.poll().findings().get(0).summary())
                .isEqualTo("No compaction has run for 38h (limit 36h) and 20 deltacommits, and none is planned.");
        table.planCompaction(hour(38));
        assertThat(at(hour(39))).isEmpty();
    }

    @Test
    void aPendingCleanIsStuckAfterTwoHoursAndCountsItsFilesOnceItCompletes() throws IOException {
        String clean = table.request("clean", START, Contents.cleanPlan());
        assertThat(at(minute(119))).isEmpty();
        assertThat(at(hour(2))).containsExactly("cleaner_behind warning");

        table.complete(clean, "clean", hour(2), Contents.cleanThatFailed(7, 2));
        assertThat(at(hour(3))).isEmpty();
        assertThat(probe.scrape().value("hudi_clean_deleted_files_total")).isEqualTo(7);
        assertThat(probe.scrape().value("hudi_clean_failed_files_total")).isEqualTo(2);
    }

    @Test
    void anOldCleanIsNoFaultUntilFilesAreRewrittenAndUncompactedLogsExplainIt() throws IOException {
        table.completed("clean", day(-10), Contents.clean(1, ""));
        for (int i = 0; i < 19; i++) {
            table.completed("deltacommit", minute(i), Contents.write(1, "f.parquet", "1"));
        }
        assertThat(at(minute(20))).isEmpty();

        table.completed("deltacommit", minute(19), Contents.write(1, "f.parquet", "1"));
        assertThat(at(minute(20))).containsExactly("cleaner_behind warning");

        for (int i = 0; i < 5; i++) {
            table.upsert(hour(40 + i), 1);
        }
        assertThat(at(hour(45)))
                .containsExactly(
                        "compaction_not_scheduled warning",
                        "cleaner_behind warning by compaction_not_scheduled (caused)");
        table.completed("clean", hour(45).minusSeconds(60), Contents.clean(1, ""));
        assertThat(at(hour(45))).containsExactly("compaction_not_scheduled warning");
    }

    @ParameterizedTest
    @CsvSource({"compaction, true", "compaction, false", "clean, true", "rollback, false"})
    void aBrokenPlanGetsTenMinutesAndIsCriticalUntilAWriteCompletes(String action, boolean empty) throws IOException {
        String plan = table.request(action, START, empty ? Contents.EMPTY : GARBAGE);
        assertThat(at(minute(10))).as("it may not be closed yet").isEmpty();
        assertThat(at(minute(11))).containsExactly("instant_corrupt critical");

        table.upsert(minute(11), 1);
        assertThat(at(minute(12))).containsExactly("instant_corrupt warning");
        table.delete(plan + "*");
        assertThat(at(minute(13))).isEmpty();
    }

    @Test
    void filesThatMayBeEmptyOrThatWeMayNotReadAreNotCorrupt() throws IOException {
        table.start(table.request("commit", START, Contents.EMPTY), "commit", START);
        table.start(table.planCompaction(minute(1)), "compaction", minute(1));
        table.request("replacecommit", minute(2), Contents.EMPTY);
        String commit = table.upsert(minute(-1), 1);
        for (StorageException.Reason reason :
                List.of(StorageException.Reason.NOT_FOUND, StorageException.Reason.ACCESS_DENIED)) {
            probe.storage.fail(reason, request -> request.startsWith("read") && request.contains(commit));
            assertThat(at(hour(1))).isEmpty();
        }
    }

    /** As pasted into a bug report: an old release's names, no content, states left out, and a store's folder markers. */
    @Test
    void aListingAloneIsEnough() throws IOException {
        create(3);
        for (String name : List.of(
                "archived_$folder$",
                ".temp_$folder$",
                "20260530080000.deltacommit",
                "20260530081000.compaction.inflight",
                "20260530082000.inflight",
                "20260530083000.clean.inflight",
                "20260530090000.deltacommit",
                "20260531090000.rollback",
                "20260601080000.rollback",
                "20260601090000.rollback")) {
            table.file(name, Contents.EMPTY, day(200));
        }
        table.file("20260530084000.replacecommit.requested", GARBAGE, day(200));

        assertThat(Verdicts.of(probe.at(START).look()))
                .containsExactly(
                        "write_abandoned warning",
                        "compaction_stuck warning",
                        "clustering_stuck warning",
                        "instant_corrupt warning",
                        "retry_loop warning",
                        "cleaner_behind warning");
        assertThat(probe.look().findings())
                .as("that release has no procedures")
                .noneMatch(finding -> finding.remedy().contains("CALL"));
    }

    @Test
    void damagedPropertiesGetTenMinutesFromWhenTheyWereWritten() throws IOException {
        create(6);
        table.upsert(START, 1);
        table.properties("hoodie.properties", "", minute(55));
        assertThat(at(minute(64))).isEmpty();
        assertThat(at(minute(65))).containsExactly("properties_invalid critical");
    }

    @Test
    void missingPropertiesGetTenMinutesThroughARestartAndABackupWillDo() throws IOException {
        create(6);
        table.upsert(START, 1);
        Files.delete(table.base().resolve(".hoodie/hoodie.properties"));
        assertThat(at(hour(1))).isEmpty();
        assertThat(Verdicts.of(probe.look())).containsExactly("properties_invalid critical");
        probe.restart();
        assertThat(at(minute(69))).isEmpty();
        assertThat(at(minute(70))).containsExactly("properties_invalid critical");

        table.properties("hoodie.properties.backup", MadeUpTable.propertiesOf(6), START);
        assertThat(at(minute(71))).isEmpty();
        probe.storage.fail(StorageException.Reason.ACCESS_DENIED, request -> request.contains("hoodie.properties"));
        assertThat(probe.look().findings()).map(Finding::kind).containsExactly(FindingKind.TABLE_UNREADABLE);
    }

    @Test
    void anInstantInTheFutureIsANoteOnlyAfterItsZoneIsAllowedFor() throws IOException {
        table = new MadeUpTable(table.base(), 9, ZoneId.of("Asia/Shanghai"));
        table.upsert(minute(-2), 1);
        table.upsert(minute(-1), 1);
        assertThat(at(START)).isEmpty();

        probe = new Probe(table.base(), new TableSettings(Map.of(), ZoneOffset.UTC, null, Thresholds.NONE, null));
        assertThat(at(START)).containsExactly("clock_skew info");
        assertThat(probe.poll().findings().get(0).summary())
                .endsWith("lies 7h 59m (limit 10m) in the future, read in UTC (configured).");
        assertThat(at(minute(475))).isEmpty();
    }

    @Test
    void anUpgradeOrAResetIsANoteForADay() throws IOException {
        create(5);
        table.upsert(START, 1);
        assertThat(at(hour(1))).isEmpty();
        table.properties("hoodie.properties", MadeUpTable.propertiesOf(6), hour(1));
        assertThat(at(hour(2))).containsExactly("table_changed info");
        probe.restart();
        assertThat(at(hour(25))).containsExactly("table_changed info");
        assertThat(at(hour(26))).isEmpty();

        table.drop();
        table = new MadeUpTable(table.base(), 6);
        assertThat(at(hour(27))).containsExactly("table_changed info");
    }

    private void create(int version) throws IOException {
        table = new MadeUpTable(lake.resolve("v" + version), version);
        probe = new Probe(table.base());
    }

    private List<String> at(Instant now) {
        return Verdicts.of(probe.at(now).poll());
    }
}
