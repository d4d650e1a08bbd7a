package io.hudiexporter.hudi;

import static io.hudiexporter.testing.MadeUpTable.START;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.poll.Probe;
import io.hudiexporter.storage.StorageException;
import io.hudiexporter.testing.Contents;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.testing.Scrape;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class DamagedFilesTest {
    @TempDir
    Path lake;

    private MadeUpTable table;
    private Probe probe;

    @BeforeEach
    void watch() throws IOException {
        table = new MadeUpTable(lake.resolve("t"), 6);
        probe = new Probe(table.base());
        probe.poll();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                           | is empty
            '{"partitionToWriteStats":{' | is cut short
            <html>Access denied</html>   | is neither valid JSON nor valid Avro
            '[1]'                        | is neither a JSON object nor an Avro file
            '{"some":"other file"}'      | is not commit metadata
            """)
    void aBadCommitIsNamedAndCostsNothingElse(String content, String reason) throws IOException {
        table.upsert(START, 3);
        String bad = table.completed("deltacommit", START.plusSeconds(60), content.getBytes(UTF_8));

        Scrape scrape = probe.scrape();
        assertThat(scrape.value("hudi_table_up")).isOne();
        assertThat(scrape.value("hudi_instant_duration_seconds_count", "action=deltacommit"))
                .isEqualTo(2);
        assertThat(scrape.value("hudi_ingestion_records_total", "change=insert"))
                .isEqualTo(3);
        assertThat(scrape.value("hudi_ingestion_last_data_timestamp_seconds"))
                .isEqualTo(Scrape.seconds(START.plusSeconds(30)));
        assertThat(probe.timeline().notes()).containsExactly(bad + ".deltacommit " + reason + ".");
    }

    @Test
    void aBadPlanStillAgesButHasNoSize() throws IOException {
        table.planCompaction(START.plusSeconds(60));
        table.request("compaction", START, "garbage".getBytes(UTF_8));

        Scrape scrape = probe.at(START.plus(Duration.ofHours(3))).scrape();
        assertThat(scrape.value("hudi_instant_pending_oldest_age_seconds", "action=compaction"))
                .isEqualTo(3 * 3600);
        assertThat(scrape.value("hudi_table_finding", "finding=compaction_stuck"))
                .isOne();
        assertThat(scrape.value("hudi_compaction_pending_file_groups")).isNull();
    }

    @Test
    void aTableWhoseFilesAreAllRefusedIsNotUp() throws IOException {
        for (int i = 0; i < 5; i++) {
            table.upsert(START.plusSeconds(60L * i), 1);
        }
        probe.storage.fail(StorageException.Reason.ACCESS_DENIED, request -> request.startsWith("read"));

        assertThat(probe.poll().failure()).matches(failure -> !failure.gone());
    }

    @Test
    void aPlaceholderFarInTheFutureIsNotTheLastCommit() throws IOException {
        table.upsert(START, 1);
        table.file("99991231235959999.deltacommit", Contents.EMPTY, START);

        assertThat(probe.scrape().value("hudi_ingestion_last_commit_timestamp_seconds"))
                .isEqualTo(Scrape.seconds(START.plusSeconds(30)));
    }

    @Test
    void aLostTimelineFolderIsNoted() throws IOException {
        MadeUpTable layout2 = new MadeUpTable(lake.resolve("v9"), 9);
        Files.delete(layout2.timeline());

        assertThat(new Probe(layout2.base()).timeline().notes())
                .singleElement()
                .asString()
                .endsWith("/.hoodie/timeline, is missing.");
    }

    @Test
    void strayFilesFoldersAndLinksAreIgnored() throws IOException {
        String time = table.upsert(START, 1);
        for (String stray : List.of(
                "notes.txt",
                ".DS_Store",
                time + ".deltacommit.bak",
                "timeline_$folder$",
                "20260601110000000.commit/inside")) {
            table.file(stray, "x".getBytes(UTF_8), START);
        }
        Files.createSymbolicLink(table.timeline().resolve("20260601120000000.commit"), lake.resolve("nowhere"));

        assertThat(probe.timeline().instants()).map(TimelineInstant::time).containsExactly(time);
        assertThat(probe.timeline().notes()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = {"ACCESS_DENIED", "NOT_FOUND"})
    void oneFileThatCannotBeOpenedIsTriedAgain(StorageException.Reason reason) throws IOException {
        table.upsert(START, 3);
        String locked = table.upsert(START.plusSeconds(60), 4);
        probe.storage.fail(reason, request -> request.contains(locked));
        probe.poll();
        assertThat(probe.scrape().value("hudi_ingestion_records_total", "change=insert"))
                .isEqualTo(3);

        probe.storage.heal();
        assertThat(probe.scrape().value("hudi_ingestion_records_total", "change=insert"))
                .isEqualTo(7);
    }
}
