package io.hudiexporter.demo;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.hudiexporter.demo.Recording.InstantFile;
import io.hudiexporter.demo.TarFiles.RecordedFile;
import io.hudiexporter.hudi.time.InstantTime;
import io.hudiexporter.model.timeline.InstantKey;
import io.hudiexporter.model.timeline.InstantState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Writes a recording into a folder, file by file, as if Hudi were writing it now. */
public final class Replay implements SimulatedWriter {
    /** This is Hudi's default too. Older instants are deleted, so that a replay can run without end. */
    private static final int KEPT_INSTANTS = 30;

    private static final DateTimeFormatter JAVA_HEADER =
            DateTimeFormatter.ofPattern("EEE MMM dd HH:mm:ss zzz yyyy", Locale.US);

    private final Path table;
    private final ZoneId zone;
    private final ReplayTimeMapper times;
    private final List<InstantFile> repeated;
    private final NavigableMap<InstantKey, Map<InstantState, Path>> written = new TreeMap<>();
    private Deque<InstantFile> remaining;
    private int round;

    /**
     * Creates the table, with no instants yet.
     *
     * @param zone the time zone of the simulated writer
     * @param lastWriteAt when the recording's last write is first requested
     */
    public Replay(Recording recording, Path table, ZoneId zone, ReplayTiming timing, Instant lastWriteAt)
            throws IOException {
        this.table = table;
        this.zone = zone;
        this.times = new ReplayTimeMapper(recording, timing, lastWriteAt);
        this.repeated = recording.instantFiles().stream()
                .filter(recorded -> times.isRepeated(recorded.requestedAt()))
                .toList();
        this.remaining = new ArrayDeque<>(recording.instantFiles());
        writeProperties(
                recording.properties(), times.replayTime(remaining.element().writtenAt(), 0));
    }

    /** Writes every file that is due, and archives. */
    @Override
    public void advanceTo(Instant now) throws IOException {
        writeDueFiles(now);
        archive();
    }

    /** Returns the files that it wrote. */
    List<RecordedFile> writeDueFiles(Instant now) throws IOException {
        List<RecordedFile> files = new ArrayList<>();
        while (!remaining.isEmpty()
                && !times.replayTime(remaining.element().writtenAt(), round).isAfter(now)) {
            files.add(write(remaining.remove()));
            if (remaining.isEmpty()) {
                remaining = new ArrayDeque<>(repeated);
                round++;
            }
        }
        return files;
    }

    private RecordedFile write(InstantFile recorded) throws IOException {
        RecordedFile file = recorded.retimed(this::retime, times.replayTime(recorded.writtenAt(), round));
        file.writeBelow(table);
        written.computeIfAbsent(
                        InstantKey.of(
                                retime(recorded.name().time()), recorded.name().action()),
                        key -> new EnumMap<>(InstantState.class))
                .put(recorded.name().state(), table.resolve(file.path()));
        return file;
    }

    private String retime(String time) {
        Instant recorded = Recording.parseUtc(time);
        return recorded == null ? time : InstantTime.format(times.replayTime(recorded, round), zone);
    }

    /** Deletes the oldest instants, pending files first, and stops at a pending instant. It writes no archive files. */
    private void archive() throws IOException {
        while (written.size() > KEPT_INSTANTS && written.firstEntry().getValue().containsKey(InstantState.COMPLETED)) {
            for (Path file : written.pollFirstEntry().getValue().values()) {
                Files.deleteIfExists(file);
            }
        }
    }

    private void writeProperties(String recorded, Instant createdAt) throws IOException {
        String header = "#Updated at " + createdAt + "\n#" + JAVA_HEADER.format(createdAt.atZone(zone)) + "\n";
        String keys = recorded.lines()
                .filter(line -> !line.startsWith("#")
                        && !line.startsWith("hoodie.table.name=")
                        && !line.startsWith("hoodie.table.checksum="))
                .collect(Collectors.joining("\n", "hoodie.table.name=" + table.getFileName() + "\n", "\n"));
        new RecordedFile(Recording.PROPERTIES_PATH, (header + keys).getBytes(ISO_8859_1), createdAt).writeBelow(table);
    }
}
