package io.hudiexporter.hudi.content;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;

/** What commits wrote, by partition and file group. Over its limits it adds no more names, but the totals stay exact. */
public final class WriteVolume {
    public static final int MAX_PARTITIONS = 10_000;
    public static final int MAX_FILE_GROUPS = 30_000;

    /** {@code records} counts inserts, updates and deletes, and not those that were only copied over. */
    public record Amount(long bytes, long records, long files) {
        static final Amount NONE = new Amount(0, 0, 0);

        Amount plus(Amount other) {
            return new Amount(bytes + other.bytes, records + other.records, files + other.files);
        }
    }

    private final Map<String, Amount> partitions = new HashMap<>();
    private final Map<String, Map<String, Amount>> fileGroups = new HashMap<>();
    private Amount total = Amount.NONE;
    private int fileGroupCount;
    private boolean overflowed;

    void add(String partition, String fileId, Amount amount) {
        total = total.plus(amount);
        addToPartition(partition, amount);
        addToFileGroup(partition, fileId, amount);
    }

    public void add(WriteVolume other) {
        total = total.plus(other.total);
        overflowed |= other.overflowed;
        other.partitions.forEach(this::addToPartition);
        other.fileGroups.forEach(
                (partition, groups) -> groups.forEach((fileId, amount) -> addToFileGroup(partition, fileId, amount)));
    }

    public Amount total() {
        return total;
    }

    public Map<String, Amount> partitions() {
        return Collections.unmodifiableMap(partitions);
    }

    public Map<String, Amount> fileGroupsOf(String partition) {
        return Collections.unmodifiableMap(fileGroups.getOrDefault(partition, Map.of()));
    }

    /** Whether some partitions or file groups were left out. */
    public boolean overflowed() {
        return overflowed;
    }

    private void addToPartition(String partition, Amount amount) {
        if (partitions.size() < MAX_PARTITIONS || partitions.containsKey(partition)) {
            partitions.merge(partition, amount, Amount::plus);
        } else {
            overflowed = true;
        }
    }

    private void addToFileGroup(String partition, String fileId, Amount amount) {
        boolean known = fileGroups.getOrDefault(partition, Map.of()).containsKey(fileId);
        if (known || (fileGroupCount < MAX_FILE_GROUPS && partitions.containsKey(partition))) {
            fileGroups.computeIfAbsent(partition, name -> new HashMap<>()).merge(fileId, amount, Amount::plus);
            fileGroupCount += known ? 0 : 1;
        } else {
            overflowed = true;
        }
    }
}
