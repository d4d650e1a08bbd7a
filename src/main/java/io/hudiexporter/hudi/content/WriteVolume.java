package io.hudiexporter.hudi.content;

import io.hudiexporter.model.Labelled;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * What commits wrote, by partition and file group. Over its limits it forgets the smallest. That changes nothing that is
 * shown of one commit, which names each partition once. Of several commits, only the total then stays exact.
 */
public final class WriteVolume {
    public static final int MAX_PARTITIONS = 10_000;
    public static final int MAX_FILE_GROUPS = 30_000;

    /** The limit applies to the partitions, and again to the file groups of each. */
    private static final int MAX_SHOWN = 100;

    /** What makes a partition or a file group large. */
    public enum Measure implements Labelled {
        BYTES,
        RECORDS
    }

    /** {@code records} counts inserts, updates and deletes, and not those that were only copied over. */
    public record Amount(long bytes, long records, long files) {
        static final Amount NONE = new Amount(0, 0, 0);

        Amount plus(Amount other) {
            return new Amount(bytes + other.bytes, records + other.records, files + other.files);
        }
    }

    /** What was written to one partition. */
    public final class Partition {
        private Map<String, Amount> fileGroups = new HashMap<>();
        private Amount total = Amount.NONE;
        private int fileGroupCount;

        /** The files of one file group follow each other in a commit, so a forgotten group does not return. */
        void addFile(String fileId, Amount amount) {
            total = total.plus(amount);
            if (!fileGroups.containsKey(fileId)) {
                fileGroupCount++;
                if (fileGroups.size() == MAX_FILE_GROUPS) {
                    keepLargestFileGroups(MAX_SHOWN);
                }
            }
            fileGroups.merge(fileId, amount, Amount::plus);
        }

        private void add(Partition other) {
            total = total.plus(other.total);
            other.fileGroups.forEach((fileId, amount) -> fileGroups.merge(fileId, amount, Amount::plus));
            fileGroupCount = Math.max(fileGroups.size(), Math.max(fileGroupCount, other.fileGroupCount));
        }

        private void keepLargestFileGroups(int count) {
            overflowed |= fileGroups.size() > count;
            fileGroups = toMap(largest(fileGroups, amount -> amount, count));
        }

        public Amount total() {
            return total;
        }

        public int fileGroupCount() {
            return fileGroupCount;
        }

        public List<Map.Entry<String, Amount>> largestFileGroups() {
            return largest(fileGroups, amount -> amount, MAX_SHOWN);
        }
    }

    private final Measure measure;
    private Map<String, Partition> partitions = new HashMap<>();
    private Amount total = Amount.NONE;
    private int partitionCount;
    private int heldFileGroups;
    private boolean overflowed;

    public WriteVolume(Measure measure) {
        this.measure = measure;
    }

    Measure measure() {
        return measure;
    }

    /** Returns a partition to fill, which counts only once it is added. */
    Partition newPartition() {
        return new Partition();
    }

    /** Adds all that a single commit wrote to a partition. */
    void addPartition(String name, Partition written) {
        total = total.plus(written.total);
        partitionCount += partitions.containsKey(name) ? 0 : 1;
        merge(name, written);
    }

    void add(WriteVolume commit) {
        total = total.plus(commit.total);
        overflowed |= commit.overflowed;
        commit.partitions.forEach(this::merge);
        partitionCount = Math.max(partitions.size(), Math.max(partitionCount, commit.partitionCount));
    }

    public Amount total() {
        return total;
    }

    public int partitionCount() {
        return partitionCount;
    }

    public List<Map.Entry<String, Partition>> largestPartitions() {
        return largest(partitions, Partition::total, MAX_SHOWN);
    }

    /** Whether some partitions or file groups were forgotten. */
    public boolean overflowed() {
        return overflowed;
    }

    private void merge(String name, Partition written) {
        Partition partition = partitions.computeIfAbsent(name, unseen -> new Partition());
        heldFileGroups -= partition.fileGroups.size();
        partition.add(written);
        heldFileGroups += partition.fileGroups.size();
        if (partitions.size() > MAX_PARTITIONS || heldFileGroups > MAX_FILE_GROUPS) {
            forgetTheSmallest();
        }
    }

    private void forgetTheSmallest() {
        overflowed = true;
        partitionCount = Math.max(partitionCount, partitions.size());
        List<Map.Entry<String, Partition>> kept = largest(partitions, Partition::total, MAX_PARTITIONS / 2);
        heldFileGroups = 0;
        for (int rank = 0; rank < kept.size(); rank++) {
            Partition partition = kept.get(rank).getValue();
            partition.keepLargestFileGroups(rank < MAX_SHOWN ? MAX_SHOWN : 1);
            heldFileGroups += partition.fileGroups.size();
        }
        partitions = toMap(kept);
    }

    private <T> List<Map.Entry<String, T>> largest(Map<String, T> named, Function<T, Amount> amountOf, int count) {
        Comparator<T> size = Comparator.comparing(
                amountOf, Comparator.comparingLong(measure == Measure.BYTES ? Amount::bytes : Amount::records));
        return named.entrySet().stream()
                .sorted(Map.Entry.<String, T>comparingByValue(size.reversed())
                        .thenComparing(Map.Entry.comparingByKey()))
                .limit(count)
                .toList();
    }

    private static <T> Map<String, T> toMap(List<Map.Entry<String, T>> entries) {
        return entries.stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, Map.Entry::getValue, (first, second) -> first, HashMap::new));
    }
}
