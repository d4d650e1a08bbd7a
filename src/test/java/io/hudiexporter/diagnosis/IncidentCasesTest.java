package io.hudiexporter.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.cli.TestExporter;
import io.hudiexporter.model.finding.CureStep;
import io.hudiexporter.model.finding.Finding;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.state.TableSnapshot;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.poll.Probe;
import io.hudiexporter.testing.FaultyStorage;
import io.hudiexporter.testing.SampleTables;
import io.hudiexporter.testing.TestClock;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Timelines in the shape of public incident reports, as one look and as a running exporter judge them. */
class IncidentCasesTest {
    private static final SampleTables CASES = new SampleTables(Path.of("src/test/resources/cases"));

    @TempDir
    Path lake;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            future_commit                  | 2024-03-13T06:00:00Z | ingestion_stale warning, clock_skew warning
            restart_loop_in_metadata       | 2025-09-02T18:05:00Z | retry_loop warning
            several_abandoned_writes       | 2024-05-20T12:00:00Z | write_abandoned warning
            rollback_of_a_completed_commit | 2026-12-25T16:19:17Z | rollback_stuck critical
            upgrade_stopped_halfway        | 2026-12-25T12:27:11Z | upgrade_stuck critical
            """)
    void eachHasItsAlerts(String name, Instant at, String alerts) throws Exception {
        Probe probe = new Probe(CASES.unpack(name, lake.resolve("t"))).at(at);
        assertThat(String.join(", ", Verdicts.alerts(probe.look()))).isEqualTo(alerts);

        try (TestExporter exporter = new TestExporter(
                TestExporter.watching(lake, TestExporter.FAST),
                TestExporter.ANY_PORT,
                new FaultyStorage(),
                new TestClock(at))) {
            assertThat(exporter.http.whenReady().scrape().all("hudi_table_finding"))
                    .map(series -> series.labels().get("finding") + " "
                            + series.labels().get("severity"))
                    .containsExactlyInAnyOrder(alerts.split(", ", -1));
        }
    }

    @Test
    void aCommitFromTheFutureDoesNotMakeATableFresh() throws IOException {
        TableSnapshot table = new Probe(
                        CASES.unpack("future_commit", lake.resolve("t")), Verdicts.fresh(Duration.ofHours(3)))
                .at(Instant.parse("2024-03-13T06:00:00Z"))
                .look();

        assertThat(Verdicts.of(table)).containsExactly("ingestion_stale critical", "clock_skew warning");
        assertThat(Verdicts.find(table, FindingKind.CLOCK_SKEW).summary()).contains("20240709060000000");
    }

    @Test
    void allFourDeadWritesAreAtFault() throws IOException {
        assertThat(worstOf("several_abandoned_writes", "2024-05-20T12:00:00Z").instants())
                .map(TimelineInstant::time)
                .containsExactly("20240518110000000", "20240518230000000", "20240519130000000", "20240520010000000");
    }

    @Test
    void resumingTheRollbackOfACompletedCommitLosesData() throws IOException {
        Finding finding = worstOf("rollback_of_a_completed_commit", "2026-12-25T16:19:17Z");

        assertThat(finding.summary()).contains("20261225111917562, a commit that is complete");
        assertThat(finding.steps())
                .allMatch(step -> step.command() == null)
                .last()
                .satisfies(step -> {
                    assertThat(step.text()).contains("resumes the rollback");
                    assertThat(step.risk()).isEqualTo(CureStep.Risk.LOSES_DATA);
                });
    }

    private Finding worstOf(String name, String at) throws IOException {
        return new Probe(CASES.unpack(name, lake.resolve("t")))
                .at(Instant.parse(at))
                .look()
                .findings()
                .get(0);
    }
}
