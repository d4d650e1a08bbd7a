package io.hudiexporter.web.api;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.hudiexporter.hudi.content.WriteVolume;
import io.hudiexporter.hudi.content.WriteVolume.Amount;
import io.hudiexporter.model.timeline.TimeRange;
import io.hudiexporter.query.VolumeQuery;
import io.hudiexporter.web.http.HttpError;
import io.hudiexporter.web.http.QueryParameters;
import io.vertx.ext.web.RoutingContext;
import java.util.List;
import java.util.Optional;

/** The route that shows how much was written to each partition and file group. */
public record VolumeRoutes(TableAccess access) {
    record VolumeJson(
            @JsonUnwrapped AmountJson total,
            int commits,
            int partitionCount,
            boolean truncated,
            List<String> notes,
            List<PartitionJson> partitions) {}

    record PartitionJson(
            String partition, @JsonUnwrapped AmountJson amount, int fileGroupCount, List<FileGroupJson> fileGroups) {}

    record FileGroupJson(String fileId, @JsonUnwrapped AmountJson amount) {}

    record AmountJson(long bytes, long records, long files) {
        static AmountJson of(Amount amount) {
            return new AmountJson(amount.bytes(), amount.records(), amount.files());
        }
    }

    public void show(RoutingContext context) {
        QueryParameters query = new QueryParameters(context);
        TimeRange range = query.range();
        Optional<String> time = query.text("instant");
        WriteVolume.Measure by = query.choice("by", WriteVolume.Measure.class).orElse(WriteVolume.Measure.BYTES);
        access.answerFromStorage(context, context.pathParam("table"), queries -> {
            Optional<VolumeQuery> result =
                    time.isEmpty() ? Optional.of(queries.volume(range, by)) : queries.volume(time.get(), by);
            return json(result.orElseThrow(() -> new HttpError(404, "the table has no completed commit of that time")));
        });
    }

    private static VolumeJson json(VolumeQuery result) {
        WriteVolume volume = result.volume();
        return new VolumeJson(
                AmountJson.of(volume.total()),
                result.commits(),
                volume.partitionCount(),
                !result.notes().isEmpty(),
                result.notes(),
                volume.largestPartitions().stream()
                        .map(partition -> json(partition.getKey(), partition.getValue()))
                        .toList());
    }

    private static PartitionJson json(String name, WriteVolume.Partition partition) {
        List<FileGroupJson> fileGroups = partition.largestFileGroups().stream()
                .map(group -> new FileGroupJson(group.getKey(), AmountJson.of(group.getValue())))
                .toList();
        return new PartitionJson(name, AmountJson.of(partition.total()), partition.fileGroupCount(), fileGroups);
    }
}
