package io.hudiexporter.diagnosis;

import static io.hudiexporter.diagnosis.Verdicts.hour;
import static io.hudiexporter.diagnosis.Verdicts.minute;
import static io.hudiexporter.testing.MadeUpTable.START;
import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.diagnosis.rules.DiagnosisInput;
import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.model.state.TableSnapshot;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.poll.Probe;
import io.hudiexporter.testing.MadeUpTable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadPlanTest {
    private MadeUpTable table;

    @BeforeEach
    void commitOnce(@TempDir Path lake) throws IOException {
        table = new MadeUpTable(lake.resolve("t"), 9);
        table.upsert(START, 1);
    }

    @Test
    void aHealthyTableNeedsNothingMore() {
        assertThat(planAt(minute(5))).isEqualTo(new ReadPlan(null, List.of(), List.of(), false));
    }

    @Test
    void aStuckPlanNeedsItsMarkersAndTheHintsForItsCure() throws IOException {
        String compaction = table.planCompaction(minute(1));
        table.start(compaction, "compaction", minute(2));

        assertThat(planAt(hour(1)).markersOf()).isEmpty();
        assertThat(planAt(hour(3)).markersOf()).map(TimelineInstant::time).containsExactly(compaction);
        assertThat(planAt(hour(3)).writerHints()).isTrue();
    }

    @Test
    void hintsAreReadWithAHeartbeatThatMayGiveTheFirstFinding() throws IOException {
        String write = table.request("deltacommit", minute(1), new byte[0]);
        table.upsert(minute(2), 1);

        assertThat(new Probe(table.base()).at(minute(20)).poll().findings()).isEmpty();
        assertThat(planAt(minute(20)).heartbeatsOf()).map(TimelineInstant::time).containsExactly(write);
        assertThat(planAt(minute(20)).writerHints()).isTrue();
    }

    private ReadPlan planAt(Instant now) {
        TableSnapshot snapshot = new Probe(table.base()).at(now).poll();
        PolledTable polled = PolledTable.of(snapshot.table(), snapshot.lastPoll(), false);
        return Diagnosis.of(new DiagnosisInput(
                        snapshot.table(),
                        polled,
                        null,
                        Duration.ofMinutes(1),
                        polled.lastPoll().polledAt(),
                        polled.lastPoll().polledAt()))
                .readPlan();
    }
}
