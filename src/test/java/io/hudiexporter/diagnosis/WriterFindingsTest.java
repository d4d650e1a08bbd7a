package io.hudiexporter.diagnosis;

import static io.hudiexporter.diagnosis.Verdicts.day;
import static io.hudiexporter.diagnosis.Verdicts.hour;
import static io.hudiexporter.diagnosis.Verdicts.minute;
import static io.hudiexporter.testing.MadeUpTable.START;
import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.poll.Probe;
import io.hudiexporter.settings.Threshold;
import io.hudiexporter.testing.Contents;
import io.hudiexporter.testing.MadeUpTable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The findings about a table's writers and what they write. */
class WriterFindingsTest {
    @TempDir
    Path lake;

    private MadeUpTable table;
    private Probe probe;

    @BeforeEach
    void create() throws IOException {
        table = new MadeUpTable(lake.resolve("t"), 9);
        probe = new Probe(table.base());
    }

    @Test
    void freshnessCountsOnlyDataAndServicesAreNoIngestion() throws IOException {
        probe = new Probe(table.base(), Verdicts.fresh(Duration.ofMinutes(15)));
        table.upsert(START, 1);
        table.upsert(minute(5), 0);
        table.compaction(minute(10), Duration.ZERO);
        table.completed("clean", minute(12), Contents.clean(1, ""));
        assertThat(at(minute(15))).isEmpty();

        assertThat(at(minute(16))).containsExactly("ingestion_stale critical");
        assertThat(probe.poll().findings().get(0).summary())
                .isEqualTo("No data has been written for 15m 30s (limit 15m).");
        assertThat(at(day(100))).as("never dormant").containsExactly("ingestion_stale critical");
        table.upsert(day(100), 1);
        assertThat(at(day(100).plusSeconds(60))).isEmpty();
    }

    @Test
    void aTableThatWasNeverWrittenIsStaleFromItsCreation() throws IOException {
        probe = new Probe(table.base(), Verdicts.fresh(Duration.ofHours(1)));
        table.properties("hoodie.properties", MadeUpTable.propertiesOf(9), START);

        assertThat(at(minute(59))).isEmpty();
        assertThat(at(minute(60))).containsExactly("ingestion_stale critical");
    }

    @ParameterizedTest
    @CsvSource({"1, 90", "60, 180", "360, 660", "720, 1200"})
    void silenceIsMeasuredAgainstTheUsualGap(int gapMinutes, int limitMinutes) throws IOException {
        for (int i = 9; i >= 0; i--) {
            table.upsert(minute((long) -i * gapMinutes).minusSeconds(30), 1);
        }
        assertThat(at(minute(limitMinutes))).as("nine gaps are too few").isEmpty();
        table.upsert(minute(-10L * gapMinutes).minusSeconds(30), 1);

        assertThat(at(minute(limitMinutes - 1))).isEmpty();
        assertThat(at(minute(limitMinutes))).containsExactly("ingestion_stale warning");
        table.upsert(minute(limitMinutes), 1);
        assertThat(at(minute(limitMinutes + 1))).isEmpty();
    }

    @Test
    void aTableThatMayBeIdleOrRetiredIsOnlyANoteAndThenDormant() throws IOException {
        for (int i = 0; i < 11; i++) {
            table.upsert(minute(i), 1);
        }
        assertThat(at(day(3))).containsExactly("ingestion_stale warning");
        assertThat(at(day(4))).containsExactly("ingestion_stale info");
        assertThat(at(day(15))).containsExactly("ingestion_stale info (dormant)");

        table.upsert(day(15), 1);
        probe.at(day(15).plusSeconds(60)).poll();
        probe = new Probe(
                table.base(),
                Verdicts.with(
                        FindingKind.INGESTION_STALE, Severity.WARNING, new Threshold.After(Duration.ofMinutes(20))));
        assertThat(at(day(15).plusSeconds(1_260)))
                .as("a configured limit is exact")
                .containsExactly("ingestion_stale warning");
    }

    @Test
    void oneThatThisExporterSawCommitStaysAWarningAndAnOpenWriteMayBeFlinks() throws IOException {
        probe.at(START).poll();
        for (int i = 0; i < 11; i++) {
            table.upsert(minute(i), 1);
        }
        assertThat(at(day(4))).containsExactly("ingestion_stale warning");

        String open = begin(minute(11));
        assertThat(at(day(4))).containsExactly("ingestion_stale info");
        assertThat(probe.poll().findings().get(0).instant().time()).isEqualTo(open);
    }

    @Test
    void aWriteIsAbandonedOnlyOnceALaterOneHasCompleted() throws IOException {
        table.upsert(minute(-5), 1);
        String write = begin(START);
        assertThat(at(hour(5))).isEmpty();

        table.upsert(minute(5), 1);
        assertThat(at(minute(179))).isEmpty();
        assertThat(at(minute(180))).containsExactly("write_abandoned warning");
        assertThat(probe.poll().findings().get(0).summary())
                .isEqualTo("Deltacommit " + write
                        + " has been pending for 3h (limit 3h), while 1 later commit completed.");

        table.complete(write, "deltacommit", minute(181), Contents.upsert(1));
        assertThat(at(minute(182))).as("its pending files stay").isEmpty();
    }

    @Test
    void slowWritersGetThreeTimesTheirUsualDuration() throws IOException {
        begin(START);
        for (int i = 1; i <= 3; i++) {
            table.complete(begin(minute(i)), "deltacommit", minute(120 + i), Contents.upsert(1));
        }

        assertThat(at(minute(359))).isEmpty();
        assertThat(at(minute(360))).containsExactly("write_abandoned warning");
    }

    @Test
    void aHeartbeatKeepsAWriteAliveAndAStaleOneEndsTheWait() throws IOException {
        String write = begin(START);
        table.upsert(minute(1), 1);
        table.heartbeat(write, minute(2));
        probe.at(minute(15)).poll();
        assertThat(probe.storage.drainRequests()).noneMatch(request -> request.contains("heartbeat"));
        for (int minutes = 16; minutes < 26; minutes++) {
            assertThat(at(minute(minutes))).isEmpty();
        }
        assertThat(probe.storage.drainRequests())
                .filteredOn(request -> request.contains("heartbeat"))
                .hasSize(1);

        assertThat(at(minute(26))).containsExactly("write_abandoned warning");
        assertThat(probe.poll().findings().get(0).summary()).endsWith("its heartbeat stopped 24m ago.");
        table.heartbeat(write, hour(10));
        assertThat(at(hour(10))).isEmpty();
    }

    @Test
    void threeFailedWritesInARowAreALoopWhichACommitEnds() throws IOException {
        for (int i = 0; i < 3; i++) {
            failedWrite(minute(i * 10L));
            table.upsert(minute(i * 10L + 2), 1);
        }
        failedWrite(minute(30));
        failedWrite(minute(40));
        assertThat(at(minute(45)))
                .as("one for each restart, or for each lost conflict")
                .isEmpty();

        failedWrite(minute(50));
        assertThat(at(minute(55))).containsExactly("retry_loop warning");
        assertThat(at(hour(26))).as("nobody is trying any more").isEmpty();
        table.upsert(minute(60), 1);
        assertThat(at(minute(65))).isEmpty();
    }

    @Test
    void aPileOfOpenWritesIsNoIdleJob() throws IOException {
        for (int i = 0; i < 11; i++) {
            table.upsert(minute(i), 1);
        }
        begin(hour(1));
        begin(hour(2));
        assertThat(at(hour(5))).containsExactly("ingestion_stale info");
        begin(hour(3));
        assertThat(at(hour(5))).containsExactly("ingestion_stale warning");
        assertThat(at(day(5))).containsExactly("ingestion_stale warning");
    }

    @Test
    void aWriterThatNeverOnceCommittedIsCaughtByItsAttempts() throws IOException {
        String first = begin(START);
        begin(hour(1));
        begin(hour(2));
        assertThat(at(hour(5))).isEmpty();
        begin(hour(3));
        assertThat(at(hour(5))).containsExactly("write_abandoned warning");
        assertThat(probe.poll().findings().get(0).summary())
                .isEqualTo("Deltacommit " + first
                        + " has been pending for 5h (limit 3h), while 3 later writes began and did not complete.");
    }

    @Test
    void aDamagedFileThatTheWriterGotPastDoesNotExplainItsSilence() throws IOException {
        table.completed("deltacommit", minute(-1), Contents.EMPTY);
        for (int i = 0; i < 11; i++) {
            table.upsert(minute(i), 1);
        }
        assertThat(at(hour(6))).containsExactly("instant_corrupt warning", "ingestion_stale warning");
    }

    @Test
    void rollbacksThatCannotBeReadAreLaidToTheOnlyPlanThatIsRunning() throws IOException {
        table.upsert(START, 1);
        table.start(table.planCompaction(minute(1)), "compaction", minute(50));
        for (int i = 1; i <= 3; i++) {
            table.completed("rollback", minute(10L * i), Contents.EMPTY);
        }
        assertThat(at(hour(3))).contains("compaction_stuck warning", "retry_loop warning by compaction_stuck (caused)");
        assertThat(Verdicts.find(probe.poll(), FindingKind.RETRY_LOOP).summary())
                .startsWith("3 rollbacks that cannot be read");
    }

    @Test
    void aReplacementWithOnlyEmptyFilesInLayout1IsTakenForAClusteringAndSaysSo() throws IOException {
        table = new MadeUpTable(lake.resolve("old"), 6);
        probe = new Probe(table.base());
        table.request("replacecommit", START, Contents.EMPTY);
        assertThat(at(hour(5))).isEmpty();
        assertThat(at(hour(6))).containsExactly("clustering_stuck warning");
        assertThat(probe.poll().findings().get(0).remedy())
                .contains("it is an overwrite that died, or a clustering that has lost its plan");
    }

    @Test
    void propertiesFromBeforeTableVersionsAreValid() throws IOException {
        table = new MadeUpTable(lake.resolve("old"), 0);
        table.properties(
                "hoodie.properties",
                "hoodie.table.name=t\nhoodie.archivelog.folder=archived\nhoodie.table.type=MERGE_ON_READ\n",
                day(-1));
        table.upsert(START, 1);
        probe = new Probe(table.base());
        assertThat(at(minute(5))).isEmpty();
        assertThat(at(minute(30))).isEmpty();
        assertThat(probe.timeline().info().version()).isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {30, 36_000})
    void rollingBackOldFailuresIsNoLoop(long secondsLater) throws IOException {
        table.upsert(START, 1);
        for (int i = 1; i <= 3; i++) {
            table.completed(
                    "rollback",
                    START.plusSeconds(secondsLater + i),
                    Contents.rollback(table.time(hour(-i)), "deltacommit"));
        }
        assertThat(at(START.plusSeconds(secondsLater + 300))).isEmpty();
    }

    @Test
    void errorsOfTheLastHourCountEvenOnceTheirCommitIsArchived() throws IOException {
        String failed = table.completed("deltacommit", START, Contents.withErrors(4));
        table.complete(table.planCompaction(minute(1)), "commit", minute(2), Contents.withErrors(3));
        table.upsert(minute(3), 1);
        assertThat(at(minute(4))).containsExactly("write_errors warning");
        table.delete(failed + "*");

        assertThat(probe.restart().at(minute(60)).poll().findings().get(0).summary())
                .startsWith("7 records could not be written in the last hour, by 2 commits up to compaction");
        assertThat(at(minute(62))).isEmpty();
        probe = new Probe(
                table.base(), Verdicts.with(FindingKind.WRITE_ERRORS, Severity.WARNING, new Threshold.AtCount(4)));
        assertThat(at(minute(4))).as("a pipeline that tolerates some").isEmpty();
    }

    @Test
    void aBreakingChangeIsReportedForADayAndACompatibleOneNever() throws IOException {
        table.completed("deltacommit", START, Contents.commit("UPSERT", 1, Contents.schema("id", "price")));
        table.completed("deltacommit", minute(1), Contents.commit("UPSERT", 1, Contents.schema("id", "price", "note")));
        table.compaction(minute(2), Duration.ZERO);
        table.completed("deltacommit", minute(4), Contents.commit("DELETE", 1, Contents.schema("id")));
        assertThat(at(minute(5))).isEmpty();

        String dropped =
                table.completed("deltacommit", minute(5), Contents.commit("UPSERT", 1, Contents.schema("id", "note")));
        assertThat(at(hour(24))).containsExactly("schema_breaking_change warning");
        assertThat(probe.poll().findings().get(0).summary())
                .isEqualTo("At 2026-06-01 10:05 UTC, deltacommit " + dropped + " dropped price.");
        assertThat(at(hour(24).plusSeconds(360))).isEmpty();
    }

    @Test
    void emptyCommitsAreANoteUnlessDataIsUsuallyThatRare() throws IOException {
        table.upsert(START, 1);
        for (int i = 1; i <= 7; i++) {
            table.upsert(hour(i), 0);
        }
        assertThat(at(hour(6))).doesNotContain("commits_empty info");
        assertThat(at(minute(425))).containsExactly("commits_empty info");
        assertThat(at(hour(12))).as("commits no longer go on").isEmpty();

        table.upsert(day(-1), 1);
        assertThat(at(minute(425))).isEmpty();
    }

    @Test
    void deletedPartitionsAndCommitsThatCannotBeReadAreNotEmpty() throws IOException {
        table.upsert(START, 1);
        for (int i = 1; i <= 7; i++) {
            table.completed("replacecommit", hour(i), Contents.commit("DELETE_PARTITION", 0, ""));
        }
        assertThat(at(minute(425))).isEmpty();

        for (int i = 1; i <= 7; i++) {
            table.completed("deltacommit", hour(i).plusSeconds(60), Contents.EMPTY);
        }
        assertThat(at(minute(425))).containsExactly("instant_corrupt warning");
    }

    private String begin(Instant at) throws IOException {
        String time = table.request("deltacommit", at, Contents.EMPTY);
        table.start(time, "deltacommit", at.plusSeconds(1));
        return time;
    }

    private void failedWrite(Instant at) throws IOException {
        table.completed("rollback", at.plusSeconds(60), Contents.rollback(table.time(at), "deltacommit"));
    }

    private List<String> at(Instant now) {
        return Verdicts.of(probe.at(now).poll());
    }
}
