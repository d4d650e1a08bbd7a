package io.hudiexporter.poll;

import static io.hudiexporter.testing.MadeUpTable.START;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.testing.Contents;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.testing.SampleTables;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class RequestBudgetTest {
    private static final Duration INTERVAL = Duration.ofMinutes(1);

    @TempDir
    Path lake;

    static List<String> samples() throws IOException {
        return SampleTables.OURS.names();
    }

    @ParameterizedTest
    @MethodSource("samples")
    void anUnchangedTableCostsOneListingAndNoRead(String name) throws IOException {
        Probe probe = Probe.ofSample(name, lake);
        probe.poll();
        assertThat(probe.storage.drainRequests()).doesNotHaveDuplicates();

        for (int poll = 0; poll < 20; poll++) {
            probe.after(INTERVAL).poll();
            assertThat(probe.storage.drainRequests()).singleElement().asString().startsWith("list ");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {6, 9})
    void aNewCommitIsReadOnceAndArchivalCostsNothing(int version) throws IOException {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), version);
        String oldest = table.upsert(START, 1);
        table.upsert(START.plusSeconds(60), 1);
        Probe probe = new Probe(table.base());
        probe.poll();
        probe.storage.drainRequests();

        Path commit = table.complete(
                table.request("deltacommit", START.plusSeconds(120), Contents.EMPTY),
                "deltacommit",
                START.plusSeconds(150),
                Contents.upsert(1));
        table.delete(oldest + "*");
        probe.after(INTERVAL).poll();
        probe.after(INTERVAL).poll();

        assertThat(probe.storage.drainRequests())
                .containsExactly("list " + table.timeline(), "read " + commit, "list " + table.timeline());
    }

    @Test
    void aDamagedFileIsNotReadAgainUntilItChanges() throws IOException {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), 9);
        table.completed("deltacommit", START, "garbage".getBytes(UTF_8));
        Probe probe = new Probe(table.base());
        probe.poll();
        probe.storage.drainRequests();

        probe.poll();
        assertThat(probe.storage.drainRequests()).containsExactly("list " + table.timeline());
    }

    @ParameterizedTest
    @CsvSource({"true, 10", "false, 60"})
    void propertiesAreLookedAtEveryTenIntervalsIfTheTimelineMovesAndElseHourly(boolean moves, int polls)
            throws IOException {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), 8);
        Probe probe = new Probe(table.base());
        probe.poll();
        table.properties("hoodie.properties", MadeUpTable.propertiesOf(9), START);
        if (moves) {
            table.upsert(START, 1);
        }

        for (int poll = 1; poll < polls; poll++) {
            assertThat(probe.after(INTERVAL).timeline().info().version()).isEqualTo(8);
        }
        assertThat(probe.after(INTERVAL).timeline().info().version()).isEqualTo(9);
    }

    @Test
    void theFilesThatAFindingNeedsGetNoNewDeadline() throws IOException {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), 9);
        table.upsert(START, 1);
        table.request("deltacommit", START.plusSeconds(60), Contents.EMPTY);
        table.upsert(START.plusSeconds(70), 1);
        table.start(table.planCompaction(START.plusSeconds(120)), "compaction", START.plusSeconds(130));
        Probe probe = new Probe(table.base()).at(START.plus(Duration.ofDays(2)));
        probe.storage.inject(request -> probe.clock.advance(Duration.ofSeconds(
                request.equals("list " + table.timeline()) || request.contains("heartbeat") ? 35 : 0)));

        probe.poll();
        assertThat(probe.storage.drainRequests()).last().asString().contains("heartbeat");

        probe.storage.heal();
        probe.after(Duration.ofDays(1)).poll();
        assertThat(probe.storage.drainRequests()).anyMatch(request -> request.contains(".temp"));
    }

    @Test
    void aPollThatRunsOutOfTimeKeepsWhatItHasRead() throws IOException {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), 9);
        for (int i = 0; i < 10; i++) {
            table.upsert(START.plusSeconds(60L * i), 1);
        }
        Probe probe = new Probe(table.base());
        probe.storage.inject(request -> probe.clock.advance(Duration.ofSeconds(request.startsWith("read") ? 9 : 0)));

        assertThat(probe.poll().failure().message()).contains("gave up", "1m", "poll.timeout");
        assertThat(probe.timeline().instants()).hasSize(10);
    }

    @ParameterizedTest
    @CsvSource({"true, 12", "false, 2"})
    void theMetadataTableIsListedAtTheSamePaceAndNeverRead(boolean moves, int listings) throws IOException {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), 9);
        MadeUpTable metadata = table.withMetadataTable();
        metadata.upsert(START, 1);
        Probe probe = new Probe(table.base()).at(START);
        probe.poll();
        probe.storage.drainRequests();
        for (int poll = 1; poll <= 120; poll++) {
            if (moves) {
                table.completed("clean", START.plusSeconds(poll), Contents.clean(1, ""));
            }
            probe.after(INTERVAL).poll();
        }

        assertThat(probe.storage.drainRequests())
                .filteredOn(request -> request.contains("metadata"))
                .containsOnly("list " + metadata.timeline())
                .hasSize(listings);
    }
}
