package io.hudiexporter.pipeline;

import static io.hudiexporter.pipeline.WatchedLake.commit;
import static io.hudiexporter.pipeline.WatchedLake.flow;
import static io.hudiexporter.pipeline.WatchedLake.minute;
import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.model.finding.Finding;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.input.Backlog;
import io.hudiexporter.model.input.InputLag;
import io.hudiexporter.settings.Shard;
import io.hudiexporter.storage.StorageException;
import io.hudiexporter.testing.Contents;
import io.hudiexporter.testing.MadeUpArchive;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.testing.Scrape;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableLagTest {
    private static final String B_READS_A = "{match: lake.b, inputs: [{table: lake.a}]}";

    @TempDir
    Path folder;

    private WatchedLake lake;

    @BeforeEach
    void start() {
        lake = new WatchedLake(folder);
    }

    @ParameterizedTest
    @CsvSource({
        "6, UTC, _upstream_instant, false",
        "9, Asia/Shanghai, _upstream_instant, false",
        "9, UTC, _upstream_instant, true",
        "6, America/Los_Angeles, deltastreamer.checkpoint.key, false",
        "9, UTC, deltastreamer.checkpoint.key, false",
        "9, America/Los_Angeles, streamer.checkpoint.key.v2, true"
    })
    void onlyCommitsWithDataPastThePositionWait(int version, ZoneId zone, String key, boolean byCompletion)
            throws Exception {
        MadeUpTable a = new MadeUpTable(lake.path("a"), version, zone);
        MadeUpTable b = lake.table("b", 9);
        commit(a, minute(0), 1);
        String read = commit(a, minute(1), 2);
        commit(b, minute(6), 2, key, byCompletion ? a.time(minute(1).plusSeconds(30)) : read);
        commit(a, minute(2), 0);
        commit(a, minute(3), 4);
        a.compaction(minute(4), Duration.ZERO);
        a.completed("clean", minute(5), Contents.clean(1, read));
        commit(a, minute(7), 8);
        a.request("deltacommit", minute(8), Contents.EMPTY);
        b.compaction(minute(7), Duration.ZERO);
        commit(b, minute(9), 1);

        InputLag lag = lake.check(minute(10), B_READS_A).input("b");

        assertThat(lag)
                .isEqualTo(new InputLag(
                        InputLag.Kind.TABLE,
                        "lake.a",
                        InputLag.Method.COMMIT,
                        false,
                        new Backlog(2L, 12L, minute(3).plusSeconds(30)),
                        null,
                        false,
                        null));
        assertThat(lake.snapshot("a").links().readers()).containsExactly("lake.b");
        Scrape scrape = lake.scrape().ofTable("lake.b");
        assertThat(scrape.value("hudi_input_waiting_commits", "input=lake.a")).isEqualTo(2);
        assertThat(scrape.value("hudi_input_waiting_records", "input=lake.a")).isEqualTo(12);
        assertThat(scrape.value("hudi_input_waiting_oldest_timestamp_seconds", "input=lake.a"))
                .isEqualTo(Scrape.seconds(minute(3).plusSeconds(30)));
    }

    @Test
    void aCommitThatBeganBeforeACompletionTimeAndEndedAfterItWaits() throws Exception {
        MadeUpTable a = lake.table("a", 9);
        a.complete(a.request("deltacommit", minute(0), Contents.EMPTY), "deltacommit", minute(5), Contents.upsert(7));
        commit(a, minute(1), 1);
        commit(
                lake.table("b", 9),
                minute(2),
                1,
                "streamer.checkpoint.key.v2",
                a.time(minute(1).plusSeconds(30)));

        assertThat(lake.check(minute(10), B_READS_A).input("b").backlog()).isEqualTo(new Backlog(1L, 7L, minute(5)));
    }

    @Test
    void withoutAPositionWhatCompletedAfterTheLastIngestionBeganWaits() throws Exception {
        MadeUpTable a = new MadeUpTable(lake.path("a"), 6, ZoneId.of("Asia/Tokyo"));
        MadeUpTable b = lake.table("b", 9);
        commit(a, minute(0), 1);
        assertThat(lake.check(minute(1), B_READS_A).input("b"))
                .matches(lag -> lag.backlog() == null && lag.method() == null);

        commit(b, minute(2), 1);
        commit(a, minute(2).minusSeconds(10), 3);
        b.compaction(minute(5), Duration.ZERO);

        InputLag lag = lake.check(minute(10), B_READS_A).input("b");
        assertThat(lag.method()).isEqualTo(InputLag.Method.TIME);
        assertThat(lag.backlog()).isEqualTo(new Backlog(1L, 3L, minute(2).plusSeconds(20)));
    }

    @ParameterizedTest
    @ValueSource(ints = {6, 9})
    void theCountStaysExactWhileArchivalPassesThePosition(int version) throws Exception {
        MadeUpTable a = lake.table("a", version);
        MadeUpTable b = lake.table("b", version);
        MadeUpArchive archive = new MadeUpArchive(a);
        flow(0, 10, a, b);
        lake.serve().pollAll(minute(10));

        for (int i = 1; i <= 14; i++) {
            commit(a, minute(10 + i), 2);
            archive.keep(3, 5, minute(10 + i).plusSeconds(40));
            lake.poll("a", minute(11 + i));
            assertThat(lake.input("b").backlog())
                    .isEqualTo(new Backlog((long) i, 2L * i, minute(11).plusSeconds(30)));
        }
        lake.storage.drainRequests();
        lake.poll("a", minute(26));
        assertThat(lake.storage.drainRequests()).hasSize(1);

        commit(b, minute(27), 1, "_upstream_instant", a.time(minute(13)));
        Backlog rest = new Backlog(11L, 22L, minute(14).plusSeconds(30));
        assertThat(lake.poll("b", minute(28)).input("b").backlog()).isEqualTo(rest);
        assertThat(lake.check(minute(28), B_READS_A).input("b").backlog()).isEqualTo(rest);
    }

    @Test
    void aReaderThatIsFarBehindIsStillCountedExactly() throws Exception {
        MadeUpTable a = lake.table("a", 9);
        commit(
                lake.table("b", 9),
                minute(1),
                1,
                "streamer.checkpoint.key.v2",
                a.time(minute(0).plusSeconds(30)));
        for (int i = 0; i <= 700; i++) {
            commit(a, minute(i), 2);
        }
        new MadeUpArchive(a).keep(3, 5, minute(701));

        assertThat(lake.check(minute(702), B_READS_A).input("b").backlog())
                .isEqualTo(new Backlog(700L, 1400L, minute(1).plusSeconds(30)));
    }

    @Test
    void aDamagedArchiveGivesNoCountButStillAnAlert() throws Exception {
        MadeUpTable a = lake.table("a", 9);
        flow(0, 60, a, lake.table("b", 9));
        flow(60, 100, a);
        Files.writeString(new MadeUpArchive(a).archive(a.time(minute(80))::equals, minute(100)), "");
        a.delete("202606011[01][0-5]*");
        flow(120, 300, a);

        InputLag lag = lake.check(minute(300), B_READS_A).input("b");

        assertThat(lag.waiting()).isNull();
        assertThat(lag.waitingSince()).isNull();
        assertThat(lake.scrape().all("hudi_input_waiting_commits")).isEmpty();
        assertThat(lake.finding("b", FindingKind.INPUT_LAGGING).summary())
                .isEqualTo("Commits of lake.a have waited for at least 2h 59m (limit 1h 30m).");
    }

    @Test
    void afterATruncateOnlyTheNewCommitsWait() throws Exception {
        MadeUpTable a = lake.table("a", 9);
        flow(0, 10, a, lake.table("b", 9));
        flow(10, 60, a);
        new MadeUpArchive(a).keep(3, 5, minute(60));
        assertThat(lake.serve(B_READS_A).pollAll(minute(60)).input("b").waiting())
                .isEqualTo(10);

        a.drop();
        a = lake.table("a", 9);
        commit(a, minute(62), 3);

        assertThat(lake.pollAll(minute(63)).input("b").backlog())
                .isEqualTo(new Backlog(1L, 3L, minute(62).plusSeconds(30)));
    }

    @Test
    void anUnreadableInputHasNoLag() throws Exception {
        flow(0, 10, lake.table("a", 9), lake.table("b", 9));
        assertThat(lake.serve(B_READS_A).pollAll(minute(10)).input("b").waiting())
                .isZero();

        lake.storage.fail(StorageException.Reason.FAILED, request -> request.contains("/lake/a"));
        lake.pollAll(minute(11));

        assertThat(lake.input("b").backlog()).isNull();
        assertThat(lake.snapshot("b").notes())
                .containsExactly("The lag behind lake.a is unknown, because that table cannot be read.");
        assertThat(lake.scrape().lines()).noneMatch(line -> line.name().startsWith("hudi_input"));
    }

    @Test
    void aCleanerThatHasPassedAnUnreadCommitIsNamed() throws Exception {
        MadeUpTable a = lake.table("a", 9);
        flow(0, 60, a, lake.table("b", 9));
        flow(60, 200, a);
        a.completed("clean", minute(196), Contents.clean(1, a.time(minute(60))));
        assertThat(lake.check(minute(200)).input("b").dataLost()).isFalse();

        a.completed("clean", minute(197), Contents.clean(1, a.time(minute(65))));

        assertThat(lake.check(minute(200)).input("b").dataLost()).isTrue();
        Finding lagging = lake.finding("b", FindingKind.INPUT_LAGGING);
        assertThat(lagging.summary())
                .isEqualTo(
                        "28 commits of lake.a have waited for 2h 19m (limit 1h 30m), and that table's cleaner has passed the position.");
        assertThat(lagging.remedy()).contains("Fill the gap from a snapshot");
    }

    @Test
    void anInputIsInferredOnlyWhereOneTableHasTheInstant() throws Exception {
        flow(0, 10, lake.table("a", 9), lake.table("b", 9));
        assertThat(lake.check(minute(10)).input("b"))
                .matches(lag -> lag.inferred() && lag.name().equals("lake.a"));

        flow(0, 10, lake.table("copy", 9));
        assertThat(lake.check(minute(10)).snapshot("b").links().inputs()).isEmpty();
        assertThat(lake.check(minute(10), B_READS_A).input("b").inferred()).isFalse();
    }

    @Test
    void aPositionGoesToItsOwnTableAmongSeveralInputs() throws Exception {
        flow(0, 10, lake.table("a", 9), lake.table("b", 9));
        commit(lake.table("rates", 9), minute(8), 1);

        assertThat(lake.check(minute(10), "{match: lake.b, inputs: [{table: lake.rates}]}")
                        .snapshot("b")
                        .links()
                        .inputs())
                .map(lag -> lag.name() + " " + lag.method() + " " + lag.waiting())
                .containsExactly("lake.rates TIME 1", "lake.a COMMIT 0");
    }

    @Test
    void anInputThatMatchesNoTableAndACycleAreNamed() throws Exception {
        flow(0, 60, lake.table("a", 9), lake.table("b", 9), lake.table("c", 9));

        lake.check(
                minute(300),
                "{match: '*', freshness: 1h}",
                "{match: lake.a, inputs: [{table: lake.b}, {table: lake.z}]}");

        assertThat(lake.fleet().inputMistakes())
                .containsExactly(
                        "a cycle of inputs goes through each of lake.a, lake.b, so no input explains their findings",
                        "the input lake.z of lake.a matches no table that is watched");
        assertThat(lake.snapshot("a").notes()).hasSize(2);
        assertThat(lake.alerts()).containsExactly("a ingestion_stale critical", "b ingestion_stale critical");
    }

    @Test
    void aConfiguredLabelNamedInputStaysOnAllOtherSeries() throws Exception {
        flow(0, 60, lake.table("a", 9), lake.table("b", 9));

        Scrape scrape = lake.check(minute(300), "{match: '*', labels: {input: kafka, reader: spark}}")
                .scrape();

        assertThat(scrape.all("hudi_table_up", "input=kafka", "reader=spark")).hasSize(2);
        assertThat(scrape.all("hudi_input_waiting_commits"))
                .singleElement()
                .extracting(Scrape.Line::labels)
                .isEqualTo(Map.of("table", "lake.b", "source", "lake", "input", "lake.a", "reader", "spark"));
        assertThat(scrape.value("hudi_table_finding_affects_info", "table=lake.a", "input=kafka", "reader=lake.b"))
                .isEqualTo(1);
    }

    @Test
    void theOffsetIsThatOfTheNewestWriteThatHasOneAndSurvivesARollback() throws Exception {
        MadeUpTable a = lake.table("a", 6);
        String newest = null;
        for (int i = 1; i <= 6; i++) {
            newest = commit(a, minute(i), 1, "deltastreamer.checkpoint.key", "orders,0:" + i + ",1:100");
        }
        commit(a, minute(7), 1);
        lake.serve().pollAll(minute(8));
        assertThat(lake.scrape().value("hudi_input_offset", "input=orders")).isEqualTo(106);
        assertThat(lake.snapshot("a").lastPoll().timeline().instants())
                .filteredOn(instant -> instant.commit().orElseThrow().position() != null)
                .hasSize(3);

        a.delete(newest + "*");

        assertThat(lake.pollAll(minute(9)).scrape().value("hudi_input_offset", "input=orders"))
                .isEqualTo(105);
        assertThat(lake.input("a").waiting()).isNull();
    }

    @Test
    void aRestartKnowsThePositionWithoutReadingACommit() throws Exception {
        flow(0, 10, lake.table("a", 9), lake.table("b", 9));
        InputLag before = lake.serve().pollAll(minute(10)).input("b");
        lake.storage.drainRequests();

        assertThat(lake.restart(Shard.ALL).pollAll(minute(11)).input("b")).isEqualTo(before);
        assertThat(lake.storage.drainRequests()).noneMatch(request -> request.endsWith(".deltacommit"));
    }

    @ParameterizedTest
    @ValueSource(ints = {22, 500})
    void aPositionThatTheDeclaredInputNeverHadIsNotHeldAgainstIt(int positionMinute) throws Exception {
        MadeUpTable a = lake.table("a", 9);
        flow(0, 60, a);
        commit(lake.table("b", 9), minute(47), 1, "_upstream_instant", a.time(minute(positionMinute)));

        InputLag lag = lake.check(minute(60), B_READS_A).input("b");

        assertThat(lag.method() + " " + lag.waiting()).isEqualTo("TIME 2");
        assertThat(lag.problem()).startsWith("The writer's position was not found on the timeline of lake.a");
    }

    @Test
    void noInputIsInferredFromABackfillOrAgainstTheSettings() throws Exception {
        MadeUpTable b = lake.table("b", 9);
        flow(0, 5, lake.table("a", 9), b);
        commit(b, minute(3), 1);
        assertThat(lake.check(minute(10)).input("b").inferred()).isTrue();
        assertThat(lake.check(minute(10), "{match: lake.b, inputs: []}")
                        .snapshot("b")
                        .links()
                        .inputs())
                .isEmpty();

        commit(b, minute(4), 1);

        assertThat(lake.check(minute(10)).snapshot("b").links().inputs()).isEmpty();
        assertThat(lake.check(minute(10), B_READS_A).input("b").method()).isEqualTo(InputLag.Method.COMMIT);
    }
}
