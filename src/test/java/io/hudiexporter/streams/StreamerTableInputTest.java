package io.hudiexporter.streams;

import static io.hudiexporter.streams.PositionForm.STREAMER_V2;
import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.streams.Tables.Input;
import io.hudiexporter.testing.HudiWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Streamer's position in another table is a request time under its first key, and a completion time under its second. */
class StreamerTableInputTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "STREAMER_V1, 6, false",
        "STREAMER_V1, 9, false",
        "STREAMER_V2, 9, false",
        "STREAMER_V1, 6, true",
        "STREAMER_V2, 9, true"
    })
    void theCommitsPastThePositionWait(PositionForm form, int version, boolean inferred) throws Exception {
        try (HudiWriter input = new HudiWriter(folder.resolve("lake/input"), version);
                HudiWriter reader = new HudiWriter(folder.resolve("lake/reader"), version)) {
            String read = input.upsert(2);
            long beforeTheOldest = System.currentTimeMillis();
            input.upsert(3);
            long afterTheOldest = System.currentTimeMillis();
            input.compact(input.scheduleCompaction());
            String newest = input.upsert(4);
            reader.upsert(1, position(form, read));

            String settings = inferred ? "" : "overrides: [{match: lake.reader, inputs: [{table: lake.input}]}]";
            try (Watcher watcher = new Watcher(folder, settings)) {
                Tables behind = watcher.await(tables -> assertThat(tables.input("lake.reader"))
                        .usingRecursiveComparison()
                        .ignoringFields("waitingSinceMs")
                        .isEqualTo(
                                new Input("table", "lake.input", 2L, 7L, null, "commit", inferred, null, false, null)));
                assertThat(behind.input("lake.reader").waitingSinceMs()).isBetween(beforeTheOldest, afterTheOldest);

                reader.upsert(1, position(form, newest));
                watcher.await(tables -> assertThat(tables.input("lake.reader"))
                        .isEqualTo(
                                new Input("table", "lake.input", 0L, 0L, null, "commit", inferred, null, false, null)));
            }
        }
    }

    private Map<String, String> position(PositionForm form, String requestTime) throws IOException {
        return Map.of(form.key, form == STREAMER_V2 ? completionTime(requestTime) : requestTime);
    }

    private String completionTime(String requestTime) throws IOException {
        try (Stream<Path> files = Files.list(folder.resolve("lake/input/.hoodie/timeline"))) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.startsWith(requestTime + "_"))
                    .map(name -> name.substring(name.indexOf('_') + 1, name.indexOf('.')))
                    .findFirst()
                    .orElseThrow();
        }
    }
}
