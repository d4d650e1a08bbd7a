package io.hudiexporter.demo;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.hudiexporter.demo.Recording.Step;
import io.hudiexporter.demo.TarFiles.RecordedFile;
import io.hudiexporter.hudi.time.InstantTime;
import io.hudiexporter.model.timeline.InstantKey;
import io.hudiexporter.model.timeline.State;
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
public final class Replay {
    /** As Hudi's archiver does by default, so that a replay can run for ever. */
    private static final int KEPT_INSTANTS = 30;

    private static final DateTimeFormatter JAVA_HEADER =
            DateTimeFormatter.ofPattern("EEE MMM dd HH:mm:ss zzz yyyy", Locale.US);

    private final Path table;
    private final ZoneId zone;
    private final TimeWarp warp;
    private final List<Step> repeated;
    private final NavigableMap<InstantKey, Map<State, Path>> written = new TreeMap<>();
    private Deque<Step> remaining;
    private int lap;

    /**
     * Creates the table, with no instants yet.
     *
     * @param zone that of the imagined writer
     * @param lastWriteAt when the recording's last write is first requested; all before it is history
     */
    public Replay(Recording recording, Path table, ZoneId zone, Pace pace, Instant lastWriteAt) throws IOException {
        this.table = table;
        this.zone = zone;
        this.warp = new TimeWarp(recording, pace, lastWriteAt);
        this.repeated = recording.steps().stream()
                .filter(step -> warp.isRepeated(step.requestedAt()))
                .toList();
        this.remaining = new ArrayDeque<>(recording.steps());
        writeProperties(recording.properties(), warp.apply(remaining.element().writtenAt(), 0));
    }

    /** Writes every file that is due, and archives. */
    public void advanceTo(Instant now) throws IOException {
        playUntil(now);
        archive();
    }

    /** Returns the files that it wrote. */
    List<RecordedFile> playUntil(Instant now) throws IOException {
        List<RecordedFile> files = new ArrayList<>();
        while (!remaining.isEmpty()
                && !warp.apply(remaining.element().writtenAt(), lap).isAfter(now)) {
            files.add(write(remaining.remove()));
            if (remaining.isEmpty()) {
                remaining = new ArrayDeque<>(repeated);
                lap++;
            }
        }
        return files;
    }

    private RecordedFile write(Step step) throws IOException {
        RecordedFile file = step.retimed(this::retime, warp.apply(step.writtenAt(), lap));
        file.writeBelow(table);
        written.computeIfAbsent(
                        InstantKey.of(retime(step.name().time()), step.name().action()),
                        key -> new EnumMap<>(State.class))
                .put(step.name().state(), table.resolve(file.path()));
        return file;
    }

    private String retime(String time) {
        Instant recorded = Recording.momentOf(time);
        return recorded == null ? time : InstantTime.format(warp.apply(recorded, lap), zone);
    }

    /** Deletes from the old end, pending files first, and never passes a pending instant. No archive is written. */
    private void archive() throws IOException {
        while (written.size() > KEPT_INSTANTS && written.firstEntry().getValue().containsKey(State.COMPLETED)) {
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
