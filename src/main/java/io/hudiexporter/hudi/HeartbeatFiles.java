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

/** The empty files that a writer keeps renewing while it lives, if its failed writes are cleaned up lazily. */
public final class HeartbeatFiles {
    private HeartbeatFiles() {}

    /** Those of these instant times, with one listing. Crashes leave others behind. */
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
