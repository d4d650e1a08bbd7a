package io.hudiexporter.diagnosis;

import static io.hudiexporter.diagnosis.Verdicts.day;
import static io.hudiexporter.diagnosis.Verdicts.hour;
import static io.hudiexporter.diagnosis.Verdicts.minute;
import static io.hudiexporter.testing.MadeUpTable.START;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.hudiexporter.journal.JournalException;
import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.event.EventKind;
import io.hudiexporter.model.finding.CureStep;
import io.hudiexporter.model.finding.Finding;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.state.TableSnapshot;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.poll.Probe;
import io.hudiexporter.testing.Contents;
import io.hudiexporter.testing.MadeUpArchive;
import io.hudiexporter.testing.MadeUpTable;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Incidents that develop under a running exporter, in both timeline layouts. */
@ParameterizedClass
@ValueSource(ints = {6, 9})
class IncidentKindsTest {
    private final int version;

    @TempDir
    Path lake;

    private MadeUpTable table;
    private Probe probe;

    IncidentKindsTest(int version) {
        this.version = version;
    }

    /** A commit every ten minutes, the last at {@code START}. */
    @BeforeEach
    void create() throws IOException {
        table = new MadeUpTable(lake.resolve("t"), version);
        for (int i = 14; i >= 0; i--) {
            table.upsert(minute(-10L * i), 1);
        }
        probe = new Probe(table.base());
    }

    @Test
    void aCommitFromTheFutureSwitchesNoRuleOff() throws IOException {
        assertThat(alertsAt(minute(1))).isEmpty();
        String future = fromAWrongClock("deltacommit", day(100), minute(5), Contents.upsert(1));
        assertThat(alertsAt(minute(6))).containsExactly("clock_skew warning");

        assertThat(alertsAt(hour(4))).containsExactly("ingestion_stale warning", "clock_skew warning");
        assertThat(Verdicts.alerts(probe.restart().poll()))
                .containsExactly("ingestion_stale warning", "clock_skew warning");
        assertThat(Verdicts.find(probe.poll(), FindingKind.CLOCK_SKEW).instant().time())
                .isEqualTo(future);

        table.request("deltacommit", hour(4), Contents.EMPTY);
        assertThat(Verdicts.of(probe.at(hour(8)).poll(), FindingKind.WRITE_ABANDONED))
                .as("no write has passed it")
                .isEmpty();
        table.upsert(hour(8), 1);
        assertThat(alertsAt(minute(482))).containsExactly("write_abandoned warning", "clock_skew warning");
    }

    @Test
    void aCommitFromTheFutureHidesNoRetryLoop() throws IOException {
        fromAWrongClock("deltacommit", day(100), minute(5), Contents.upsert(1));
        for (int i = 1; i <= 3; i++) {
            table.completed(
                    "rollback", minute(10L * i), Contents.rollback(table.time(minute(10L * i - 2)), "deltacommit"));
        }

        assertThat(alertsAt(minute(35))).containsExactly("retry_loop warning", "clock_skew warning");
    }

    @Test
    void aPlanFromTheFutureAgesFromWhenItWasWritten() throws IOException {
        table.file(table.time(day(100)) + ".compaction.requested", Contents.plan(3), minute(5));
        table.upsert(hour(3), 1);

        assertThat(alertsAt(minute(182))).containsExactly("compaction_stuck warning", "clock_skew warning");
    }

    @Test
    void aLoopThatShowsOnlyInTheMetadataTableIsSeenWhileTheTimelineStandsStill() throws IOException {
        MadeUpTable metadata = table.withMetadataTable();
        String open = table.request("deltacommit", minute(1), Contents.EMPTY);
        assertThat(alertsAt(minute(2))).isEmpty();
        for (int now = 3; now <= 75; now++) {
            if (now % 4 == 0) {
                metadata.completed("rollback", minute(now - 1), Contents.rollback(open, "deltacommit"));
            }
            probe.at(minute(now)).poll();
        }
        assertThat(alertsAt(minute(76))).containsExactly("retry_loop warning");

        table.complete(open, "deltacommit", minute(77), Contents.upsert(1));
        assertThat(alertsAt(minute(78))).isEmpty();
    }

    @Test
    void theMetadataTablesOwnPendingInstantsAreNamed() throws IOException {
        MadeUpTable metadata = table.withMetadataTable();
        String plan = metadata.planCompaction(minute(1));
        String rollback = metadata.request("rollback", minute(2), Contents.rollbackPlan("1"));
        assertThat(alertsAt(minute(30))).isEmpty();

        TableSnapshot later = probe.at(hour(3)).poll();
        assertThat(Verdicts.alerts(later))
                .containsExactly("rollback_stuck critical", "metadata_compaction_stalled warning");
        assertThat(Verdicts.find(later, FindingKind.ROLLBACK_STUCK).summary())
                .contains("metadata table's own rollback " + rollback);
        assertThat(Verdicts.find(later, FindingKind.METADATA_COMPACTION_STALLED).summary())
                .contains("own compaction " + plan);
    }

    @Test
    void everyAbandonedWriteIsAtFaultAndOneWithAHeartbeatIsNot() throws IOException {
        String first = table.request("deltacommit", minute(1), Contents.EMPTY);
        String live = table.request("deltacommit", minute(2), Contents.EMPTY);
        String second = table.request("deltacommit", minute(3), Contents.EMPTY);
        table.upsert(hour(4), 1);
        table.heartbeat(live, minute(241));

        assertThat(Verdicts.find(probe.at(minute(242)).poll(), FindingKind.WRITE_ABANDONED)
                        .instants())
                .map(TimelineInstant::time)
                .containsExactly(first, second);
    }

    /** The usual cure is a clean, which would first resume that rollback. */
    @Test
    void noCureHasSqlWhileTheRollbackOfACompletedCommitIsPending() throws IOException {
        table.request("deltacommit", minute(1), Contents.EMPTY);
        table.request("clean", minute(2), Contents.cleanPlan());
        table.request("rollback", minute(4), Contents.rollbackPlan(table.upsert(minute(3), 1)));
        table.upsert(hour(4), 1);

        List<Finding> findings = probe.at(minute(242)).poll().findings();
        assertThat(findings)
                .map(Finding::kind)
                .containsExactly(FindingKind.ROLLBACK_STUCK, FindingKind.WRITE_ABANDONED, FindingKind.CLEANER_BEHIND);
        assertThat(findings)
                .allSatisfy(finding -> assertThat(finding.steps())
                        .allMatch(step -> step.command() == null)
                        .last()
                        .extracting(CureStep::risk)
                        .isEqualTo(CureStep.Risk.LOSES_DATA));
    }

    @Test
    void aPlanThatIsDamagedAfterTheLastWriteIsCritical() throws IOException {
        String plan = table.time(minute(-25));
        table.file(plan + ".compaction.requested", Contents.EMPTY, minute(5));

        assertThat(alertsAt(minute(20))).containsExactly("instant_corrupt critical");
        assertThat(probe.poll().findings().get(0).summary()).startsWith(plan + ".compaction.requested is empty");
    }

    @Test
    void aNewestCommitThatCannotBeReadIsCriticalUntilAnotherCompletes() throws IOException {
        table.completed("deltacommit", minute(5), "{".getBytes(UTF_8));
        assertThat(alertsAt(minute(20))).containsExactly("instant_corrupt critical");

        table.upsert(minute(20), 1);
        assertThat(alertsAt(minute(21))).containsExactly("instant_corrupt warning");
    }

    @Test
    void aLongSilentTableIsOnlyANoteUntilSomeoneTriesToWriteIt() throws IOException {
        assertThat(Verdicts.of(probe.at(day(5)).look())).containsExactly("ingestion_stale info");

        table.request("deltacommit", day(5), Contents.EMPTY);
        assertThat(Verdicts.of(probe.after(Duration.ofHours(1)).look())).containsExactly("ingestion_stale warning");
    }

    @Test
    void anUpgradeOrDowngradeGetsFifteenMinutesAndIsOneAlert() throws IOException {
        assertThat(alertsAt(minute(1))).isEmpty();
        List<Path> moved = moveToTheOtherFolder("2026060109*");
        // In layout 2, the other folder is listed only after the timeline has been seen to move.
        assertThat(alertsAt(minute(11))).isEmpty();
        assertThat(alertsAt(minute(12))).isEmpty();
        assertThat(alertsAt(minute(25))).isEmpty();
        probe.restart();
        assertThat(alertsAt(minute(27))).containsExactly("upgrade_stuck critical");
        assertThat(alertsAt(hour(5))).containsExactly("upgrade_stuck critical");
        assertThat(probe.poll().findings().get(0).instants()).hasSize(6);

        for (Path file : moved) {
            Files.move(file, table.timeline().resolve(file.getFileName()));
        }
        table.upsert(hour(5), 1);
        assertThat(alertsAt(minute(315))).isEmpty();
    }

    @Test
    void aRemovedIndexHoldsForADayThroughARestart() throws IOException, JournalException {
        metadataPartitions("column_stats,files,record_index", minute(1));
        assertThat(alertsAt(minute(2))).isEmpty();
        metadataPartitions("files", hour(1));

        assertThat(Verdicts.of(probe.at(hour(2)).poll(), FindingKind.INDEX_REMOVED))
                .containsExactly("index_removed warning");
        assertThat(Verdicts.find(probe.poll(), FindingKind.INDEX_REMOVED).summary())
                .contains("column_stats, record_index");
        assertThat(probe.events(EventKind.TABLE_CHANGE))
                .map(Event::title)
                .containsExactly("made_up: metadata partition column_stats removed, record_index removed");
        assertThat(Verdicts.of(probe.restart().at(hour(25)).poll(), FindingKind.INDEX_REMOVED))
                .hasSize(1);
        assertThat(Verdicts.of(probe.at(hour(26)).poll(), FindingKind.INDEX_REMOVED))
                .isEmpty();
    }

    @Test
    void anIndexThatReturnsEndsTheFindingAndANewOneIsOnlyAnEvent() throws IOException, JournalException {
        metadataPartitions("files,record_index", minute(1));
        probe.at(minute(2)).poll();
        metadataPartitions("files", hour(1));
        assertThat(Verdicts.of(probe.at(hour(2)).poll(), FindingKind.INDEX_REMOVED))
                .hasSize(1);

        metadataPartitions("bloom_filters,files,record_index", hour(2));
        table.upsert(hour(3), 1);
        assertThat(Verdicts.of(probe.at(minute(190)).poll())).isEmpty();
        assertThat(probe.events(EventKind.TABLE_CHANGE))
                .map(Event::title)
                .containsExactly(
                        "made_up: metadata partition record_index removed",
                        "made_up: metadata partition bloom_filters added, record_index added");
    }

    @Test
    void indexingAndTheDeletionOfAPartitionGiveEvents() throws IOException, JournalException {
        probe.at(minute(1)).poll();
        String indexing = table.completed("indexing", minute(2), Contents.EMPTY);
        String deletion = table.completed("replacecommit", minute(3), Contents.commit("DELETE_PARTITION", 0, ""));

        assertThat(probe.at(minute(5)).events(EventKind.INDEXING, EventKind.DELETE_PARTITION))
                .map(Event::kind, Event::instant)
                .containsExactly(tuple(EventKind.INDEXING, indexing), tuple(EventKind.DELETE_PARTITION, deletion));
    }

    @Test
    void noFindingAdvisesARestartThatWouldResumeTheRollbackOfACommit() throws IOException {
        table.properties(".aux/view_storage_conf.properties", "", START);
        table.planCompaction(minute(1));
        String rollback = table.request("rollback", minute(170), Contents.rollbackPlan(table.time(START)));

        List<Finding> findings = probe.at(hour(3)).poll().findings();
        assertThat(findings)
                .map(Finding::kind)
                .containsExactly(FindingKind.COMPACTION_STUCK, FindingKind.INGESTION_STALE);
        assertThat(findings).allSatisfy(finding -> {
            assertThat(finding.steps().get(0).text()).contains("restart none", rollback);
            assertThat(finding.steps())
                    .filteredOn(step -> step.text().contains("restart "))
                    .map(CureStep::risk)
                    .containsExactly(CureStep.Risk.NONE, CureStep.Risk.LOSES_DATA);
        });
    }

    @Test
    void noPlanIsRunOnAHalfRestoredTable() throws IOException {
        table.planCompaction(minute(1));
        String restore = table.request("restore", minute(170), Contents.rollbackPlan("1"));

        Finding stuck = Verdicts.find(probe.at(hour(3)).poll(), FindingKind.COMPACTION_STUCK);
        assertThat(stuck.steps()).allMatch(step -> step.command() == null);
        assertThat(stuck.remedy()).contains("Restore " + restore + " is pending");
    }

    @Test
    void oneCommitLongBeforeTheOthersDoesNotExcuseSilence() throws IOException {
        table.upsert(day(-30), 1);
        assertThat(Verdicts.of(probe.at(hour(10)).look())).containsExactly("ingestion_stale warning");

        table.upsert(day(-30).minusSeconds(600), 1);
        new MadeUpArchive(table).archive(time -> time.compareTo(table.time(day(-30))) < 0, minute(1));
        assertThat(Verdicts.of(probe.look()))
                .as("the end of last month's batch")
                .isEmpty();
    }

    @Test
    void aWriteThatWasRolledBackAndBegunAgainIsIdleOnlyInFlink() throws IOException {
        table.completed("rollback", hour(9), Contents.rollback(table.time(minute(1)), "deltacommit"));
        table.request("deltacommit", minute(541), Contents.EMPTY);
        assertThat(Verdicts.of(probe.at(hour(10)).look())).containsExactly("ingestion_stale warning");

        table.properties(".aux/view_storage_conf.properties", "", START);
        assertThat(Verdicts.of(probe.look())).containsExactly("ingestion_stale info");
    }

    @Test
    void theOldestInstantsMovedWithTheirFileTimesAreAStuckUpgradeUntilWritersGoOn() throws IOException {
        probe.at(minute(1)).poll();
        moveToTheOtherFolder("2026060108*", "2026060107*");
        probe.at(minute(11)).poll();
        probe.at(minute(12)).poll();
        assertThat(alertsAt(minute(30))).containsExactly("upgrade_stuck critical");
        assertThat(Verdicts.alerts(probe.at(hour(3)).look()))
                .as("one look cannot tell a downgrade from a mirror's leftovers")
                .containsExactly(table.hasLayout2() ? "ingestion_stale warning" : "upgrade_stuck critical");

        table.upsert(hour(3), 1);
        assertThat(alertsAt(minute(182))).isEmpty();
    }

    private List<Path> moveToTheOtherFolder(String... globs) throws IOException {
        Path other = Files.createDirectories(table.base().resolve(table.hasLayout2() ? ".hoodie" : ".hoodie/timeline"));
        List<Path> moved = new ArrayList<>();
        try (DirectoryStream<Path> files =
                Files.newDirectoryStream(table.timeline(), "{" + String.join(",", globs) + "}")) {
            for (Path file : files) {
                moved.add(Files.move(file, other.resolve(file.getFileName())));
            }
        }
        return moved;
    }

    private String fromAWrongClock(String action, Instant named, Instant written, byte[] content) throws IOException {
        String time = table.time(named);
        table.file(time + "." + action + ".requested", Contents.EMPTY, written);
        table.start(time, action, written);
        table.file(
                time + (table.hasLayout2() ? "_" + table.time(named.plusSeconds(30)) : "") + "." + action,
                content,
                written.plusSeconds(30));
        return time;
    }

    private void metadataPartitions(String names, Instant at) throws IOException {
        table.properties(
                "hoodie.properties",
                MadeUpTable.propertiesOf(version) + "hoodie.table.metadata.partitions=" + names + "\n",
                at);
    }

    private List<String> alertsAt(Instant now) {
        return Verdicts.alerts(probe.at(now).poll());
    }
}
