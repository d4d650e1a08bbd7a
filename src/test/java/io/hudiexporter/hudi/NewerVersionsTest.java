package io.hudiexporter.hudi;

import static io.hudiexporter.testing.MadeUpTable.START;
import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.model.state.History;
import io.hudiexporter.model.timeline.Timeline;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.poll.Probe;
import io.hudiexporter.testing.Contents;
import io.hudiexporter.testing.MadeUpTable;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NewerVersionsTest {
    @TempDir
    Path lake;

    @ParameterizedTest
    @CsvSource({
        "p/f-0_0-1-1_20260601100000000_1.log.parquet, 1, 0",
        "p/f-0_0-1-1_20260601100000000_1.deletes.parquet, 1, 0",
        "p/.f-0_20260601100000000.log.1_0-1-1, 1, 0",
        "p/f-0_0-1-1_20260601100000000.parquet, 0, 1",
        "app.log.d/f-0_0-1-1_20260601100000000.parquet, 0, 1"
    })
    void aLogIsNoRewrittenBaseFile(String path, long logWrites, long rewrites) throws IOException {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), 10);
        table.completed("deltacommit", START, Contents.write(1, path, "20260601090000000"));

        History history = new Probe(table.base()).poll().lastPoll().history();
        assertThat(history.backlog().logWrites().count()).isEqualTo(logWrites);
        assertThat(history.backlog().rewrites().count()).isEqualTo(rewrites);
    }

    @ParameterizedTest
    @CsvSource({"10, ''", "11, 'Table version 11 is newer than this exporter knows, and is read as version 10.'"})
    void onlyAnUnknownVersionHasANote(int version, String notes) throws IOException {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), version);
        table.upsert(START, 1);

        Timeline timeline = new Probe(table.base()).timeline();
        assertThat(timeline.instants()).singleElement().matches(TimelineInstant::isIngestion);
        assertThat(String.join("", timeline.notes())).isEqualTo(notes);
    }
}
