package io.hudiexporter.hudi;

import static io.hudiexporter.testing.MadeUpTable.START;
import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.model.timeline.StoredFile;
import io.hudiexporter.model.timeline.Timeline;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.poll.Probe;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.testing.Scrape;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An upgrade or downgrade moves files one by one, in no order, and changes the properties last. */
class MigrationTest {
    @TempDir
    Path lake;

    @ParameterizedTest
    @CsvSource({"6, 9, 1", "6, 9, 2", "6, 8, 3", "9, 6, 1", "9, 6, 2", "8, 6, 3"})
    void noInstantIsLostReopenedOrCountedAgainAtAnyStep(int from, int to, long seed) throws IOException {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), from);
        Probe probe = new Probe(table.base());
        probe.poll();
        table.upsert(START, 1);
        table.compaction(START.plusSeconds(60), Duration.ZERO);
        table.upsert(START.plusSeconds(180), 2);
        List<TimelineInstant> before = probe.timeline().instants();
        List<StoredFile> files = new ArrayList<>(before.stream()
                .flatMap(instant -> instant.files().values().stream())
                .sorted(Comparator.comparing(StoredFile::name))
                .toList());
        Collections.shuffle(files, new Random(seed));
        Path target = Files.createDirectories(table.base().resolve(to < 8 ? ".hoodie" : ".hoodie/timeline"));

        for (StoredFile file : files) {
            String name = to < 8
                    ? file.name().replaceFirst("_\\d+", "")
                    : file.name().replaceFirst("^(\\d+)(\\.\\w*commit)$", "$1_" + table.time(file.modified()) + "$2");
            Files.move(Path.of(file.location().text()), target.resolve(name));

            assertThat(new Probe(table.base()).timeline().notes())
                    .singleElement()
                    .asString()
                    .contains("upgrade or downgrade");
            for (Probe watcher : List.of(probe, new Probe(table.base()))) {
                assertThat(watcher.timeline().instants())
                        .map(MigrationTest::essence)
                        .isEqualTo(before.stream().map(MigrationTest::essence).toList());
            }
        }
        table.properties("hoodie.properties", MadeUpTable.propertiesOf(to), START.plusSeconds(600));

        Scrape scrape = probe.scrape();
        assertThat(scrape.value("hudi_table_info", "table_version=" + to)).isOne();
        assertThat(scrape.value("hudi_ingestion_records_total", "change=insert"))
                .isEqualTo(3);
        assertThat(scrape.value("hudi_instant_duration_seconds_count", "action=compaction"))
                .isOne();
        assertThat(probe.timeline().notes()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"6, 9", "9, 6"})
    void aTableThatIsReplacedByOneOfTheOtherLayoutIsFollowedAtOnce(int from, int to) throws IOException {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), from);
        table.upsert(START, 1);
        Probe probe = new Probe(table.base());
        probe.poll();
        table.drop();
        MadeUpTable replacement = new MadeUpTable(table.base(), to);
        replacement.properties("hoodie.properties", MadeUpTable.propertiesOf(to), START);
        String time = replacement.upsert(START.plusSeconds(60), 1);

        Timeline timeline = probe.timeline();
        assertThat(timeline.info().version()).isEqualTo(to);
        assertThat(timeline.instants()).map(TimelineInstant::time).containsExactly(time);
    }

    private static List<Object> essence(TimelineInstant instant) {
        return List.of(instant.time(), instant.action(), instant.state(), instant.duration());
    }
}
