package io.hudiexporter.web.api;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.hudiexporter.hudi.content.WriteVolume;
import io.hudiexporter.hudi.content.WriteVolume.Amount;
import io.hudiexporter.model.Labelled;
import io.hudiexporter.model.timeline.TimeRange;
import io.hudiexporter.query.VolumeQuery;
import io.hudiexporter.web.http.HttpError;
import io.hudiexporter.web.http.QueryParameters;
import io.vertx.ext.web.RoutingContext;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;

/** The route that shows how much was written to each partition and file group. */
public record VolumeRoutes(TableAccess access) {
    /** The limit applies to the partitions, and again to the file groups of each. */
    private static final int MAX_SHOWN = 100;

    private enum SortKey implements Labelled {
        BYTES,
        RECORDS
    }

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
        SortKey by = query.choice("by", SortKey.class).orElse(SortKey.BYTES);
        access.answerFromStorage(context, context.pathParam("table"), queries -> {
            Optional<VolumeQuery> result =
                    time.isEmpty() ? Optional.of(queries.volume(range)) : queries.volume(time.get());
            return json(
                    result.orElseThrow(() -> new HttpError(404, "the table has no completed commit of that time")), by);
        });
    }

    private static VolumeJson json(VolumeQuery result, SortKey by) {
        WriteVolume volume = result.volume();
        List<PartitionJson> partitions = largest(volume.partitions(), by, (partition, amount) -> {
            Map<String, Amount> groups = volume.fileGroupsOf(partition);
            return new PartitionJson(partition, amount, groups.size(), largest(groups, by, FileGroupJson::new));
        });
        return new VolumeJson(
                AmountJson.of(volume.total()),
                result.commits(),
                volume.partitions().size(),
                !result.notes().isEmpty(),
                result.notes(),
                partitions);
    }

    private static <T> List<T> largest(
            Map<String, Amount> amounts, SortKey by, BiFunction<String, AmountJson, T> toJson) {
        Comparator<Amount> size = Comparator.comparingLong(by == SortKey.BYTES ? Amount::bytes : Amount::records);
        return amounts.entrySet().stream()
                .sorted(Map.Entry.<String, Amount>comparingByValue(size.reversed())
                        .thenComparing(Map.Entry.comparingByKey()))
                .limit(MAX_SHOWN)
                .map(entry -> toJson.apply(entry.getKey(), AmountJson.of(entry.getValue())))
                .toList();
    }
}
