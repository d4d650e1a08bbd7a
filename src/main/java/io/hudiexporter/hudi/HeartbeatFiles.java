package io.hudiexporter.hudi;

import io.hudiexporter.hudi.listing.TableDetector;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.state.AuxiliaryFiles;
import io.hudiexporter.model.timeline.StoredFile;
import io.hudiexporter.storage.Entry;
import io.hudiexporter.storage.Storage;
import io.hudiexporter.storage.StorageException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads the empty files that a live writer keeps renewing, if its failed writes are cleaned up lazily. */
public final class HeartbeatFiles {
    private HeartbeatFiles() {}

    /** Costs one listing. Only the given instant times count, since crashes leave other heartbeats behind. */
    public static AuxiliaryFiles.Heartbeats read(Storage storage, Location table, Set<String> times, Instant now)
            throws StorageException {
        Location folder = table.child(TableDetector.HOODIE_FOLDER).child(".heartbeat");
        Map<String, Instant> renewedAt = new HashMap<>();
        for (Entry entry : storage.listIfThere(folder).orElse(List.of())) {
            StoredFile file = times.contains(entry.name()) ? entry.asFileIn(folder) : null;
            if (file != null) {
                renewedAt.put(entry.name(), file.modified());
            }
        }
        return new AuxiliaryFiles.Heartbeats(now, Map.copyOf(renewedAt));
    }
}
