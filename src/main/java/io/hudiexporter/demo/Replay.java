package io.hudiexporter.demo;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.hudiexporter.demo.Recording.InstantFile;
import io.hudiexporter.demo.TarFiles.RecordedFile;
import io.hudiexporter.hudi.listing.InstantFileName;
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
import java.util.Collection;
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
    /** Hudi's defaults too: with over 30 instants, all but 20 are archived. */
    private static final int MOST_INSTANTS = 30;

    private static final int KEPT_INSTANTS = 20;

    private static final DateTimeFormatter JAVA_HEADER =
            DateTimeFormatter.ofPattern("EEE MMM dd HH:mm:ss zzz yyyy", Locale.US);

    /** Changes a file that already has its replayed times, before it is written. */
    interface FileEditor {
        RecordedFile edit(InstantFile file) throws IOException;
    }

    private final Path table;
    private final ZoneId zone;
    private final ReplayTimeMapper times;
    private final List<InstantFile> repeated;
    private final ArchiveWriter archive;
    private final FileEditor editor;
    private final NavigableMap<InstantKey, Map<InstantState, InstantFile>> written = new TreeMap<>();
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
        this(recording, table, zone, timing, lastWriteAt, InstantFile::file);
    }

    Replay(Recording recording, Path table, ZoneId zone, ReplayTiming timing, Instant lastWriteAt, FileEditor editor)
            throws IOException {
        this.editor = editor;
        this.table = table;
        this.zone = zone;
        this.times = new ReplayTimeMapper(recording, timing, lastWriteAt);
        this.repeated = recording.instantFiles().stream()
                .filter(recorded -> times.isRepeated(recorded.requestedAt()))
                .toList();
        this.archive = recording.hasLayout2() ? new ParquetArchiveWriter(table) : new LogArchiveWriter(table, zone);
        this.remaining = new ArrayDeque<>(recording.instantFiles());
        writeProperties(
                recording.properties(), times.replayTime(remaining.element().writtenAt(), 0));
    }

    /** Writes every file that is due, and archives. */
    @Override
    public void advanceTo(Instant now) throws IOException {
        writeDueFiles(now);
        if (written.size() > MOST_INSTANTS) {
            archive(now);
        }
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
        RecordedFile retimed = recorded.retimed(this::retime, times.replayTime(recorded.writtenAt(), round));
        InstantFileName name = InstantFileName.parse(
                        Path.of(retimed.path()).getFileName().toString())
                .orElseThrow();
        RecordedFile file = editor.edit(new InstantFile(name, retimed));
        file.writeBelow(table);
        written.computeIfAbsent(name.key(), key -> new EnumMap<>(InstantState.class))
                .put(name.state(), new InstantFile(name, file));
        return file;
    }

    private String retime(String time) {
        Instant recorded = Recording.parseUtc(time);
        return recorded == null ? time : InstantTime.format(times.replayTime(recorded, round), zone);
    }

    /** Moves the oldest instants to the archive, and stops at a pending one. */
    private void archive(Instant now) throws IOException {
        List<List<InstantFile>> oldest = new ArrayList<>();
        while (written.size() > KEPT_INSTANTS && written.firstEntry().getValue().containsKey(InstantState.COMPLETED)) {
            oldest.add(List.copyOf(written.pollFirstEntry().getValue().values()));
        }
        if (!oldest.isEmpty()) {
            archive.write(oldest, now);
        }
        for (List<InstantFile> instant : oldest) {
            delete(instant);
        }
    }

    void deleteInstants() throws IOException {
        while (!written.isEmpty()) {
            delete(written.pollFirstEntry().getValue().values());
        }
    }

    /** The pending files go first, so that no poll sees the instant go back a state. */
    private void delete(Collection<InstantFile> states) throws IOException {
        for (InstantFile state : states) {
            Files.deleteIfExists(table.resolve(state.file().path()));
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
