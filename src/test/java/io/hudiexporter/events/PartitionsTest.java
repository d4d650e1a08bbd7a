package io.hudiexporter.events;

import static io.hudiexporter.testing.MadeUpTable.START;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.event.EventKind;
import io.hudiexporter.poll.Probe;
import io.hudiexporter.testing.MadeUpArchive;
import io.hudiexporter.testing.MadeUpTable;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PartitionsTest {
    @TempDir
    Path lake;

    @ParameterizedTest
    @CsvSource({"9, 1000, false", "6, 1001, true"})
    void anIngestionHasItsFirstThousandPartitionsAndTheTimelineKeepsNone(int version, int count, boolean truncated)
            throws Exception {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), version);
        List<String> names =
                IntStream.range(0, count).mapToObj(i -> "día=" + (10_000 + i)).toList();
        ObjectNode commit = JsonNodeFactory.instance.objectNode();
        for (int i = count - 1; i >= 0; i--) {
            commit.withObject("partitionToWriteStats")
                    .putArray(names.get(i))
                    .addObject()
                    .put("numInserts", 2);
        }
        table.completed("deltacommit", START, commit.toString().getBytes(UTF_8));
        Probe probe = new Probe(table.base());

        Event.Written written = probe.events(EventKind.INGESTION).get(0).written();

        assertThat(written.totals().inserts()).isEqualTo(2L * count);
        assertThat(written.partitions().names()).isEqualTo(names.subList(0, 1000));
        assertThat(written.partitions().isTruncated()).isEqualTo(truncated);
        assertThat(probe.timeline().instants().get(0).commit().orElseThrow().partitions())
                .isNull();
        assertThat(probe.restart().events(EventKind.INGESTION).get(0).written()).isEqualTo(written);
    }

    @ParameterizedTest
    @ValueSource(ints = {6, 9})
    void aCommitThatWasArchivedUnseenHasThemToo(int version) throws Exception {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), version);
        table.upsert(START, 1);
        Probe probe = new Probe(table.base());
        probe.poll();
        for (int i = 1; i < 10; i++) {
            table.upsert(START.plusSeconds(60L * i), 1);
        }
        new MadeUpArchive(table).keep(2, 3, START.plusSeconds(600));

        assertThat(probe.events(EventKind.INGESTION))
                .hasSize(10)
                .allSatisfy(event ->
                        assertThat(event.written().partitions().names()).containsExactly(""));
    }
}
