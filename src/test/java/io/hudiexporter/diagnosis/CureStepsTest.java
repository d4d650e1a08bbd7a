package io.hudiexporter.diagnosis;

import static io.hudiexporter.diagnosis.Verdicts.day;
import static io.hudiexporter.diagnosis.Verdicts.hour;
import static io.hudiexporter.diagnosis.Verdicts.minute;
import static io.hudiexporter.testing.MadeUpTable.START;
import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.model.finding.CureStep;
import io.hudiexporter.model.finding.Finding;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.poll.Probe;
import io.hudiexporter.settings.PipelineSettings;
import io.hudiexporter.settings.TableSettings;
import io.hudiexporter.settings.Thresholds;
import io.hudiexporter.settings.WriterOptions;
import io.hudiexporter.storage.StorageException;
import io.hudiexporter.testing.Contents;
import io.hudiexporter.testing.MadeUpTable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The steps that no cure test can run, and what must never be printed. {@code CureIT} runs the others. */
class CureStepsTest {
    private static final Map<String, String> LOCKED = Map.of(
            "hoodie.write.concurrency.mode",
            "optimistic_concurrency_control",
            "hoodie.write.lock.provider",
            "com.example.Lock");

    @TempDir
    Path lake;

    private MadeUpTable table;

    @ParameterizedTest
    @CsvSource({"1, false", "3, false", "4, false", "5, false", "6, true", "7, false", "8, true", "9, true", "10, false"
    })
    void onlyTheCommandsOfATestedVersionAreTried(int version, boolean tried) throws IOException {
        breakInEveryWay(version);

        assertThat(findings(WriterOptions.NONE))
                .hasSize(6)
                .allSatisfy(finding -> assertThat(finding.steps())
                        .allMatch(step -> step.tried() == (tried && step.command() != null)));
    }

    @ParameterizedTest
    @CsvSource({"3, ''", "5, compaction_stuck"})
    void aTableThatIsTooOldForAProcedureGetsTheManualWay(int version, String withSql) throws IOException {
        breakInEveryWay(version);
        List<Finding> findings = findings(WriterOptions.NONE);

        assertThat(findings.stream()
                        .filter(finding -> !sqlOf(finding).isEmpty())
                        .map(finding -> finding.kind().label())
                        .collect(Collectors.joining()))
                .isEqualTo(withSql);
        assertThat(findings)
                .allSatisfy(finding ->
                        assertThat(finding.steps()).anyMatch(step -> step.risk() == CureStep.Risk.CHANGES_TABLE));
        assertThat(findings)
                .filteredOn(finding -> finding.kind() != FindingKind.SAVEPOINT_OLD)
                .allSatisfy(finding -> assertThat(finding.steps().get(0).text()).startsWith("Stop every job"));
    }

    @Test
    void writersThatHaveOnlyALockWithinTheirProcessHaveToStop() throws IOException {
        table = new MadeUpTable(lake.resolve("t"), 9);
        table.planCompaction(START);
        Map<String, String> inProcess = new HashMap<>(LOCKED);
        inProcess.put("hoodie.write.lock.provider", "org.apache.hudi.client.transaction.lock.InProcessLockProvider");

        assertThat(firstStep(LOCKED)).endsWith("The writers may go on, since the commands take their lock.");
        assertThat(firstStep(inProcess)).startsWith("Stop every job");
        assertThat(findings(WriterOptions.NONE).get(0).steps().get(1).text())
                .startsWith("The writers' lock is not known.")
                .contains("writer_options");
    }

    @Test
    void aRunningWriteWithoutAHeartbeatHasToStopInSpiteOfTheLock() throws IOException {
        table = new MadeUpTable(lake.resolve("t"), 9);
        table.request("deltacommit", START, Contents.EMPTY);
        table.upsert(minute(1), 1);
        String running = table.request("deltacommit", hour(7), Contents.EMPTY);
        assertThat(firstStep(LOCKED)).startsWith("Stop every job").contains("keeps no heartbeat");

        table.heartbeat(running, hour(8));
        assertThat(firstStep(LOCKED)).contains("The writers may go on");
    }

    @Test
    void aRetentionIsNeverGuessed() throws IOException {
        table = new MadeUpTable(lake.resolve("t"), 9);
        table.completed("clean", day(-10), Contents.clean(1, ""));
        for (int i = 0; i < 20; i++) {
            table.completed("deltacommit", minute(450 + i), Contents.write(1, "f.parquet", "1"));
        }
        Finding unknown = findings(WriterOptions.NONE).get(0);
        assertThat(sqlOf(unknown)).isEmpty();
        assertThat(unknown.remedy()).contains("retention is not known", "writer_options");

        assertThat(sqlOf(findings(options(Map.of(
                                "hoodie.cleaner.policy",
                                "KEEP_LATEST_BY_HOURS",
                                "hoodie.cleaner.commits.retained",
                                "3")))
                        .get(0)))
                .as("that of another policy")
                .isEmpty();
        assertThat(findings(options(Map.of("hoodie.cleaner.hours.retained", "72")))
                        .get(0)
                        .steps())
                .filteredOn(step -> step.risk() == CureStep.Risk.CHANGES_TABLE)
                .singleElement()
                .satisfies(step -> {
                    assertThat(step.tried()).isFalse();
                    assertThat(step.command()).contains("'KEEP_LATEST_BY_HOURS', hours_retained => 72");
                });
    }

    @Test
    void aFlinkTableIsToldWhatARestartDoes() throws IOException {
        breakInEveryWay(6);
        assertThat(findings(WriterOptions.NONE))
                .noneMatch(finding -> finding.remedy().contains("Flink job"));

        table.properties(".aux/view_storage_conf.properties", "", START);
        assertThat(findings(WriterOptions.NONE))
                .filteredOn(finding -> finding.kind() != FindingKind.SAVEPOINT_OLD)
                .hasSize(5)
                .allSatisfy(
                        finding -> assertThat(finding.steps().stream().skip(1).map(CureStep::text))
                                .anyMatch(text -> text.contains("Flink job") && text.contains("restart")));
    }

    @Test
    void aSecretOrAValueThatWouldEndItsStatementIsOnlyNamed() throws IOException {
        breakInEveryWay(9);
        WriterOptions options = new WriterOptions(
                Map.of("hoodie.a", "x; DROP TABLE t", "hoodie.b", "${env.HOME}", "hoodie.c", "one\ntwo"),
                Set.of("hoodie.write.lock.password"));

        assertThat(findings(options))
                .allSatisfy(finding -> assertThat(finding.remedy())
                        .contains("hoodie.a, hoodie.b, hoodie.c, hoodie.write.lock.password.")
                        .doesNotContain("DROP TABLE t", "HOME", "one\n"));
    }

    @Test
    void aRecordIndexOfAnUnknownKindGetsNoCommand() throws IOException {
        breakInEveryWay(9);
        table.properties(
                "hoodie.properties",
                MadeUpTable.propertiesOf(9) + "hoodie.table.metadata.partitions=files,record_index\n",
                START);
        table.properties(".index_defs/index.json", "{", START);

        assertThat(findings(WriterOptions.NONE)).hasSize(6).allSatisfy(finding -> {
            assertThat(sqlOf(finding)).isEmpty();
            assertThat(finding.remedy()).contains("index.json could not be read");
        });
    }

    @Test
    void twoTablesOfOneNameAreNotRegisteredUnderTheSame() throws IOException {
        List<String> lastStatements = new ArrayList<>();
        for (String folder : List.of("a", "b")) {
            table = new MadeUpTable(lake.resolve(folder), 9);
            table.request("clean", START, Contents.cleanPlan());
            lastStatements.add(sqlOf(findings(WriterOptions.NONE).get(0)).stream()
                    .reduce((one, next) -> next)
                    .orElseThrow());
        }

        assertThat(lastStatements).doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @CsvSource({"8, 0, true", "8, 2, false", "9, 2, true"})
    void hudi10GetsNoSqlForAWriteThatTheMetadataCompactionHasPassed(int version, int compactedAt, boolean hasSql)
            throws IOException {
        table = new MadeUpTable(lake.resolve("t"), version);
        MadeUpTable metadata = table.withMetadataTable();
        metadata.compaction(minute(compactedAt), Duration.ZERO);
        metadata.complete(
                table.request("deltacommit", minute(1), Contents.EMPTY), "deltacommit", minute(4), Contents.EMPTY);
        table.upsert(hour(7), 1);

        Finding abandoned = findings(WriterOptions.NONE).get(0);
        assertThat(!sqlOf(abandoned).isEmpty()).isEqualTo(hasSql);
        assertThat(abandoned.remedy().contains("Hudi 1.0 refuses")).isEqualTo(!hasSql);
    }

    @ParameterizedTest
    @CsvSource({"expr_index_a, true", "column_stats, false"})
    void aCleanComesWithAWarningOfExpressionIndexes(String index, boolean warned) throws IOException {
        table = new MadeUpTable(lake.resolve("t"), 9);
        table.properties(
                "hoodie.properties",
                MadeUpTable.propertiesOf(9) + "hoodie.table.metadata.partitions=files," + index + "\n",
                START);
        table.request("clean", START, Contents.cleanPlan());

        assertThat(findings(WriterOptions.NONE).get(0).remedy().contains("expression indexes"))
                .isEqualTo(warned);
    }

    @Test
    void noCureIsPublishedBeforeTheTracesAreRead() throws IOException {
        breakInEveryWay(9);
        Probe probe = new Probe(table.base()).at(hour(8));
        List<Integer> findingsMeanwhile = new ArrayList<>();
        probe.storage.fail(StorageException.Reason.ACCESS_DENIED, request -> {
            if (request.contains(".aux")) {
                findingsMeanwhile.add(probe.published().findings().size());
            }
            return false;
        });

        assertThat(probe.poll().findings()).isNotEmpty();
        assertThat(findingsMeanwhile).containsExactly(0);
    }

    private void breakInEveryWay(int version) throws IOException {
        table = new MadeUpTable(lake.resolve("t"), version);
        String saved = table.upsert(day(-8), 1);
        table.complete(saved, "savepoint", day(-8).plusSeconds(60), Contents.savepoint("me", day(-8), ""));
        table.request("deltacommit", START, Contents.EMPTY);
        table.planCompaction(minute(1));
        table.request(
                table.hasLayout2() ? "clustering" : "replacecommit", minute(2), Contents.replaceRequest("CLUSTER"));
        table.request("clean", minute(3), Contents.cleanPlan());
        table.request("rollback", minute(4), Contents.rollbackPlan(table.time(minute(-1))));
        table.upsert(hour(7), 1);
    }

    private List<Finding> findings(WriterOptions options) {
        return new Probe(
                        table.base(),
                        new TableSettings(
                                Map.of(), null, null, Thresholds.NONE, null, options, null, PipelineSettings.NONE))
                .at(hour(8))
                .look()
                .findings();
    }

    private String firstStep(Map<String, String> options) {
        return findings(options(options)).get(0).steps().get(0).text();
    }

    private static WriterOptions options(Map<String, String> values) {
        return new WriterOptions(values, Set.of());
    }

    private static List<String> sqlOf(Finding finding) {
        return finding.steps().stream()
                .filter(step -> step.language() == CureStep.Language.SQL)
                .map(CureStep::command)
                .toList();
    }
}
