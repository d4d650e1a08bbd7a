package io.hudiexporter.hudi.content;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hudiexporter.demo.TarFiles.RecordedFile;
import io.hudiexporter.hudi.masking.ValueMask;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.PartitionNames;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantSummary;
import io.hudiexporter.model.timeline.StoredFile;
import io.hudiexporter.model.timeline.Totals;
import io.hudiexporter.storage.LocalStorage;
import io.hudiexporter.storage.Storage;
import io.hudiexporter.testing.Contents;
import io.hudiexporter.testing.SampleTables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecordBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ContentReaderTest {
    private final ContentReader reader = new ContentReader();
    private final Storage storage = new LocalStorage();

    @TempDir
    Path folder;

    static Stream<byte[]> realCommits() throws IOException {
        return Stream.of(firstCommitOf("v6_0.15.0_mor_healthy"), firstCommitOf("v9_1.2.0_mor_healthy"));
    }

    @ParameterizedTest
    @MethodSource("realCommits")
    void aFileThatIsCutAnywhereGivesNoTotals(byte[] whole) throws IOException {
        assertThat(commit(whole)).isInstanceOf(InstantSummary.Commit.class);
        for (int length = whole.length - 1; length >= 0; length -= 7) {
            assertThat(commit(Arrays.copyOf(whole, length)))
                    .as("cut at %d", length)
                    .isInstanceOf(InstantSummary.Unreadable.class);
        }
    }

    @ParameterizedTest
    @MethodSource("realCommits")
    void damagedBytesGiveAVerdictAndNeverAnException(byte[] whole) throws IOException {
        Random random = new Random(7);
        List<InstantSummary> summaries = new ArrayList<>();
        for (int round = 0; round < 500; round++) {
            byte[] damaged = whole.clone();
            for (int i = random.nextInt(4); i >= 0; i--) {
                damaged[damaged.length - 1 - random.nextInt(1500)] = (byte) random.nextInt();
            }
            summaries.add(commit(damaged));
        }
        assertThat(summaries)
                .hasOnlyElementsOfTypes(InstantSummary.Commit.class, InstantSummary.Unreadable.class)
                .hasAtLeastOneElementOfType(InstantSummary.Unreadable.class);
    }

    @Test
    void aListOfCountlessValuesThatTakeNoBytesIsRefused() throws IOException {
        Schema schema = SchemaBuilder.record("r")
                .fields()
                .name("nulls")
                .type()
                .array()
                .items()
                .nullType()
                .noDefault()
                .endRecord();
        byte[] content = Contents.avro(new GenericRecordBuilder(schema)
                .set("nulls", Collections.nCopies(1_000_000, null))
                .build());

        assertThat(commit(content))
                .isEqualTo(InstantSummary.Unreadable.damaged(
                        "file", "is damaged: it states more values than it can hold"));
    }

    @Test
    void endlessNestingIsRefused() throws IOException {
        Schema schema = new Schema.Parser()
                .parse(
                        "{\"type\":\"record\",\"name\":\"r\",\"fields\":[{\"name\":\"next\",\"type\":[\"null\",\"r\"]}]}");
        GenericData.Record chain = null;
        for (int i = 0; i < 200; i++) {
            chain = new GenericRecordBuilder(schema).set("next", chain).build();
        }

        assertThat(commit(Contents.avro(chain)))
                .isEqualTo(InstantSummary.Unreadable.overLimit("file", "is nested more than 100 deep"));
        assertThat(commit(("{\"a\":" + "[".repeat(100_000)).getBytes(UTF_8)))
                .isInstanceOf(InstantSummary.Unreadable.class);
    }

    @Test
    void anAbsurdAmountIsDamageAndReachesNoCounter() throws IOException {
        byte[] content = "{\"partitionToWriteStats\":{\"p\":[{\"numInserts\":9223372036854775807},{\"numInserts\":1}]}}"
                .getBytes(UTF_8);

        assertThat(commit(content))
                .isEqualTo(InstantSummary.Unreadable.damaged(
                        "file", "is damaged: it states an amount of 9223372036854775807 for one file"));
    }

    @Test
    void aFileOverTheLimitIsRefusedUnread() throws IOException {
        StoredFile huge = new StoredFile(new Location("/not/there"), "file", (2L << 30) + 1, Instant.EPOCH);

        assertThat(reader.completed(Content.of(storage, huge), Action.COMMIT).orElseThrow())
                .isEqualTo(InstantSummary.Unreadable.overLimit("file", "is over the limit of 2.0 GiB"));
    }

    @Test
    void secretsThatAWriterCopiedIntoACommitAreMasked() throws IOException {
        StoredFile commit = store("""
                {"extraMetadata": {"_ssl.password": "hunter2", "_source": "jdbc://me:hunter2@db/x?token=hunter2&a=b", "deltastreamer.checkpoint.key": "topic,0:1"}}
                """.getBytes(UTF_8));

        assertThat(reader.extract(Content.of(storage, commit), ContentQuery.tree(ValueMask.DEFAULT))
                        .tree()
                        .get("extraMetadata"))
                .map(JsonNode::asText)
                .containsExactly("***", "***", "topic,0:1");
    }

    @Test
    void statisticsAreSummedOverPartitions() throws IOException {
        String json = """
                {"partitionToWriteStats": {
                  "a": [{"numInserts": 1, "numUpdateWrites": 2, "numDeletes": 3, "totalWriteBytes": 3000000000, "maxEventTime": 1780000000000},
                        {"numInserts": 10, "numUpdates": 99, "numWrites": 99, "totalWriteErrors": 4, "runtimeStats": {"numInserts": 99}}],
                  "b": [{"numInserts": null, "numDeletes": -1, "totalWriteBytes": 5, "maxEventTime": 1770000000000}], "c": null},
                 "operationType": null, "extraMetadata": null, "writeStats": [{"numInserts": 99}]}
                """;

        assertThat(commit(json.getBytes(UTF_8)))
                .isEqualTo(new InstantSummary.Commit(
                        null,
                        false,
                        new Totals(11, 2, 3, 3_000_000_005L, 3, 4),
                        new InstantSummary.FileWork(false, false, false, 0, 0),
                        Instant.ofEpochMilli(1_780_000_000_000L),
                        null,
                        null,
                        null,
                        PartitionNames.of(List.of("a", "b"), false)));
    }

    @Test
    void aHugeListIsCutAndMarkedWhileItsSummaryIsWhole() throws IOException {
        StoredFile plan = store(Contents.plan(5_000));

        DecodedContent content = reader.extract(Content.of(storage, plan), ContentQuery.tree(ValueMask.DEFAULT));
        assertThat(content.truncated()).isTrue();
        assertThat(content.tree().get("operations")).hasSize(1_001);
        assertThat(content.tree().at("/operations/1000/_truncated").asInt()).isEqualTo(4_000);
        assertThat(content.tree()
                        .at("/operations/0/metrics/TOTAL_LOG_FILES_SIZE")
                        .asDouble())
                .isEqualTo(1024);
        assertThat(reader.compactionPlan(Content.of(storage, plan)))
                .isEqualTo(new InstantSummary.CompactionPlan(5_000, 10_000, 5_000 * 1024L));
    }

    private InstantSummary commit(byte[] content) throws IOException {
        return reader.completed(Content.of(storage, store(content)), Action.COMMIT)
                .orElseThrow();
    }

    private StoredFile store(byte[] content) throws IOException {
        Files.write(folder.resolve("file"), content);
        return new StoredFile(new Location(folder.toString()), "file", content.length, Instant.EPOCH);
    }

    private static byte[] firstCommitOf(String table) throws IOException {
        return SampleTables.OURS.files(table).stream()
                .filter(file -> file.path().matches("\\.hoodie/(timeline/)?[\\d_]+\\.deltacommit"))
                .min(Comparator.comparing(RecordedFile::path))
                .orElseThrow()
                .content();
    }
}
