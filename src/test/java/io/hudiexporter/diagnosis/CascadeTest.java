package io.hudiexporter.diagnosis;

import static io.hudiexporter.model.finding.FindingKind.ARCHIVAL_BLOCKED;
import static io.hudiexporter.testing.MadeUpTable.START;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import io.hudiexporter.model.finding.CureStep;
import io.hudiexporter.model.finding.Finding;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.model.state.TableSnapshot;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.poll.Probe;
import io.hudiexporter.settings.TableSettings;
import io.hudiexporter.settings.Threshold;
import io.hudiexporter.testing.Contents;
import io.hudiexporter.testing.MadeUpArchive;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.testing.SampleTables;
import io.hudiexporter.testing.Scrape;
import io.hudiexporter.testing.SimulatedTable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Blocked archival, a stalled metadata table, and what explains them. */
class CascadeTest {
    private static final TableSettings TEN_COMMITS =
            Verdicts.with(ARCHIVAL_BLOCKED, Severity.WARNING, new Threshold.AtCount(10));

    @TempDir
    Path lake;

    private MadeUpTable table;

    static List<String> samples() throws IOException {
        return SampleTables.OURS.names();
    }

    @ParameterizedTest
    @MethodSource("samples")
    void theSamplesAreJudgedByTheirStories(String name) throws IOException {
        JsonNode expected = SampleTables.OURS.expected(name);
        Instant last = Instant.ofEpochMilli(Stream.of("requestEpochMs", "completionEpochMs")
                .flatMap(key -> expected.findValues(key).stream())
                .mapToLong(JsonNode::asLong)
                .max()
                .orElse(0));
        Path base = SampleTables.OURS.unpack(name, lake.resolve("t"));
        List<String> plans = expected.get("pendingCompactions").findValuesAsText("requestTs");

        assertThat(Verdicts.of(new Probe(base).at(last.plusSeconds(60)).look()))
                .isEqualTo(name.endsWith("schema_on_read") ? List.of("schema_breaking_change warning") : List.of());
        TableSnapshot later =
                new Probe(base, TEN_COMMITS).at(last.plus(Duration.ofHours(3))).look();
        assertThat(later.findings())
                .filteredOn(finding -> finding.kind() == FindingKind.COMPACTION_STUCK)
                .map(finding -> finding.instant().time())
                .isEqualTo(plans);
        assertThat(later.findings())
                .filteredOn(finding -> finding.kind() == ARCHIVAL_BLOCKED)
                .map(finding -> tuple(finding.instant().time(), finding.causedBy(), finding.suppressed()))
                .isEqualTo(
                        name.endsWith("archival_blocked")
                                ? List.of(tuple(plans.get(0), "compaction_stuck", Finding.Suppression.CAUSED))
                                : List.of());
    }

    @Test
    void anAbandonedWriteIsOneAlertUntilHudisLimitNearsAndNoneOnceItIsRolledBack() throws IOException {
        SimulatedTable simulated =
                new SimulatedTable(lake.resolve("t"), 6).copyOnWrite().appendingOnly();
        Probe probe = new Probe(simulated.table.base());
        List<List<String>> phases = new ArrayList<>();
        String abandoned = null;
        for (int commit = 0; commit < 1_000; commit++) {
            simulated.commit(Verdicts.minute(2L * commit), 10);
            if (commit == 40) {
                abandoned = simulated.begin(Verdicts.minute(81));
            }
            if (commit == 960) {
                simulated.rollBack(abandoned, Verdicts.minute(1_921));
            }
            if (commit < 100 || commit > 900 || commit % 25 == 0) {
                TableSnapshot snapshot = probe.at(
                                Verdicts.minute(2L * commit + 1).plusSeconds(10))
                        .poll();
                if (phases.isEmpty() || !phases.get(phases.size() - 1).equals(Verdicts.alerts(snapshot))) {
                    phases.add(Verdicts.alerts(snapshot));
                }
                if (commit == 500) {
                    assertCascade(probe, abandoned);
                }
            }
        }

        assertThat(phases)
                .containsExactly(
                        List.of(),
                        List.of("write_abandoned warning"),
                        List.of("metadata_compaction_stalled critical", "write_abandoned warning"),
                        List.of());
        assertThat(probe.poll().findings()).isEmpty();
    }

    private static void assertCascade(Probe probe, String abandoned) throws IOException {
        assertThat(Verdicts.of(probe.poll()))
                .containsExactly(
                        "write_abandoned warning",
                        "metadata_compaction_stalled warning by write_abandoned (caused)",
                        "archival_blocked warning by write_abandoned (caused)");
        List<CureStep> cure = probe.poll().findings().get(0).steps();
        assertThat(probe.poll().findings()).allSatisfy(finding -> {
            assertThat(finding.instant().time()).isEqualTo(abandoned);
            assertThat(finding.steps()).as("one cure for all").isEqualTo(cure);
        });
        assertThat(probe.scrape().all("hudi_table_finding")).hasSize(1);
        assertThat(probe.scrape().value("hudi_table_finding_instant_info", "instant=" + abandoned))
                .isOne();
        assertThat(probe.scrape().value("hudi_metadata_deltacommits_since_compaction"))
                .isEqualTo(461);
    }

    @Test
    void aMutedCauseExplainsNothing() throws IOException {
        table = new MadeUpTable(lake.resolve("t"), 9);
        table.planCompaction(START.minusSeconds(60));
        commits(0, 200);
        assertThat(verdicts(TableSettings.NONE, 200)).containsExactly("compaction_stuck warning");

        commits(200, 201);
        assertThat(verdicts(TableSettings.NONE, 201))
                .containsExactly("compaction_stuck warning", "archival_blocked warning by compaction_stuck (caused)");
        assertThat(verdicts(Verdicts.muting(FindingKind.COMPACTION_STUCK), 201))
                .containsExactly("archival_blocked warning");
        assertThat(verdicts(Verdicts.with(FindingKind.COMPACTION_STUCK, Severity.WARNING, new Threshold.Off()), 201))
                .containsExactly("archival_blocked warning");
        assertThat(verdicts(Verdicts.with(ARCHIVAL_BLOCKED, Severity.CRITICAL, new Threshold.AtCount(200)), 201))
                .contains("archival_blocked critical by compaction_stuck");
    }

    @Test
    void aLongRetentionIsNoFaultNorAreOldCleansOrAYoungPlan() throws IOException {
        table = new MadeUpTable(lake.resolve("t"), 6);
        for (int i = 0; i < 300; i++) {
            table.complete(
                    table.time(START.minus(Duration.ofDays(9)).plusSeconds(i)),
                    "clean",
                    START.minus(Duration.ofDays(9)).plusSeconds(i),
                    Contents.clean(1, ""));
        }
        commits(0, 150);
        assertThat(verdicts(TableSettings.NONE, 150)).isEmpty();

        commits(150, 650);
        table.planCompaction(Verdicts.minute(640).plusSeconds(40));
        assertThat(verdicts(TableSettings.NONE, 650)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {6, 9})
    void archivalThatHasStoppedForNoVisibleReasonIsCaughtAfterADayAndClearsWhenItRuns(int version) throws IOException {
        table = new MadeUpTable(lake.resolve("t"), version);
        MadeUpArchive archive = new MadeUpArchive(table);
        commits(0, 30);
        archive.keep(20, 25, Verdicts.minute(30));
        commits(30, 400);
        Probe probe = new Probe(table.base());
        assertThat(Verdicts.of(probe.at(Verdicts.hour(24)).look(), ARCHIVAL_BLOCKED))
                .isEmpty();

        assertThat(Verdicts.find(probe.at(Verdicts.hour(25)).poll(), ARCHIVAL_BLOCKED)
                        .summary())
                .isEqualTo(
                        "The active timeline has 390 completed commits (limit 200), and none has been archived for 24h 30m.");
        archive.keep(300, 300, Verdicts.hour(25));
        assertThat(Verdicts.of(probe.poll(), ARCHIVAL_BLOCKED)).isEmpty();
    }

    @Test
    void aSavepointIsANoteUntilItBlocksArchivalAndOneThatArchivalPassesStaysANote() throws IOException {
        table = new MadeUpTable(lake.resolve("t"), 9);
        String saved = table.completed("commit", Verdicts.day(-30), Contents.write(1, "f.parquet", "null"));
        table.complete(saved, "savepoint", Verdicts.day(-6), Contents.savepoint("ops", Verdicts.day(-6), ""));
        commits(0, 5);
        assertThat(verdicts(TableSettings.NONE, 5))
                .as("its age is not its commit's")
                .isEmpty();
        commits(1_440, 1_450);
        assertThat(verdicts(TableSettings.NONE, 1_450)).containsExactly("savepoint_old info");

        commits(1_450, 1_700);
        assertThat(verdicts(TableSettings.NONE, 1_700))
                .containsExactly("savepoint_old warning", "archival_blocked warning by savepoint_old (caused)");
        assertThat(new Probe(table.base())
                        .at(Verdicts.minute(1_700))
                        .look()
                        .findings()
                        .get(0)
                        .instants())
                .map(TimelineInstant::time)
                .containsExactly(saved);

        new MadeUpArchive(table).archive(time -> time.equals(table.time(START)), Verdicts.minute(1_700));
        assertThat(verdicts(TableSettings.NONE, 1_700)).containsExactly("savepoint_old info");
        table.delete("*.savepoint");
        assertThat(verdicts(TableSettings.NONE, 1_700)).isEmpty();
    }

    @Test
    void aReplaceCommitThatIsNeverCleanedHoldsArchival() throws IOException {
        table = new MadeUpTable(lake.resolve("t"), 6);
        String overwrite =
                table.completed("replacecommit", START.minusSeconds(60), Contents.commit("INSERT_OVERWRITE", 1, ""));
        commits(0, 210);

        assertThat(Verdicts.find(
                                new Probe(table.base()).at(Verdicts.minute(210)).look(), ARCHIVAL_BLOCKED)
                        .instant()
                        .time())
                .isEqualTo(overwrite);
        table.completed(
                "clean", Verdicts.minute(209).plusSeconds(40), Contents.clean(5, table.time(Verdicts.minute(200))));
        assertThat(verdicts(TableSettings.NONE, 211)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "6, true, 49, ''", "6, true, 50, warning", "6, false, 19, ''", "6, false, 20, warning",
        "6, true, 759, warning", "6, true, 770, critical", "9, true, 50, warning", "9, true, 1200, warning"
    })
    void theMetadataTableIsJudgedByItsCountAndItsRate(
            int version, boolean wasCompacted, int deltacommits, String severity) throws IOException {
        table = new MadeUpTable(lake.resolve("t"), version);
        MadeUpTable metadata = table.withMetadataTable();
        if (wasCompacted) {
            metadata.complete("00000000000000010", "deltacommit", START.minusSeconds(200), Contents.EMPTY);
            metadata.complete(
                    table.time(START.minusSeconds(100)) + (version < 8 ? "001" : ""),
                    "commit",
                    START.minusSeconds(90),
                    Contents.EMPTY);
        }
        for (int i = 0; i < deltacommits; i++) {
            metadata.complete(table.time(Verdicts.minute(i)), "deltacommit", Verdicts.minute(i), Contents.EMPTY);
        }
        commits(deltacommits - 5, deltacommits);

        assertThat(verdicts(TableSettings.NONE, deltacommits))
                .isEqualTo(severity.isEmpty() ? List.of() : List.of("metadata_compaction_stalled " + severity));
    }

    @Test
    void aStalledMetadataTableExplainsArchivalAndOneThatIsTurnedOffIsIgnored() throws IOException {
        table = new MadeUpTable(lake.resolve("t"), 9);
        MadeUpTable metadata = table.withMetadataTable();
        String plan = metadata.planCompaction(START);
        for (int i = 0; i < 210; i++) {
            metadata.complete(table.time(Verdicts.minute(i)), "deltacommit", Verdicts.minute(i), Contents.EMPTY);
        }
        commits(0, 210);
        Probe probe = new Probe(table.base()).at(Verdicts.minute(210));

        assertThat(Verdicts.of(probe.poll()))
                .containsExactly(
                        "metadata_compaction_stalled warning",
                        "archival_blocked warning by metadata_compaction_stalled (caused)");
        assertThat(probe.poll().findings().get(0).summary()).endsWith("its own compaction " + plan + " is pending.");
        assertThat(probe.scrape().value("hudi_metadata_pending_oldest_timestamp_seconds"))
                .isEqualTo(Scrape.seconds(START));

        table.properties(
                "hoodie.properties", MadeUpTable.propertiesOf(9) + "hoodie.table.metadata.partitions=\n", START);
        assertThat(Verdicts.of(probe.restart().poll())).containsExactly("index_removed warning");
        assertThat(probe.scrape().all("hudi_metadata_deltacommits_since_compaction"))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"6, false, true", "9, false, false", "9, true, true"})
    void whatBlocksTheMetadataTableDependsOnTheVersion(int version, boolean committedThere, boolean blocks)
            throws IOException {
        table = new MadeUpTable(lake.resolve("t"), version);
        MadeUpTable metadata = table.withMetadataTable();
        String clean = table.request("clean", START.minusSeconds(60), Contents.cleanPlan());
        for (int i = committedThere ? -1 : 0; i < 30; i++) {
            metadata.complete(table.time(Verdicts.minute(i)), "deltacommit", Verdicts.minute(i), Contents.EMPTY);
        }
        commits(0, 30);

        Finding stalled = Verdicts.find(
                new Probe(table.base()).at(Verdicts.minute(30)).look(), FindingKind.METADATA_COMPACTION_STALLED);
        assertThat(Optional.ofNullable(stalled.instant()).map(TimelineInstant::time))
                .isEqualTo(blocks ? Optional.of(clean) : Optional.empty());
        assertThat(stalled.causedBy()).isEqualTo(blocks ? "pending_clean" : null);
    }

    /** One for each minute, which only appends. */
    private void commits(int from, int to) throws IOException {
        for (int i = from; i < to; i++) {
            table.completed("deltacommit", Verdicts.minute(i), Contents.write(1, "f.parquet", "null"));
        }
    }

    private List<String> verdicts(TableSettings settings, int minute) {
        return Verdicts.of(
                new Probe(table.base(), settings).at(Verdicts.minute(minute)).look());
    }
}
