package io.hudiexporter.spark.embedded;

import io.hudiexporter.model.Location;
import io.hudiexporter.settings.Source;
import io.hudiexporter.storage.StorageException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Bounds the heap that all tables take together. That grows with the files in their timelines. */
final class TimelineQuota {
    static final int MAX_FILES = 60_000;

    /** A table with no commit takes about as much heap as this many files do. */
    private static final int LEAST_CHARGE = 50;

    private final Map<Location, Integer> charges = new HashMap<>();

    /** Refuses a listing that does not fit. Only a timeline's stays in memory, so only that is charged. */
    synchronized void admit(Location folder, int files) throws StorageException {
        boolean isTimeline = folder.text().endsWith("/.hoodie") || folder.text().endsWith("/.hoodie/timeline");
        int charge = Math.max(files, LEAST_CHARGE);
        int others = isTimeline ? total() - charges.getOrDefault(folder, 0) : 0;
        if (others + charge > MAX_FILES) {
            throw new StorageException(
                    StorageException.Reason.REFUSED,
                    folder + " is not read, because a driver keeps at most " + MAX_FILES
                            + " timeline files of all tables together; watch it with an exporter of its own",
                    null);
        }
        if (isTimeline) {
            charges.put(folder, charge);
        }
    }

    synchronized void release(Location folder) {
        charges.remove(folder);
    }

    synchronized void keepOnly(List<Source> sources) {
        charges.keySet()
                .removeIf(folder -> sources.stream()
                        .allMatch(source -> folder.below(source.root()).isEmpty()));
    }

    private int total() {
        return charges.values().stream().mapToInt(Integer::intValue).sum();
    }
}
