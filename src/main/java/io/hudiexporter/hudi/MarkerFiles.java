package io.hudiexporter.hudi;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hudiexporter.hudi.listing.TableDetector;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.state.AuxiliaryFiles;
import io.hudiexporter.model.timeline.StoredFile;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.storage.Entry;
import io.hudiexporter.storage.Storage;
import io.hudiexporter.storage.StorageException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the markers of a pending instant. Each data file that it opens has an empty marker file, or a line in one of the
 * timeline server's files.
 */
public final class MarkerFiles {
    private static final int MAX_REQUESTS = 60;
    private static final long MAX_BYTES = 32L << 20;
    private static final Pattern SERVER_FILE = Pattern.compile("MARKERS\\d+");

    /** The partition and the file id. A log file's name starts with a dot, and a retried task adds another write token. */
    private static final Pattern MARKER =
            Pattern.compile("((?:.*/)?)\\.?([^/_]+)_[^/]*\\.marker\\.(?:CREATE|MERGE|APPEND)");

    private final Storage storage;
    private final Set<String> fileGroups = new HashSet<>();
    private final Deque<String> folders = new ArrayDeque<>(List.of(""));
    private @Nullable Instant newest;
    private int requests;
    private long bytes;
    private boolean partial;

    private MarkerFiles(Storage storage) {
        this.storage = storage;
    }

    /** The instant time is safe in a path, since a listing gave it and it holds only digits. */
    public static AuxiliaryFiles.MarkerProgress read(
            Storage storage, Location table, TimelineInstant instant, Instant now) throws StorageException {
        MarkerFiles markers = new MarkerFiles(storage);
        Location root = table.child(TableDetector.HOODIE_FOLDER).child(".temp").child(instant.time());
        while (!markers.folders.isEmpty() && markers.tryStartRequest()) {
            markers.visit(root, markers.folders.pop());
        }
        // If copying has replaced the inflight file's time, it has replaced the markers' times too.
        return new AuxiliaryFiles.MarkerProgress(
                now, markers.fileGroups.size(), instant.startedAt() == null ? null : markers.newest, markers.partial);
    }

    private void visit(Location root, String partition) throws StorageException {
        Location folder = partition.isEmpty() ? root : root.child(partition.substring(0, partition.length() - 1));
        for (Entry entry : storage.listIfThere(folder).orElse(List.of())) {
            Entry.Attributes attributes = entry.attributes();
            if (attributes == null) {
                continue;
            }
            if (attributes.folder()) {
                folders.push(partition + entry.name() + "/");
            } else if (partition.isEmpty() && SERVER_FILE.matcher(entry.name()).matches()) {
                recordWriteTime(attributes.modified());
                readLines(new StoredFile(folder, entry.name(), attributes.length(), attributes.modified()));
            } else if (addMarker(partition + entry.name())) {
                recordWriteTime(attributes.modified());
            }
        }
    }

    private void readLines(StoredFile file) throws StorageException {
        bytes += file.length();
        if (!tryStartRequest()) {
            return;
        }
        Optional<byte[]> content = storage.readIfThere(file, (int) file.length());
        content.ifPresent(lines -> new String(lines, UTF_8).lines().forEach(this::addMarker));
        // The timeline server replaces the file at each flush.
        partial |= content.isEmpty();
    }

    private boolean addMarker(String name) {
        Matcher marker = MARKER.matcher(name);
        if (!marker.matches()) {
            return false;
        }
        fileGroups.add(marker.group(1) + marker.group(2));
        return true;
    }

    private void recordWriteTime(Instant moment) {
        newest = newest == null || moment.isAfter(newest) ? moment : newest;
    }

    private boolean tryStartRequest() {
        boolean allowed = requests++ < MAX_REQUESTS && bytes <= MAX_BYTES && !storage.isShortOfTime();
        partial |= !allowed;
        return allowed;
    }
}
