package io.hudiexporter.benchmark;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.hudiexporter.demo.TarFiles.RecordedFile;
import io.hudiexporter.hudi.time.InstantTime;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.testing.SampleTables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The lakes that are measured. */
final class BenchmarkLakes {
    private static final List<String> SAMPLES = List.of(
            "v6_0.15.0_mor_healthy", "v9_1.2.0_mor_healthy", "v6_0.15.0_archival_blocked", "v9_1.2.0_archival_blocked");

    private static final Pattern INSTANT_TIME = Pattern.compile("20\\d{15}");

    private BenchmarkLakes() {}

    /**
     * Tables made from four real ones, in databases of 50. Each has instant times and a column name of its own, so
     * nothing can be gained from sharing between them. Returns their paths.
     */
    static List<String> manyTables(Path lake, int count) throws IOException {
        List<List<RecordedFile>> samples = new ArrayList<>();
        for (String name : SAMPLES) {
            samples.add(SampleTables.OURS.files(name).stream()
                    .filter(file -> file.path().matches("\\.hoodie/(timeline/)?[^/]+"))
                    .toList());
        }
        List<String> tables = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Path table = lake.resolve("db" + i / 50).resolve("table" + i);
            Duration shift = Duration.ofMillis(7L * i);
            // Texts keep their lengths, which keeps Avro files valid.
            String column = String.format(Locale.ROOT, "\"a%06d", i);
            Map<String, String> shifted = new HashMap<>();
            UnaryOperator<String> shiftTimes = text -> INSTANT_TIME
                    .matcher(text)
                    .replaceAll(time -> shifted.computeIfAbsent(
                            time.group(),
                            original -> InstantTime.format(
                                    InstantTime.parse(original)
                                            .toInstant(ZoneOffset.UTC)
                                            .plus(shift),
                                    ZoneOffset.UTC)));
            for (RecordedFile file : samples.get(i % SAMPLES.size())) {
                // Nothing reads a checksum file, but every listing has it.
                String content = file.path().endsWith(".crc") ? "" : new String(file.content(), ISO_8859_1);
                Path target = table.resolve(shiftTimes.apply(file.path()));
                if (Files.notExists(target.getParent())) {
                    Files.createDirectories(target.getParent());
                }
                Files.writeString(target, shiftTimes.apply(content).replace("\"address", column), ISO_8859_1);
                Files.setLastModifiedTime(target, FileTime.from(file.modified().plus(shift)));
            }
            tables.add(table.toString());
        }
        return tables;
    }

    /** Reads every file, so that no measured process pays for the disk or for the first access time. */
    static void warm(Path lake) throws IOException {
        try (Stream<Path> files = Files.walk(lake)) {
            for (Path file : (Iterable<Path>) files::iterator) {
                if (!file.toString().endsWith(".crc") && Files.isRegularFile(file)) {
                    Files.readAllBytes(file);
                }
            }
        }
    }

    /** One table whose archival is blocked: a real commit, over and over. */
    static Path longTimeline(Path table, int files) throws IOException {
        byte[] commit = SampleTables.OURS.files(SAMPLES.get(1)).stream()
                .filter(file -> file.path().matches("\\.hoodie/timeline/[\\d_]+\\.deltacommit"))
                .findFirst()
                .orElseThrow()
                .content();
        MadeUpTable timeline = new MadeUpTable(table, 9);
        for (int i = 0; i < files / 3; i++) {
            timeline.completed("deltacommit", MadeUpTable.START.plusSeconds(60L * i), commit);
        }
        return table;
    }
}
