package io.hudiexporter.testing;

import java.util.Collections;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hudi.avro.model.HoodieClusteringGroup;
import org.apache.hudi.avro.model.HoodieClusteringPlan;
import org.apache.hudi.avro.model.HoodieCompactionOperation;
import org.apache.hudi.avro.model.HoodieCompactionPlan;
import org.apache.hudi.avro.model.HoodieInstantInfo;
import org.apache.hudi.avro.model.HoodieRequestedReplaceMetadata;
import org.apache.hudi.avro.model.HoodieRestorePlan;
import org.apache.hudi.avro.model.HoodieSliceInfo;

/** Plans with longer lists than the API shows, as Hudi's own records. */
public final class LargePlans {
    private LargePlans() {}

    /** Of its 5,000 file groups, group-4500 has 40 GiB in 1,200 logs, and each other one has one log of 1 MiB. */
    public static byte[] skewedCompaction() {
        return Contents.avro(HoodieCompactionPlan.newBuilder()
                .setOperations(IntStream.rangeClosed(1, 5_000)
                        .mapToObj(number -> HoodieCompactionOperation.newBuilder()
                                .setBaseInstantTime("1")
                                .setPartitionPath("p")
                                .setFileId("group-" + number)
                                .setDeltaFilePaths(Collections.nCopies(number == 4_500 ? 1_200 : 1, "a.log.1"))
                                .setMetrics(Map.of(
                                        "TOTAL_LOG_FILES_SIZE", (double) (number == 4_500 ? 40L << 30 : 1L << 20)))
                                .build())
                        .toList())
                .build());
    }

    public static byte[] clustering(int inputGroups, int slicesInEach) {
        HoodieClusteringGroup group = HoodieClusteringGroup.newBuilder()
                .setSlices(Collections.nCopies(
                        slicesInEach,
                        HoodieSliceInfo.newBuilder().setFileId("f").build()))
                .build();
        return Contents.avro(HoodieRequestedReplaceMetadata.newBuilder()
                .setOperationType("CLUSTER")
                .setClusteringPlan(HoodieClusteringPlan.newBuilder()
                        .setInputGroups(Collections.nCopies(inputGroups, group))
                        .build())
                .build());
    }

    public static byte[] restore(int instants) {
        return Contents.avro(HoodieRestorePlan.newBuilder()
                .setInstantsToRollback(IntStream.range(0, instants)
                        .mapToObj(i -> new HoodieInstantInfo(String.valueOf(20260501000000000L + i), "deltacommit"))
                        .toList())
                .build());
    }
}
