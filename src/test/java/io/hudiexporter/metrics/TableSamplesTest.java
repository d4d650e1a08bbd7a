package io.hudiexporter.metrics;

import static io.hudiexporter.testing.MadeUpTable.START;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.hudiexporter.poll.Probe;
import io.hudiexporter.settings.TableSettings;
import io.hudiexporter.settings.Thresholds;
import io.hudiexporter.testing.Contents;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.testing.Scrape;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableSamplesTest {
    @TempDir
    Path lake;

    @ParameterizedTest
    @CsvSource({"v6_0.15.0_empty", "v9_1.2.0_empty"})
    void aNewTableHasZerosForWhatIsCountedAndNothingForWhatIsUnknown(String name) throws IOException {
        Scrape scrape = Probe.ofSample(name, lake).scrape();

        assertThat(scrape.all("hudi_instant_duration_seconds_count"))
                .map(line -> tuple(line.labels().get("action"), line.value()))
                .containsExactly(tuple("deltacommit", 0.0), tuple("compaction", 0.0), tuple("clean", 0.0));
        assertThat(scrape.lines())
                .filteredOn(line -> line.name().endsWith("_timestamp_seconds"))
                .map(Scrape.Line::name)
                .containsExactly("hudi_table_last_poll_success_timestamp_seconds");
        assertThat(scrape.value("hudi_schema_columns")).isNull();
    }

    @Test
    void aTypicalTableCostsAtMost120Series() throws IOException {
        assertThat(Probe.ofSample("v9_1.2.0_mor_compaction_retried_completed", lake)
                        .scrape()
                        .lines())
                .hasSizeBetween(90, 120);
    }

    @Test
    void durationsFallIntoTheirBucketsAndAnActionsSeriesStay() throws IOException {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), 9);
        Probe probe = new Probe(table.base());
        assertThat(probe.scrape().all("hudi_timeline_instants", "action=restore"))
                .isEmpty();
        table.complete(table.time(START), "restore", START.plusSeconds(15), Contents.EMPTY);
        table.complete(table.time(START.plusSeconds(20)), "restore", START.plusSeconds(321), Contents.EMPTY);
        probe.poll();
        table.delete("*.restore");

        Scrape scrape = probe.scrape();
        assertThat(scrape.all("hudi_instant_duration_seconds_bucket", "action=restore"))
                .map(line -> line.labels().get("le") + ":" + (int) line.value())
                .containsExactly(
                        "5.0:0",
                        "15.0:1",
                        "60.0:1",
                        "300.0:1",
                        "900.0:2",
                        "3600.0:2",
                        "14400.0:2",
                        "86400.0:2",
                        "+Inf:2");
        assertThat(scrape.value("hudi_instant_duration_seconds_sum", "action=restore"))
                .isEqualTo(316);
        assertThat(scrape.value("hudi_instant_last_duration_seconds", "action=restore"))
                .isEqualTo(301);
        assertThat(scrape.value("hudi_timeline_instants", "action=restore", "state=completed"))
                .isZero();
    }

    @Test
    void anEmptyCommitIsACommitButNoData() throws IOException {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), 9);
        table.upsert(START, 1);
        table.upsert(START.plusSeconds(60), 0);

        Scrape scrape = new Probe(table.base()).scrape();
        assertThat(scrape.value("hudi_ingestion_last_commit_timestamp_seconds"))
                .isEqualTo(Scrape.seconds(START.plusSeconds(90)));
        assertThat(scrape.value("hudi_ingestion_last_data_timestamp_seconds"))
                .isEqualTo(Scrape.seconds(START.plusSeconds(30)));
    }

    @Test
    void eventTimesShowOnlyWhereTheWriterRecordsThem() throws IOException {
        assertThat(Probe.ofSample("v9_1.2.0_streaming_source", lake)
                        .scrape()
                        .value("hudi_ingestion_max_event_timestamp_seconds"))
                .isEqualTo(1798193314.591);
        assertThat(Probe.ofSample("v6_0.15.0_streaming_source", lake)
                        .scrape()
                        .value("hudi_ingestion_max_event_timestamp_seconds"))
                .isNull();
    }

    @ParameterizedTest
    @CsvSource({
        "v6_0.15.0_mor_compaction_retried_pending, 2",
        "v9_1.1.1_mor_compaction_retried_pending, 2",
        "v9_1.2.0_mor_compaction_retried_completed, 0"
    })
    void failedAttemptsAreTheRollbacksOfThePendingPlan(String name, int attempts) throws IOException {
        assertThat(Probe.ofSample(name, lake).scrape().value("hudi_compaction_failed_attempts"))
                .isEqualTo(attempts);
    }

    @Test
    void configuredLabelsAreOnEverySeriesAndStayText() throws IOException {
        TableSettings settings = new TableSettings(
                Map.of("team", "a\"} 1\nevil{\\"), null, Duration.ofMinutes(15), Thresholds.NONE, null);

        Scrape scrape = new Probe(new MadeUpTable(lake.resolve("t"), 9).base(), settings).scrape();
        assertThat(scrape.lines())
                .allSatisfy(line -> assertThat(line.labels())
                        .containsEntry("team", "a\\\"} 1\\nevil{\\\\")
                        .containsEntry("table", "lake.t")
                        .containsEntry("source", "lake"));
        assertThat(scrape.value("hudi_table_freshness_target_seconds")).isEqualTo(900);
    }
}
