package io.hudiexporter.pipeline;

import static io.hudiexporter.pipeline.WatchedLake.commit;
import static io.hudiexporter.pipeline.WatchedLake.flow;
import static io.hudiexporter.pipeline.WatchedLake.minute;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.demo.TarFiles.RecordedFile;
import io.hudiexporter.model.input.InputLag;
import io.hudiexporter.storage.StorageException;
import io.hudiexporter.testing.Contents;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.testing.SampleTables;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CheckpointTest {
    private static final String STREAM = "{match: lake.b, checkpoint: checkpoints/b}";

    @TempDir
    Path folder;

    private WatchedLake lake;

    @BeforeEach
    void start() {
        lake = new WatchedLake(folder);
    }

    @ParameterizedTest
    @CsvSource({"idle, 0,", "reader_dead, 5, 2026-12-26T09:05:32.027Z"})
    void realSparkStreams(String name, long waiting, Instant since) throws Exception {
        new SampleTables(Path.of("src/test/resources/pipelines")).unpack("0.15.0_" + name, folder);

        lake.check(
                Instant.parse("2026-12-26T09:30:00Z"),
                "{match: lake.B, checkpoint: checkpoints/B}",
                "{match: '*', freshness: 10m}");

        InputLag lag = lake.input("B");
        assertThat(lag.name() + " " + lag.method() + " " + lag.waiting()).isEqualTo("lake.A CHECKPOINT " + waiting);
        assertThat(Optional.ofNullable(lag.waitingSince()).map(at -> at.truncatedTo(ChronoUnit.MILLIS)))
                .isEqualTo(Optional.ofNullable(since));
        assertThat(lake.alerts())
                .isEqualTo(
                        waiting == 0
                                ? List.of("A ingestion_stale critical")
                                : List.of("A ingestion_stale critical", "B ingestion_stale critical"));
    }

    @Test
    void severalSourcesAreReadFromTheLastCommittedBatch() throws Exception {
        MadeUpTable a = lake.table("a", 9);
        MadeUpTable old = lake.table("old", 6);
        commit(a, minute(0), 1);
        a.completed("clean", minute(1), Contents.clean(1, a.time(minute(0))));
        commit(a, minute(4), 1);
        String read = commit(old, minute(2), 1);
        commit(lake.table("b", 9), minute(3), 1);
        batch(9, minute(1), "{\"commitTime\":\"00000000000000\"}");
        batch(
                10,
                minute(4),
                "{\"clicks\":{\"1\":5,\"0\":2},\"views\":{\"0\":1}}",
                "{\"offsetCommitTime\":\"" + read + "\"}",
                completion(a, minute(1)));
        offsets(11, completion(a, minute(4)));

        assertThat(lake.check(minute(10), STREAM).snapshot("b").links().inputs())
                .map(lag -> lag.name() + " " + lag.waiting() + " " + lag.offset())
                .containsExactly("lake.old 0 null", "lake.a 1 null", "clicks null 7", "views null 1");
    }

    @Test
    void aTableThatAlsoReadsFilesIsNeverCalledIdle() throws Exception {
        MadeUpTable a = lake.table("a", 9);
        flow(0, 60, a, lake.table("b", 9));
        batch(0, minute(57), completion(a, minute(55)));
        assertThat(lake.check(minute(300), STREAM).alerts()).containsExactly("a ingestion_stale warning");

        batch(1, minute(57), completion(a, minute(55)), "{\"logOffset\":3}");

        assertThat(lake.check(minute(300), STREAM).alerts())
                .containsExactly("a ingestion_stale warning", "b ingestion_stale warning");
    }

    @Test
    void itIsReadOnlyAroundACommit() throws Exception {
        MadeUpTable a = lake.table("a", 9);
        MadeUpTable b = lake.table("b", 9);
        flow(0, 10, a, b);
        batch(0, minute(7), completion(a, minute(5)));
        lake.serve(STREAM).pollAll(minute(10));
        assertThat(checkpointRequests()).isEqualTo(3);
        lake.pollAll(minute(11)).pollAll(minute(200));
        assertThat(checkpointRequests()).isZero();

        // The poll comes between Hudi's commit and Spark's.
        flow(200, 205, a, b);
        assertThat(lake.pollAll(minute(201).plusSeconds(31)).input("b").waiting())
                .isEqualTo(1);
        batch(1, minute(201).plusSeconds(32), completion(a, minute(200)));

        assertThat(lake.pollAll(minute(203)).input("b").waiting()).isZero();
        assertThat(checkpointRequests()).isEqualTo(4);
        lake.pollAll(minute(204));
        assertThat(checkpointRequests()).isZero();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void itIsReadOnceMoreBeforeAnAlert(boolean movedWithoutACommit) throws Exception {
        MadeUpTable a = lake.table("a", 9);
        flow(0, 60, a, lake.table("b", 9));
        batch(0, minute(57), completion(a, minute(55)));
        lake.serve(STREAM, "{match: lake.a, mute: [all]}").pollAll(minute(60));
        commit(a, minute(60), 1);
        if (movedWithoutACommit) {
            batch(1, minute(61), completion(a, minute(60)));
        }

        assertThat(lake.poll("a", minute(200)).poll("b", minute(200)).alerts()).isEmpty();
        assertThat(lake.pollAll(minute(201)).alerts())
                .isEqualTo(movedWithoutACommit ? List.of() : List.of("b input_lagging warning"));
        checkpointRequests();
        lake.pollAll(minute(202)).pollAll(minute(500));
        assertThat(checkpointRequests()).isZero();
    }

    @Test
    void aJobThatDiedBeforeItMarkedItsBatchClearsItsAlertWithoutACommit() throws Exception {
        MadeUpTable a = lake.table("a", 9);
        flow(0, 60, a, lake.table("b", 9));
        batch(0, minute(52), completion(a, minute(50)));
        assertThat(lake.serve(STREAM, "{match: lake.a, mute: [all]}")
                        .pollAll(minute(600))
                        .alerts())
                .containsExactly("b input_lagging warning");

        batch(1, minute(601), completion(a, minute(55)));

        assertThat(lake.pollAll(minute(615)).alerts()).isEmpty();
    }

    @Test
    void oneThatCannotBeReadIsANoteAndTheNextMethodApplies() throws Exception {
        MadeUpTable a = lake.table("a", 9);
        flow(0, 10, a, lake.table("b", 9));
        assertThat(lake.check(minute(10), STREAM).snapshot("b").notes())
                .containsExactly("The checkpoint cannot be read: " + folder.resolve("checkpoints/b/commits")
                        + " does not exist.");
        assertThat(lake.input("b").method()).isEqualTo(InputLag.Method.COMMIT);

        batch(0, minute(7), completion(a, minute(5)));
        lake.storage.fail(StorageException.Reason.FAILED, request -> request.contains("checkpoints"));
        assertThat(lake.serve(STREAM).pollAll(minute(10)).snapshot("b"))
                .matches(table -> table.isUp() && table.notes().count() == 1);
        lake.storage.heal();

        assertThat(lake.pollAll(minute(11)).input("b").method()).isEqualTo(InputLag.Method.CHECKPOINT);
        assertThat(lake.snapshot("b").notes()).isEmpty();
    }

    private long checkpointRequests() {
        return lake.storage.drainRequests().stream()
                .filter(request -> request.contains("checkpoints"))
                .count();
    }

    private static String completion(MadeUpTable table, Instant requestedAt) {
        return "{\"offsetCommitTime\":\"" + table.time(requestedAt.plusSeconds(30)) + "\"}";
    }

    private void batch(int number, Instant committedAt, String... sources) throws IOException {
        offsets(number, sources);
        new RecordedFile("checkpoints/b/commits/" + number, "v1\n{}".getBytes(UTF_8), committedAt).writeBelow(folder);
    }

    private void offsets(int number, String... sources) throws IOException {
        new RecordedFile(
                        "checkpoints/b/offsets/" + number,
                        ("v1\n{}\n" + String.join("\n", sources)).getBytes(UTF_8),
                        minute(0))
                .writeBelow(folder);
    }
}
