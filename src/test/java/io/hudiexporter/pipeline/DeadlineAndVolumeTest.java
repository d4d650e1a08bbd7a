package io.hudiexporter.pipeline;

import static io.hudiexporter.pipeline.WatchedLake.commit;
import static io.hudiexporter.pipeline.WatchedLake.minute;
import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.model.finding.Finding;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.settings.DeadlineSchedule;
import io.hudiexporter.testing.MadeUpArchive;
import io.hudiexporter.testing.MadeUpTable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeadlineAndVolumeTest {
    private static final String WEEKDAYS = "{match: '*', deadline: {cron: '0 7 * * mon-fri', timezone: Europe/Berlin}}";

    @TempDir
    Path folder;

    private WatchedLake lake;

    @BeforeEach
    void start() {
        lake = new WatchedLake(folder);
    }

    @ParameterizedTest
    @CsvSource({
        // The last data, and the first deadline that it leaves missed.
        "2026-06-01T03:00:00Z, 2026-06-02T05:00:00Z",
        "2026-06-01T05:00:00Z, 2026-06-02T05:00:00Z",
        "2026-06-01T05:00:01Z, 2026-06-03T05:00:00Z",
        "2026-06-05T03:00:00Z, 2026-06-08T05:00:00Z",
        "2026-03-27T03:00:00Z, 2026-03-30T05:00:00Z",
        "2026-10-23T03:00:00Z, 2026-10-26T06:00:00Z"
    })
    void aDeadlineIsMissedWithoutDataSinceTheOneBefore(Instant lastData, Instant missed) throws Exception {
        MadeUpTable table = lake.table("t", 9);
        commit(table, lastData.minusSeconds(30), 1);
        commit(table, missed.minusSeconds(600), 0);

        assertThat(lake.serve(WEEKDAYS).pollAll(missed.minusSeconds(1)).alerts())
                .isEmpty();
        assertThat(lake.pollAll(missed).alerts()).containsExactly("t deadline_missed critical");
        assertThat(lake.finding("t", FindingKind.DEADLINE_MISSED).since()).isEqualTo(missed);
        assertThat(lake.finding("t", FindingKind.DEADLINE_MISSED).summary())
                .endsWith(" 07:00 Europe/Berlin was missed.");

        commit(table, missed.plusSeconds(60), 1);
        assertThat(lake.pollAll(missed.plusSeconds(120)).alerts()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "30 2 * * *, Europe/Berlin, 2026-03-28T01:30:00Z, 2026-03-29T01:30:00Z, 2026-03-30T00:30:00Z",
        "30 2 * * *, Europe/Berlin, 2026-03-29T01:10:00Z, 2026-03-29T01:30:00Z, 2026-03-30T00:30:00Z",
        "30 2 * * *, Europe/Berlin, 2026-10-24T00:30:00Z, 2026-10-25T00:30:00Z, 2026-10-26T01:30:00Z",
        "0 * * * *, Europe/Berlin, 2026-03-29T00:00:00Z, 2026-03-29T01:00:00Z, 2026-03-29T02:00:00Z",
        "0 0 * * *, America/Santiago, 2026-09-05T04:00:00Z, 2026-09-06T04:00:00Z, 2026-09-07T03:00:00Z",
        "0 6 1 * *, Asia/Kolkata, 2026-01-31T00:00:00Z, 2026-02-01T00:30:00Z, 2026-03-01T00:30:00Z",
        "0 7 * * sun-THU, UTC, 2026-06-04T07:00:00Z, 2026-06-07T07:00:00Z, 2026-06-08T07:00:00Z",
        "0 7 * * SAT-SUN, UTC, 2026-06-04T07:00:00Z, 2026-06-06T07:00:00Z, 2026-06-07T07:00:00Z",
        "0 0 * * 0, UTC, 2026-06-01T00:00:00Z, 2026-06-07T00:00:00Z, 2026-06-14T00:00:00Z"
    })
    void aChangeOfClocksNeitherDropsNorDoublesADeadline(
            String cron, ZoneId zone, Instant from, Instant first, Instant second) {
        DeadlineSchedule schedule = new DeadlineSchedule(cron, zone);

        assertThat(schedule.after(from)).contains(first);
        assertThat(schedule.after(first)).contains(second);
    }

    @Test
    void aMissedDeadlineIsTheOneAlertOfItsChain() throws Exception {
        MadeUpTable a = lake.table("a", 9);
        MadeUpTable b = lake.table("b", 9);
        for (int day = -12; day <= 0; day++) {
            commit(b, minute(1440L * day - 400), 1, "_upstream_instant", commit(a, minute(1440L * day - 420), 1));
        }

        assertThat(lake.check(minute(3 * 1440), WEEKDAYS).alerts()).containsExactly("a deadline_missed critical");
        assertThat(lake.finding("a", FindingKind.DEADLINE_MISSED).affects()).containsExactly("lake.b");
    }

    @Test
    void farFewerRecordsThanInBothEarlierWeeksAreInfo() throws Exception {
        hourly("dropped", 15, hour -> hour < -7 ? 1000 : 100);
        hourly("halved", 15, hour -> hour < -7 ? 1000 : 500);
        hourly("young", 13, hour -> hour < -7 ? 1000 : 100);
        hourly("small", 15, hour -> hour < -7 ? 20 : 1);
        hourly("quiet_at_night", 15, hour -> Math.floorMod(hour, 24) >= 14 ? 10 : 1000);
        hourly("backfilled_last_week", 15, hour -> hour / 24 == -7 ? 100_000 : 1000);

        lake.check(minute(5));

        assertThat(lake.fleet().snapshots())
                .filteredOn(table ->
                        table.findings().stream().anyMatch(finding -> finding.kind() == FindingKind.VOLUME_DROPPED))
                .map(table -> table.table().id())
                .containsExactly("lake.dropped");
        assertThat(lake.finding("dropped", FindingKind.VOLUME_DROPPED))
                .extracting(Finding::severity, Finding::summary)
                .containsExactly(
                        Severity.INFO,
                        "In the 6h up to 2026-06-01 10:00 UTC, the table got 600 records, against at least 4000 in the same hours of each of the last two weeks.");
    }

    @Test
    void theArchiveIsReadForVolumesOnlyWhereTheFindingIsConfigured() throws Exception {
        new MadeUpArchive(hourly("t", 17, hour -> hour < -7 ? 1000 : 100)).keep(20, 30, minute(0));

        assertThat(lake.check(minute(5)).snapshot("t").findings()).isEmpty();
        assertThat(lake.storage.drainRequests()).noneMatch(request -> request.contains("history/"));
        assertThat(lake.check(minute(5), "{match: '*', thresholds: {volume_dropped: {warning: 4h}}}")
                        .alerts())
                .containsExactly("t volume_dropped warning");
    }

    @Test
    void aNightlyJobThatVariesByHoursIsQuietUntilARunIsSmall() throws Exception {
        MadeUpTable table = lake.table("t", 6);
        MadeUpArchive archive = new MadeUpArchive(table);
        Random random = new Random(1);
        lake.serve();
        Set<Integer> days = new HashSet<>();
        for (int day = 0; day < 30; day++) {
            int delay = random.nextInt(4);
            for (int hour = 0; hour < 24; hour++) {
                Instant now = minute(60L * (24 * day + hour));
                if (hour == delay) {
                    commit(table, now, day == 25 ? 50 : 5000 + random.nextInt(5000));
                    archive.keep(3, 5, now.plusSeconds(40));
                }
                if (lake.pollAll(now.plusSeconds(60)).snapshot("t").findings().stream()
                        .anyMatch(finding -> finding.kind() == FindingKind.VOLUME_DROPPED)) {
                    days.add(day);
                }
            }
        }

        assertThat(days).containsExactly(25);
    }

    private MadeUpTable hourly(String name, int days, IntUnaryOperator records) throws IOException {
        MadeUpTable table = lake.table(name, 9);
        for (int hour = -24 * days; hour < 0; hour++) {
            commit(table, minute(60L * hour), records.applyAsInt(hour));
        }
        return table;
    }
}
