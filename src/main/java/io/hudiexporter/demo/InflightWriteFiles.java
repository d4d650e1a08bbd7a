package io.hudiexporter.demo;

import io.hudiexporter.demo.TarFiles.RecordedFile;
import io.hudiexporter.hudi.time.InstantTime;
import io.hudiexporter.model.timeline.Action;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;

/** The empty requested and inflight files of a write, in a layout 1 table whose writer runs in UTC. */
final class InflightWriteFiles {
    private InflightWriteFiles() {}

    /** Returns the write's instant time. */
    static String begin(Path table, Action action, Instant at) throws IOException {
        String time = InstantTime.format(at, ZoneOffset.UTC);
        for (String path : paths(action, time)) {
            new RecordedFile(path, new byte[0], at).writeBelow(table);
        }
        return time;
    }

    static void delete(Path table, Action action, String time) throws IOException {
        for (String path : paths(action, time)) {
            Files.deleteIfExists(table.resolve(path));
        }
    }

    private static List<String> paths(Action action, String time) {
        String name = ".hoodie/" + time + "." + action.label();
        return List.of(
                name + ".requested", action == Action.COMMIT ? ".hoodie/" + time + ".inflight" : name + ".inflight");
    }
}
