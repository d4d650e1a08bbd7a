package io.hudiexporter.poll;

import static io.hudiexporter.testing.MadeUpTable.START;
import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.event.EventKind;
import io.hudiexporter.model.event.EventQuery;
import io.hudiexporter.model.finding.Finding;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.state.ObservedFacts;
import io.hudiexporter.model.state.PollResult;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.TimeRange;
import io.hudiexporter.storage.StorageException;
import io.hudiexporter.testing.Contents;
import io.hudiexporter.testing.MadeUpArchive;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.testing.Scrape;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What archival takes between two polls, or between two processes. */
class GapTest {
    private static final String INSERTS = "hudi_ingestion_records_total";

    @TempDir
    Path lake;

    private MadeUpTable table;
    private MadeUpArchive archive;
    private Probe probe;
    private int minute;

    @ParameterizedTest
    @ValueSource(ints = {6, 9})
    void ordinaryArchivalIsNeverRead(int version) throws Exception {
        create(version);
        for (int poll = 0; poll < 40; poll++) {
            commit(1 + poll % 3);
            if (poll % 5 == 0) {
                String failed = table.request("deltacommit", START.plusSeconds(60L * minute++), Contents.EMPTY);
                probe.poll();
                table.delete(failed + "*");
                table.completed(
                        "rollback", START.plusSeconds(60L * minute++), Contents.rollback(failed, "deltacommit"));
            }
            probe.poll();
        }

        assertThat(probe.storage.drainRequests())
                .isNotEmpty()
                .noneMatch(request -> request.contains(archive.folder().toString()));
    }

    @ParameterizedTest
    @CsvSource({"6, false, 30", "9, false, 30", "6, true, 0", "9, true, 0"})
    void whatPassedUnseenGivesEventsAndCountsOnlyIfTheProcessRan(int version, boolean restarted, int counted)
            throws Exception {
        create(version);
        commit(10);
        String compaction = table.compaction(START.plusSeconds(60L * minute++), Duration.ZERO);
        commit(20);
        Scrape scrape = (restarted ? probe.restart() : probe).scrape();

        assertThat(scrape.value(INSERTS, "change=insert")).isEqualTo(counted);
        assertThat(scrape.value("hudi_deltacommits_since_compaction")).isEqualTo(20);
        assertThat(probe.events(EventKind.INGESTION)).hasSize(31);
        assertThat(probe.events(EventKind.COMPACTION)).map(Event::instant).containsExactly(compaction);
    }

    @ParameterizedTest
    @MethodSource("io.hudiexporter.poll.RequestBudgetTest#samples")
    void aRestartReadsNoInstantAgainAndShowsTheSame(String name) throws Exception {
        probe = Probe.ofSample(name, lake);
        Scrape before = probe.scrape();
        List<Event> events = probe.events();
        probe.storage.drainRequests();

        assertThat(probe.restart().scrape()).isEqualTo(before);
        assertThat(probe.events()).isEqualTo(events);
        assertThat(probe.storage.drainRequests())
                .filteredOn(request -> request.startsWith("read"))
                .allMatch(request -> request.endsWith("hoodie.properties"));
    }

    @Test
    void theArchiveSharesThePollsDeadlineAndWhatItHadNoTimeForIsNotLost() throws Exception {
        create(9);
        commit(30);
        Instant start = probe.clock.instant();
        probe.storage.inject(request -> probe.clock.set(start.plusSeconds(45)));

        assertThat(probe.poll().failure().message()).contains("too little of poll.timeout was left");

        probe.storage.heal();
        assertThat(probe.scrape().value(INSERTS, "change=insert")).isEqualTo(30);
    }

    @Test
    void whatArchivalTookIsRememberedThroughARestart() throws Exception {
        create(9);
        table.compaction(START.plusSeconds(60L * minute++), Duration.ofSeconds(5));
        table.completed("clean", START.plusSeconds(60L * minute++), Contents.clean(1, ""));
        for (int poll = 0; poll < 15; poll++) {
            probe.poll();
            commit(1);
        }
        PollResult before = probe.poll().lastPoll();

        PollResult after = probe.restart().after(Duration.ofHours(1)).poll().lastPoll();
        assertThat(after.timeline().completed(Action.COMPACTION)).isEmpty();
        assertThat(after.history()).isEqualTo(before.history());
        assertThat(after.observed())
                .isEqualTo(new ObservedFacts(START.plus(Duration.ofHours(1)), true, null, null, null, Map.of()));
        assertThat(probe.scrape().value("hudi_compaction_last_wait_seconds")).isEqualTo(5);
        assertThat(probe.scrape().value("hudi_deltacommits_since_compaction")).isEqualTo(15);
        assertThat(probe.scrape().value("hudi_instant_last_completed_timestamp_seconds", "action=clean"))
                .isEqualTo(Scrape.seconds(START.plusSeconds(150)));
    }

    @Test
    void aStoreThatFailsOnTheArchiveIsTriedAgainButNotForEver() throws Exception {
        create(9);
        table.compaction(START.plusSeconds(60L * minute++), Duration.ZERO);
        probe.poll();
        commit(20);
        probe.storage.fail(StorageException.Reason.FAILED, request -> request.contains("history"));

        assertThat(Stream.generate(() -> probe.poll().isUp()).limit(3)).containsExactly(false, false, true);
        assertThat(probe.scrape().all("hudi_compaction_last_run_seconds"))
                .as("a later compaction may have passed unseen")
                .isEmpty();
        probe.storage.heal();
        assertThat(probe.events(new EventQuery(Set.of(EventKind.INGESTION), null, new TimeRange(START, null), 100))
                        .items())
                .hasSize(21);
    }

    @ParameterizedTest
    @ValueSource(ints = {6, 9})
    void aProcessThatPostsAnnotationsTakesItsBackfillFromTheArchiveToo(int version) throws Exception {
        create(version);
        commit(30);
        probe.restartWithoutJournal()
                .backfilling()
                .at(START.plus(Duration.ofHours(24)).plusSeconds(600));

        assertThat(probe.events()).hasSize(21).first().extracting(Event::time).isEqualTo(START.plusSeconds(630));
    }

    @ParameterizedTest
    @ValueSource(ints = {6, 9})
    void aNightlyCompactorIsKnownFromTheArchiveWhichIsReadOnce(int version) throws Exception {
        create(version);
        for (int day = 0; day < 4; day++) {
            minute = day * 24 * 60 + 1;
            table.compaction(START.plusSeconds(60L * minute++), Duration.ofHours(12));
            commit(8);
        }
        minute += 24 * 60;
        table.planCompaction(START.plusSeconds(60L * minute));
        probe.restartWithoutJournal().at(START.plusSeconds(60L * (minute + 180)));

        assertThat(probe.timeline().completed(Action.COMPACTION)).isEmpty();
        assertThat(probe.poll().findings()).map(Finding::kind).doesNotContain(FindingKind.COMPACTION_STUCK);
        assertThat(probe.look().findings()).map(Finding::kind).doesNotContain(FindingKind.COMPACTION_STUCK);
        probe.storage.drainRequests();
        assertThat(probe.restart().after(Duration.ofHours(25)).poll().findings())
                .map(Finding::kind)
                .contains(FindingKind.COMPACTION_STUCK);
        assertThat(probe.storage.drainRequests())
                .noneMatch(request -> request.contains(archive.folder().toString()));
    }

    /** With one commit, which a first poll has seen. */
    private void create(int version) throws IOException {
        table = new MadeUpTable(lake.resolve("t"), version);
        archive = new MadeUpArchive(table);
        probe = new Probe(table.base());
        commit(1);
        probe.poll();
    }

    private void commit(int count) throws IOException {
        for (int i = 0; i < count; i++) {
            table.upsert(START.plusSeconds(60L * minute), 1);
            archive.keep(5, 7, START.plusSeconds(60L * minute++ + 31));
        }
    }
}
