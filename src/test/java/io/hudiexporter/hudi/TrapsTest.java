package io.hudiexporter.hudi;

import static io.hudiexporter.testing.MadeUpTable.START;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantState;
import io.hudiexporter.model.timeline.Timeline;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.model.timeline.TimelineZone;
import io.hudiexporter.poll.Probe;
import io.hudiexporter.testing.Contents;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.testing.SampleTables;
import io.hudiexporter.testing.Scrape;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The fifteen ways in which a reader of Hudi's timeline usually goes wrong. */
class TrapsTest {
    @TempDir
    Path lake;

    @Test
    void trap01_servicesCompleteUnderTheNameOfAWrite() throws IOException {
        MadeUpTable table = table(9);
        table.start(table.time(START), "commit", START);
        table.compaction(minute(1), Duration.ZERO);
        table.complete(
                table.request("logcompaction", minute(3), Contents.plan(1)), "deltacommit", minute(4), Contents.EMPTY);
        table.complete(
                table.request("clustering", minute(5), Contents.EMPTY), "replacecommit", minute(6), Contents.EMPTY);

        assertThat(new Probe(table.base()).timeline().instants())
                .map(instant -> tuple(instant.action(), instant.state()))
                .containsExactly(
                        tuple(Action.COMMIT, InstantState.INFLIGHT),
                        tuple(Action.COMPACTION, InstantState.COMPLETED),
                        tuple(Action.LOGCOMPACTION, InstantState.COMPLETED),
                        tuple(Action.CLUSTERING, InstantState.COMPLETED));
    }

    @Test
    void trap02_anInstantIsNeitherItsTimeNorItsFileName() throws IOException {
        MadeUpTable table = table(9);
        Probe probe = watch(table);
        String commit = table.upsert(START, 1);
        table.complete(commit, "savepoint", minute(9), Contents.EMPTY);
        String clean = table.completed("clean", minute(1), Contents.EMPTY);
        probe.poll();
        table.complete(clean, "clean", minute(2), Contents.EMPTY);

        Scrape scrape = probe.scrape();
        assertThat(probe.timeline().instants())
                .map(TimelineInstant::action)
                .containsExactly(Action.DELTACOMMIT, Action.SAVEPOINT, Action.CLEAN);
        assertThat(scrape.value("hudi_instant_duration_seconds_count", "action=clean"))
                .isOne();
        assertThat(scrape.value("hudi_instant_last_completed_timestamp_seconds", "action=clean"))
                .isEqualTo(Scrape.seconds(minute(2)));
        assertThat(scrape.value("hudi_instant_last_duration_seconds", "action=savepoint"))
                .isNull();
    }

    @Test
    void trap03_timesAreTextAndNotAlwaysDates() throws IOException {
        MadeUpTable table = table(6);
        table.file("00000000000001.commit.requested", Contents.EMPTY, START);
        table.file("00000000000000010.deltacommit", Contents.upsert(1), START);
        table.file("20260601100000.clean.requested", Contents.EMPTY, START);
        table.file("20260601100100000001.compaction.requested", Contents.plan(1), minute(1));
        table.file("20261399999999999.rollback.requested", Contents.EMPTY, START);
        Probe probe = new Probe(table.base());

        assertThat(probe.timeline().instants())
                .map(instant -> tuple(instant.time(), instant.requestedAt()))
                .containsExactly(
                        tuple("00000000000000010", null),
                        tuple("00000000000001", null),
                        tuple("20260601100000", START.plusMillis(999)),
                        tuple("20260601100100000001", minute(1)),
                        tuple("20261399999999999", null));
        assertThat(probe.scrape().value("hudi_instant_pending_oldest_age_seconds", "action=commit"))
                .isNull();
    }

    @Test
    void trap04_neitherUtcNorThePropertyCanBeAssumed() throws IOException {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), 6, ZoneId.of("Asia/Kathmandu"));
        table.properties(
                "hoodie.properties", MadeUpTable.propertiesOf(6) + "hoodie.table.timeline.timezone=UTC\n", START);
        table.upsert(START, 1);
        table.upsert(minute(1), 1);

        Timeline timeline = new Probe(table.base()).timeline();
        assertThat(timeline.zone()).isEqualTo(new TimelineZone(ZoneOffset.of("+05:45"), TimelineZone.Method.INFERRED));
        assertThat(timeline.instants()).map(TimelineInstant::requestedAt).containsExactly(START, minute(1));
    }

    @Test
    void trap05_aCopyHasLostItsCompletionTimes() throws IOException {
        MadeUpTable table = table(6);
        table.upsert(START, 1);
        table.upsert(minute(1), 1);
        try (Stream<Path> files = Files.list(table.timeline())) {
            for (Path file : files.toList()) {
                Files.setLastModifiedTime(file, FileTime.from(START.plus(Duration.ofHours(3))));
            }
        }

        Scrape scrape = new Probe(table.base()).scrape();
        assertThat(scrape.all("hudi_instant_last_duration_seconds")).isEmpty();
        assertThat(scrape.value("hudi_table_timezone_offset_seconds", "method=assumed"))
                .isZero();
        assertThat(scrape.value("hudi_ingestion_last_commit_timestamp_seconds")).isEqualTo(Scrape.seconds(minute(1)));
    }

    @Test
    void trap06_theBytesChooseTheParserAndNotTheLayout() throws IOException {
        byte[] avro = SampleTables.OURS.files("v9_1.2.0_cow_services").stream()
                .filter(file -> file.path().equals(".hoodie/timeline/20261225110924058_20261225110925629.commit"))
                .findFirst()
                .orElseThrow()
                .content();
        for (int version : List.of(6, 9)) {
            MadeUpTable table = new MadeUpTable(lake.resolve("v" + version), version);
            Probe probe = watch(table);
            table.completed("deltacommit", START, avro);
            table.upsert(minute(1), 100);
            table.completed("deltacommit", minute(2), Contents.EMPTY);
            table.completed("deltacommit", minute(3), Arrays.copyOf(avro, avro.length - 40));

            Scrape scrape = probe.scrape();
            assertThat(scrape.value("hudi_ingestion_records_total", "change=insert"))
                    .isEqualTo(112);
            assertThat(scrape.value("hudi_timeline_instants", "action=deltacommit", "state=completed"))
                    .isEqualTo(4);
        }
    }

    @Test
    void trap07_missingPropertiesAreNoDroppedTable() throws IOException {
        Probe probe = Probe.ofSample("v8_1.0.2_archived", lake);
        Timeline before = probe.timeline();
        Files.delete(lake.resolve("v8_1.0.2_archived/.hoodie/hoodie.properties"));

        Timeline after = probe.after(Duration.ofHours(1)).timeline();
        assertThat(after.notes()).containsExactly("hoodie.properties is missing.");
        assertThat(after.info()).isEqualTo(before.info());
        assertThat(after.instants()).isNotEmpty().isEqualTo(before.instants());
        assertThat(probe.storage.drainRequests()).noneMatch(request -> request.contains("/.hoodie/archived"));
    }

    @Test
    void trap08_theGreatestTimeIsNoCursor() throws IOException {
        MadeUpTable table = table(9);
        String slow = table.request("deltacommit", START, Contents.EMPTY);
        String plan = table.planCompaction(minute(1));
        Path attempt = table.start(plan, "compaction", minute(2));
        String doomed = table.request("deltacommit", minute(3), Contents.EMPTY);
        table.upsert(minute(4), 1);
        Probe probe = watch(table);

        table.complete(slow, "deltacommit", minute(10), Contents.upsert(7));
        Files.delete(attempt);
        table.delete(doomed + "*");

        Scrape scrape = probe.scrape();
        assertThat(scrape.value("hudi_ingestion_records_total", "change=insert"))
                .isEqualTo(7);
        assertThat(scrape.value("hudi_instant_last_duration_seconds", "action=deltacommit"))
                .isEqualTo(600);
        assertThat(scrape.value("hudi_timeline_instants", "action=compaction", "state=requested"))
                .isOne();
        assertThat(scrape.value("hudi_instant_pending_oldest_age_seconds", "action=deltacommit"))
                .isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {6, 9})
    void trap09_aCompactionsDurationIsNotItsRunningTime(int version) throws IOException {
        MadeUpTable table = table(version);
        table.compaction(START, Duration.ofMinutes(40));

        Scrape scrape = new Probe(table.base()).scrape();
        assertThat(scrape.value("hudi_instant_last_duration_seconds", "action=compaction"))
                .isEqualTo(41 * 60);
        assertThat(scrape.value("hudi_compaction_last_wait_seconds")).isEqualTo(40 * 60);
        assertThat(scrape.value("hudi_compaction_last_run_seconds")).isEqualTo(60);
    }

    @Test
    void trap10_inflightIsNotRunningAndNoHeartbeatIsNotDead() throws IOException {
        Probe crashed = Probe.ofSample("v6_0.15.0_mor_compaction_inflight", lake);

        assertThat(crashed.poll().findings()).isEmpty();
        assertThat(crashed.after(Duration.ofHours(2)).poll().findings())
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.kind()).isEqualTo(FindingKind.COMPACTION_STUCK);
                    assertThat(finding.remedy())
                            .contains("may still be running", "Make sure that no job is running compaction");
                });
    }

    @Test
    void trap10_noPendingPlanIsNotARecentCompaction() throws IOException {
        MadeUpTable table = table(9);
        table.compaction(START, Duration.ZERO);
        table.upsert(minute(5), 1);
        table.upsert(minute(6), 1);

        Scrape scrape = new Probe(table.base()).scrape();
        assertThat(scrape.value("hudi_instant_pending_oldest_age_seconds", "action=compaction"))
                .isZero();
        assertThat(scrape.value("hudi_deltacommits_since_compaction")).isEqualTo(2);
    }

    @Test
    void trap11_onlyChangedRecordsOfIngestionAreIngested() throws IOException {
        MadeUpTable table = table(6);
        Probe probe = watch(table);
        table.upsert(START, 5);
        table.compaction(minute(1), Duration.ZERO);
        table.completed("replacecommit", minute(3), Contents.commit("CLUSTER", 70, ""));
        table.completed("replacecommit", minute(4), Contents.commit("DELETE_PARTITION", 0, ""));
        table.completed("deltacommit", minute(5), Contents.commit("ALTER_SCHEMA", 0, ""));
        table.file(table.time(minute(6)) + ".deltacommit.inflight", Contents.upsert(900), minute(6));

        Scrape scrape = probe.scrape();
        assertThat(scrape.value("hudi_ingestion_records_total", "change=insert"))
                .isEqualTo(5);
        assertThat(scrape.value("hudi_ingestion_last_commit_timestamp_seconds"))
                .isEqualTo(Scrape.seconds(START.plusSeconds(30)));
        assertThat(scrape.value("hudi_written_bytes_total", "action=clustering"))
                .isEqualTo(7000);
    }

    @Test
    void trap12_onlyWritersChangeTheSchema() throws IOException {
        MadeUpTable table = table(6);
        table.completed("deltacommit", START, Contents.commit("UPSERT", 1, Contents.schema("id", "name")));
        Probe probe = watch(table);
        table.compaction(minute(1), Duration.ZERO);
        table.completed("deltacommit", minute(3), Contents.commit("DELETE", 1, Contents.schema("id")));
        table.completed("deltacommit", minute(4), Contents.commit("UPSERT", 1, ""));
        table.completed("deltacommit", minute(5), Contents.commit("UPSERT", 1, "\"null\""));
        table.completed(
                "deltacommit",
                minute(6),
                Contents.commit("UPSERT", 1, Contents.schema("_hoodie_commit_time", "id", "name")));
        table.completed(
                "deltacommit",
                minute(7),
                Contents.commit("UPSERT", 1, Contents.schema("id", "name").replace("row", "hoodie_source")));
        table.file(".schema/" + table.time(minute(7)) + ".schemacommit", Contents.EMPTY, minute(7));

        Scrape scrape = probe.scrape();
        assertThat(scrape.all("hudi_schema_changes_total"))
                .map(Scrape.Line::value)
                .containsExactly(0.0, 0.0);
        assertThat(scrape.value("hudi_schema_columns")).isEqualTo(2);
    }

    @Test
    void trap13_theContentOfARequestTellsClusteringFromOverwrite() throws IOException {
        Probe layout1 = Probe.ofSample("v6_0.15.0_cow_services", lake);
        Path hoodie = lake.resolve("v6_0.15.0_cow_services/.hoodie");
        Files.delete(hoodie.resolve("20261225111139311.replacecommit"));
        assertThat(layout1.timeline().pending(Action.REPLACECOMMIT))
                .map(TimelineInstant::time)
                .containsExactly("20261225111139311");
        assertThat(layout1.timeline().pending(Action.CLUSTERING))
                .map(TimelineInstant::time)
                .containsExactly("20261225111153000");

        MadeUpTable upgraded = table(9);
        byte[] overwrite = Files.readAllBytes(hoodie.resolve("20261225111139311.replacecommit.requested"));
        upgraded.request("clustering", START, overwrite);
        upgraded.complete(
                upgraded.request("clustering", minute(1), overwrite),
                "replacecommit",
                minute(2),
                Contents.commit("INSERT_OVERWRITE", 1, ""));
        assertThat(new Probe(upgraded.base()).timeline().instants())
                .map(TimelineInstant::action)
                .containsExactly(Action.REPLACECOMMIT, Action.REPLACECOMMIT);
    }

    @Test
    void trap14_anOldCleanOrRestoreIsNoFault() throws IOException {
        MadeUpTable table = table(6);
        Instant lastYear = START.minus(Duration.ofDays(365));
        table.completed("restore", lastYear, Contents.EMPTY);
        table.completed("indexing", lastYear.plusSeconds(60), Contents.EMPTY);
        table.completed("clean", lastYear.plusSeconds(120), Contents.EMPTY);
        table.upsert(minute(59), 1);

        Scrape scrape = new Probe(table.base()).scrape();
        assertThat(scrape.all("hudi_table_finding")).isEmpty();
        assertThat(scrape.all("hudi_instant_pending_oldest_age_seconds"))
                .hasSize(5)
                .allMatch(line -> line.value() == 0);
    }

    @Test
    void trap15_countersOutliveTheInstantsThatTheyCounted() throws IOException {
        MadeUpTable table = table(9);
        Probe probe = watch(table);
        String first = table.upsert(START, 3);
        probe.poll();
        table.upsert(minute(1), 4);
        table.delete(first + "*");
        probe.poll();
        table.drop();
        probe.poll();
        table(9).upsert(minute(2), 5);

        Scrape scrape = probe.scrape();
        assertThat(scrape.value("hudi_timeline_instants", "action=deltacommit", "state=completed"))
                .isOne();
        assertThat(scrape.value("hudi_ingestion_records_total", "change=insert"))
                .isEqualTo(12);
        assertThat(scrape.value("hudi_instant_duration_seconds_count", "action=deltacommit"))
                .isEqualTo(3);
    }

    private MadeUpTable table(int version) throws IOException {
        return new MadeUpTable(lake.resolve("t"), version);
    }

    /** With the baseline taken. */
    private static Probe watch(MadeUpTable table) {
        Probe probe = new Probe(table.base());
        probe.poll();
        return probe;
    }

    private static Instant minute(int minute) {
        return START.plus(Duration.ofMinutes(minute));
    }
}
