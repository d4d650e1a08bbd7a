package io.hudiexporter.hudi;

import static io.hudiexporter.testing.MadeUpTable.START;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.StoredFile;
import io.hudiexporter.model.timeline.Timeline;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.model.timeline.TimelineZone;
import io.hudiexporter.model.timeline.TimelineZone.Method;
import io.hudiexporter.poll.Probe;
import io.hudiexporter.settings.TableSettings;
import io.hudiexporter.settings.Thresholds;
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
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimeZoneTest {
    private static final String SHANGHAI_HEADER = "#Updated at 2026-06-01T09:00:00.5Z\n#Mon Jun 01 17:00:00 CST 2026\n";
    private static final String CHICAGO_HEADER =
            "#Properties saved on 2026-06-01T09:00:00Z\n#Mon Jun 01 04:00:00 CDT 2026\n";
    private static final String SAYS_UTC = "hoodie.table.timeline.timezone=UTC\n";

    @TempDir
    Path lake;

    @Test
    void withNoFileTimesThePropertyComesBeforeTheHeaderAndUtcIsLast() throws IOException {
        assertThat(zoneOfEmptyTable(SHANGHAI_HEADER + SAYS_UTC))
                .isEqualTo(new TimelineZone(ZoneOffset.UTC, Method.PROPERTY));
        assertThat(zoneOfEmptyTable(SHANGHAI_HEADER))
                .isEqualTo(new TimelineZone(ZoneOffset.ofHours(8), Method.INFERRED));
        assertThat(zoneOfEmptyTable(CHICAGO_HEADER))
                .isEqualTo(new TimelineZone(ZoneOffset.ofHours(-5), Method.INFERRED));
        assertThat(zoneOfEmptyTable("#Properties saved on Mon Jun 01 17:00:00 CST 2026\n"))
                .isEqualTo(new TimelineZone(ZoneOffset.UTC, Method.ASSUMED));
    }

    @Test
    void aConfiguredZoneWinsOverFileTimes() throws IOException {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), 9);
        table.upsert(START, 1);
        table.upsert(START.plusSeconds(60), 1);

        Timeline timeline = new Probe(table.base(), inZone("Europe/Berlin")).timeline();
        assertThat(timeline.zone()).isEqualTo(new TimelineZone(ZoneOffset.ofHours(2), Method.CONFIGURED));
        assertThat(timeline.instants().get(0).requestedAt()).isEqualTo(START.minus(Duration.ofHours(2)));
        assertThat(timeline.instants().get(0).duration()).contains(Duration.ofSeconds(30));
    }

    /** Whatever the moment of the copy, its distance from the names is some zone's offset about half of the time. */
    @ParameterizedTest
    @CsvSource({
        "v6_0.15.0_tz_shanghai, 8",
        "v6_0.15.0_mor_healthy, 0",
        "v6_0.15.0_cow_services, 0",
        "v9_1.2.0_tz_los_angeles, -8",
        "v8_1.0.2_tz_utc_timeline, 0"
    })
    void aCopyNeverGivesAMadeUpOffsetOrDuration(String name, int hours) throws IOException {
        Path table = SampleTables.OURS.unpack(name, lake.resolve(name));
        List<TimelineInstant> original = new Probe(table).timeline().instants();
        Instant written = original.stream()
                .flatMap(instant -> instant.files().values().stream())
                .map(StoredFile::modified)
                .max(Instant::compareTo)
                .orElseThrow();
        boolean layout1 = name.startsWith("v6");
        Random random = new Random(4);
        for (int round = 0; round < 60; round++) {
            copyAt(table, written.plusSeconds(5 + random.nextInt(round < 20 ? 900 : 86_400)), random);

            Timeline copy = new Probe(table).timeline();
            assertThat(copy.zone().offset()).isEqualTo(ZoneOffset.ofHours(hours));
            assertThat(copy.instants())
                    .map(instant -> tuple(instant.requestedAt(), instant.startedAt(), instant.completedAt()))
                    .isEqualTo(original.stream()
                            .map(instant -> tuple(instant.requestedAt(), null, layout1 ? null : instant.completedAt()))
                            .toList());
        }
    }

    @ParameterizedTest
    @CsvSource({
        "v6_0.15.0_mor_healthy, '', 30",
        "v8_1.0.2_tz_utc_timeline, '', 45",
        "v6_0.15.0_tz_shanghai, 20261225191547042.compaction.requested, 60"
    })
    void lateFileTimesThatNoRealZoneExplainsMoveNoRequest(String name, String which, int minutesLate)
            throws IOException {
        Path table = SampleTables.OURS.unpack(name, lake.resolve(name));
        Timeline original = new Probe(table).timeline();
        for (TimelineInstant instant : original.instants()) {
            for (StoredFile file : instant.files().values()) {
                if (file.name().startsWith(which)) {
                    Files.setLastModifiedTime(
                            Path.of(file.location().text()),
                            FileTime.from(file.modified().plus(Duration.ofMinutes(minutesLate))));
                }
            }
        }

        assertThat(new Probe(table).timeline().instants())
                .map(TimelineInstant::requestedAt)
                .isEqualTo(original.instants().stream()
                        .map(TimelineInstant::requestedAt)
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(ints = {-100, 60, 240})
    void aSlowCopyThatKeepsThePaceOfQuickCommitsGivesNoOffset(int secondsOffTheHour) throws IOException {
        Path table = SampleTables.OURS.unpack("v6_0.15.0_mor_compaction_retried_pending", lake.resolve("t"));
        try (Stream<Path> files = Files.list(table.resolve(".hoodie"))) {
            for (Path file : files.toList()) {
                Instant written = Files.getLastModifiedTime(file).toInstant();
                Files.setLastModifiedTime(
                        file, FileTime.from(written.plus(Duration.ofHours(8).plusSeconds(secondsOffTheHour))));
            }
        }

        assertThat(new Probe(table).timeline().zone().offset()).isEqualTo(ZoneOffset.UTC);
    }

    @Test
    void commitsMadeAfterACopyAreTimedAgain() throws IOException {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), 6, ZoneId.of("Asia/Tokyo"));
        for (int hour = -20; hour < 0; hour++) {
            table.upsert(START.plus(Duration.ofHours(hour)), 1);
        }
        copyAt(table.base(), START.minusSeconds(60), new Random(5));
        table.upsert(START, 1);
        table.upsert(START.plusSeconds(60), 1);

        Timeline timeline = new Probe(table.base()).timeline();
        assertThat(timeline.zone().offset()).isEqualTo(ZoneOffset.ofHours(9));
        assertThat(timeline.instants())
                .filteredOn(instant -> instant.completedAt() != null)
                .map(TimelineInstant::completedAt)
                .containsExactly(START.plusSeconds(30), START.plusSeconds(90));
    }

    @ParameterizedTest
    @CsvSource({
        "6, 2026-03-08T10:00:00Z",
        "9, 2026-03-08T10:00:00Z",
        "6, 2026-11-01T09:00:00Z",
        "9, 2026-11-01T09:00:00Z"
    })
    void aChangeOfClocksAddsNoHourToAnyDurationOrAge(int version, Instant change) throws IOException {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), version, ZoneId.of("America/Los_Angeles"));
        table.upsert(change.minusSeconds(600), 1);
        table.upsert(change.minusSeconds(300), 1);
        table.upsert(change.minusSeconds(10), 1);
        table.planCompaction(change.plusSeconds(120));

        Probe probe = new Probe(table.base()).at(change.plusSeconds(180));
        assertThat(probe.timeline().completed(Action.DELTACOMMIT))
                .map(instant -> instant.duration().orElseThrow())
                .containsOnly(Duration.ofSeconds(30));
        assertThat(probe.scrape().value("hudi_instant_pending_oldest_age_seconds", "action=compaction"))
                .isEqualTo(60);
    }

    /** Hudi 1.0.1 on a UTC table. */
    @ParameterizedTest
    @ValueSource(ints = {8, -5})
    void completionTimesCanBeInAnotherZoneThanRequests(int jvmHours) throws IOException {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), 8);
        table.properties(
                "hoodie.properties",
                (jvmHours > 0 ? SHANGHAI_HEADER : CHICAGO_HEADER) + SAYS_UTC + MadeUpTable.propertiesOf(8),
                START);
        for (Instant at : List.of(START, START.plusSeconds(60))) {
            Instant done = at.plusSeconds(30);
            table.file(
                    table.request("deltacommit", at, Contents.EMPTY) + "_"
                            + table.time(done.plus(Duration.ofHours(jvmHours))) + ".deltacommit",
                    Contents.upsert(1),
                    done);
        }
        List<Instant> completions = List.of(START.plusSeconds(30), START.plusSeconds(90));

        assertThat(new Probe(table.base()).timeline().instants())
                .map(TimelineInstant::completedAt)
                .isEqualTo(completions);
        assertThat(new Probe(table.base(), inZone("UTC")).timeline().instants())
                .map(TimelineInstant::completedAt)
                .isEqualTo(completions);
        copyAt(table.base(), START.plus(Duration.ofDays(3)), new Random(6));
        assertThat(new Probe(table.base()).timeline().instants())
                .map(TimelineInstant::completedAt)
                .isEqualTo(completions);
    }

    @Test
    void wholeSecondFileTimesStillTimeACommitOfUnderASecond() throws IOException {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), 6);
        table.file("20260601100000400.deltacommit.requested", Contents.EMPTY, START);
        table.file("20260601100000400.deltacommit", Contents.upsert(1), START);

        assertThat(new Probe(table.base()).timeline().instants().get(0).duration())
                .contains(Duration.ZERO);
    }

    @Test
    void aCompletionBeforeItsRequestHasNoDuration() throws IOException {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), 9);
        Probe probe = new Probe(table.base());
        probe.poll();
        table.complete(table.time(START), "deltacommit", START.minusSeconds(600), Contents.upsert(2));

        Scrape scrape = probe.scrape();
        assertThat(scrape.value("hudi_instant_duration_seconds_count", "action=deltacommit"))
                .isZero();
        assertThat(scrape.all("hudi_instant_last_duration_seconds")).isEmpty();
        assertThat(scrape.value("hudi_ingestion_records_total", "change=insert"))
                .isEqualTo(2);
    }

    private TimelineZone zoneOfEmptyTable(String firstLines) throws IOException {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), 6);
        table.properties("hoodie.properties", firstLines + MadeUpTable.propertiesOf(6), START);
        return new Probe(table.base()).timeline().zone();
    }

    private static TableSettings inZone(String zone) {
        return new TableSettings(Map.of(), ZoneId.of(zone), null, Thresholds.NONE, null);
    }

    private static void copyAt(Path table, Instant moment, Random random) throws IOException {
        try (Stream<Path> files = Files.walk(table, 3)) {
            for (Path file : files.sorted().toList()) {
                Files.setLastModifiedTime(file, FileTime.from(moment.plusMillis(random.nextInt(50))));
            }
        }
    }
}
