package io.hudiexporter.pipeline;

import static io.hudiexporter.pipeline.WatchedLake.commit;
import static io.hudiexporter.pipeline.WatchedLake.flow;
import static io.hudiexporter.pipeline.WatchedLake.minute;
import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.model.finding.Finding;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.input.InputLag;
import io.hudiexporter.settings.Shard;
import io.hudiexporter.storage.StorageException;
import io.hudiexporter.testing.MadeUpArchive;
import io.hudiexporter.testing.MadeUpTable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One incident gives one alert, whichever table happens to be polled first. */
class PipelineVerdictsTest {
    private static final String FRESH = "{match: '*', freshness: 15m}";
    private static final String[] DECLARED = {
        FRESH, "{match: lake.b, inputs: [{table: lake.a}]}", "{match: lake.c, inputs: [{table: lake.b}]}"
    };

    @TempDir
    Path folder;

    private WatchedLake lake;
    private MadeUpTable a;
    private MadeUpTable b;
    private MadeUpTable c;

    @BeforeEach
    void anHourOfThreeStreams() throws IOException {
        lake = new WatchedLake(folder);
        a = lake.table("a", 9);
        b = lake.table("b", 6);
        c = lake.table("c", 9);
        flow(0, 60, a, b, c);
    }

    @Test
    void whenTheInputPausesOnlyTheFirstTableAlertsAndListsTheOthers() throws Exception {
        assertThat(lake.check(minute(90), FRESH).alerts()).containsExactly("a ingestion_stale critical");
        assertThat(lake.finding("a", FindingKind.INGESTION_STALE).affects()).containsExactly("lake.b", "lake.c");
        assertThat(lake.finding("c", FindingKind.INGESTION_STALE))
                .extracting(Finding::suppressed, Finding::causedByTable)
                .containsExactly(Finding.Suppression.CAUSED, "lake.a");

        assertThat(lake.check(minute(300)).alerts()).containsExactly("a ingestion_stale warning");
        assertThat(lake.finding("c", FindingKind.INGESTION_STALE).suppressed()).isEqualTo(Finding.Suppression.IDLE);
    }

    @Test
    void aCauseIsFoundThroughATableThatHasNoFinding() throws Exception {
        assertThat(lake.check(minute(90), "{match: lake.a, freshness: 15m}", "{match: lake.c, freshness: 15m}")
                        .alerts())
                .containsExactly("a ingestion_stale critical");
        assertThat(lake.finding("a", FindingKind.INGESTION_STALE).affects()).containsExactly("lake.c");
    }

    @Test
    void aCauseThatIsMilderOrMutedExplainsNothingCritical() throws Exception {
        String critical = "{match: lake.b, freshness: 15m}";
        assertThat(lake.check(minute(300), critical).alerts())
                .containsExactly("a ingestion_stale warning", "b ingestion_stale critical");
        assertThat(lake.check(minute(300), FRESH, "{match: lake.a, mute: [all]}")
                        .alerts())
                .containsExactly("b ingestion_stale critical");
        assertThat(lake.check(minute(300), "{match: lake.a, mute: [all]}").alerts())
                .isEmpty();
    }

    @Test
    void aDeadReaderGivesOneAlertThatSaysWhatWaits() throws Exception {
        flow(60, 180, a);

        assertThat(lake.check(minute(180)).alerts()).containsExactly("b input_lagging warning");
        assertThat(lake.finding("b", FindingKind.INPUT_LAGGING))
                .extracting(Finding::summary, Finding::since, Finding::affects)
                .containsExactly(
                        "24 commits of lake.a have waited for 1h 59m (limit 1h 30m).",
                        minute(60).plusSeconds(30),
                        List.of("lake.c"));

        assertThat(lake.check(minute(180), FRESH).alerts()).containsExactly("b ingestion_stale critical");
        assertThat(lake.finding("b", FindingKind.INGESTION_STALE).summary())
                .isEqualTo(
                        "No data has been written for 2h 3m (limit 15m); 24 commits of lake.a have waited for 1h 59m.");

        assertThat(lake.check(minute(180), "{match: '*', mute: [input_lagging]}")
                        .alerts())
                .containsExactly("b ingestion_stale warning");
    }

    @Test
    void aReaderThatCommitsAndFallsBehindIsLagging() throws Exception {
        flow(60, 300, a);
        for (int at = 60; at < 300; at += 10) {
            commit(b, minute(at + 1), 1, "_upstream_instant", a.time(minute(55 + (at - 60) / 2)));
        }

        assertThat(lake.check(minute(300), "{match: lake.c, mute: [all]}").alerts())
                .containsExactly("b input_lagging warning");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void noOrderOfPollsLetsAReaderAlertThroughAPauseAndItsEnd(boolean withFreshness) throws Exception {
        Random random = new Random(1);
        lake.serve(withFreshness ? new String[] {FRESH} : new String[0]).pollAll(minute(60));
        Set<String> alerts = new HashSet<>();
        // The first table is polled least often, so its finding comes last.
        for (int at = 60; at < 230; at++) {
            if (at == 200) {
                commit(a, minute(at - 1), 1);
            } else if (at == 205) {
                commit(b, minute(at - 1), 1, "_upstream_instant", a.time(minute(199)));
            } else if (at == 209) {
                commit(c, minute(at - 1), 1, "_upstream_instant", b.time(minute(204)));
            }
            List<String> names = new ArrayList<>(at % 6 == 3 ? List.of("a", "b", "c") : List.of("b", "c"));
            Collections.shuffle(names, random);
            for (String name : names) {
                alerts.addAll(lake.poll(name, minute(at)).alerts());
            }
        }

        assertThat(alerts).containsExactly("a ingestion_stale " + (withFreshness ? "critical" : "warning"));
    }

    @Test
    void aReaderThatDoesNotCatchUpAfterAPauseAlertsItself() throws Exception {
        lake.serve(FRESH).pollAll(minute(60));
        assertThat(lake.pollAll(minute(100)).alerts()).containsExactly("a ingestion_stale critical");
        flow(100, 105, a);
        assertThat(lake.pollAll(minute(105)).alerts()).isEmpty();
        flow(105, 120, a);

        assertThat(lake.pollAll(minute(120)).alerts()).containsExactly("b ingestion_stale critical");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void atAStartNoReaderAlertsBeforeItsInputIsRead(boolean declared) throws Exception {
        lake.serve(declared ? DECLARED : new String[] {FRESH});

        assertThat(lake.poll("c", minute(90)).alerts()).isEmpty();
        assertThat(lake.poll("b", minute(90)).alerts()).isEmpty();
        assertThat(lake.poll("a", minute(90)).alerts()).containsExactly("a ingestion_stale critical");
        lake.fleet().followPipelines();
        assertThat(lake.finding("a", FindingKind.INGESTION_STALE).affects()).containsExactly("lake.b", "lake.c");
    }

    @Test
    void anInputThatFailsForAMomentChangesNoVerdict() throws Exception {
        lake.serve("{match: lake.a, mute: [all]}").pollAll(minute(300));
        assertThat(lake.alerts()).isEmpty();
        lake.storage.fail(StorageException.Reason.FAILED, request -> request.contains("/lake/a"));

        assertThat(lake.pollAll(minute(310)).alerts()).isEmpty();
        assertThat(lake.pollAll(minute(316)).alerts()).containsExactly("b ingestion_stale warning");
    }

    @Test
    void theShardsTogetherSayWhatOneProcessSays() throws Exception {
        int count = IntStream.range(2, 30)
                .filter(n -> Stream.of("a", "b", "c")
                                .map(name -> new Shard(0, n).ownerOf("lake." + name))
                                .distinct()
                                .count()
                        == 3)
                .findFirst()
                .orElseThrow();
        Function<String, Shard> owner = name -> new Shard(new Shard(0, count).ownerOf("lake." + name), count);

        assertThat(lake.check(owner.apply("c"), minute(90), DECLARED).alerts()).isEmpty();
        assertThat(lake.finding("c", FindingKind.INGESTION_STALE).causedByTable())
                .isEqualTo("lake.a");
        assertThat(lake.fleet().snapshots()).hasSize(1);

        assertThat(lake.serve(owner.apply("a"), DECLARED)
                        .pollAll(minute(60))
                        .fleet()
                        .pollers())
                .hasSize(1);
        assertThat(lake.snapshot("a").links().readers()).containsExactly("lake.b");
        assertThat(lake.pollAll(minute(90))
                        .finding("a", FindingKind.INGESTION_STALE)
                        .affects())
                .containsExactly("lake.b", "lake.c");
        flow(90, 95, a);
        assertThat(lake.pollAll(minute(95)).fleet().pollers()).hasSize(1);

        assertThat(lake.serve(owner.apply("b"), DECLARED)
                        .pollAll(minute(95))
                        .input("b")
                        .waiting())
                .isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({"true, 28", "false, 28", "false, 1"})
    void aNightlyJobOnAStreamingInputLagsOnlyWhenItStops(boolean weekdaysOnly, int daysBefore) throws Exception {
        MadeUpTable input = lake.table("clicks", 9);
        MadeUpTable nightly = lake.table("nightly", 9);
        MadeUpArchive archive = new MadeUpArchive(input);
        lake.serve("{match: '*', mute: [all]}", "{match: lake.nightly, mute: [], inputs: [{table: lake.clicks}]}");
        Set<String> alerts = new HashSet<>();
        for (int hour = -24 * daysBefore; hour < 24 * 10; hour += 2) {
            Instant now = minute(60L * hour);
            if (hour >= -24) {
                commit(input, now, 5);
            }
            boolean isOff = hour >= 24 * 8
                    || (weekdaysOnly
                            && now.atZone(ZoneOffset.UTC).getDayOfWeek().getValue() > 5);
            if (hour % 24 == 0 && !isOff) {
                commit(nightly, now.plusSeconds(60), 5);
                archive.keep(20, 30, now.plusSeconds(40));
            }
            if (hour >= 0) {
                alerts.addAll(lake.pollAll(now.plusSeconds(120)).alerts());
                assertThat(hour < 24 * 8 ? alerts : Set.of())
                        .as("hour %d", hour)
                        .isEmpty();
            }
        }

        assertThat(alerts).containsExactly("nightly input_lagging warning");
    }

    @Test
    void aTableThatOneBackfillFilledIsNotLagging() throws Exception {
        commit(lake.table("once", 9), minute(58), 1, "_upstream_instant", a.time(minute(55)));
        commit(a, minute(60), 1);

        lake.check(minute(5000), "{match: 'lake.?', mute: [all]}");

        assertThat(lake.input("once").waiting()).isEqualTo(1);
        assertThat(lake.alerts()).isEmpty();
    }

    @Test
    void aTableThatIsOnlyLookedUpMakesNoReaderLate() throws Exception {
        MadeUpTable rates = lake.table("rates", 9);
        commit(rates, minute(62), 1);

        lake.check(minute(300), "{match: lake.b, inputs: [{table: lake.a}, {table: lake.rates}]}");

        assertThat(lake.snapshot("b").links().inputs()).map(InputLag::waiting).containsExactly(0L, 1L);
        assertThat(lake.alerts()).containsExactly("a ingestion_stale warning");
    }

    @Test
    void aCauseThatIsGoneForAMomentLetsNoReaderAlert() throws Exception {
        lake.serve(FRESH).pollAll(minute(90)).alerts();
        a.drop();

        assertThat(lake.pollAll(minute(91)).alerts()).isEmpty();
        assertThat(lake.pollAll(minute(110)).alerts())
                .containsExactly("a table_missing critical", "b ingestion_stale critical");
    }

    @Test
    void aConfiguredSilenceIsReportedEvenOnAnIdleTable() throws Exception {
        assertThat(lake.check(
                                minute(300),
                                "{match: lake.a, mute: [all]}",
                                "{match: lake.b, thresholds: {ingestion_stale: {warning: 2h}}}")
                        .alerts())
                .containsExactly("b ingestion_stale warning");
    }

    @Test
    void aNewJobWithADeadlineOnWeekdaysIsNotLaggingOnItsFirstWeekend() throws Exception {
        commit(lake.table("report", 9), minute(4 * 1440 - 300), 1);
        commit(a, minute(4 * 1440), 1);
        String report =
                "{match: lake.report, mute: [], inputs: [{table: lake.a}], deadline: {cron: '0 7 * * MON-FRI'}}";

        assertThat(lake.check(minute(7 * 1440 - 200), "{match: '*', mute: [all]}", report)
                        .alerts())
                .isEmpty();
        assertThat(lake.check(minute(7 * 1440), "{match: '*', mute: [all]}", report)
                        .alerts())
                .containsExactly("report deadline_missed critical");
    }
}
