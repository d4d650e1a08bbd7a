package io.hudiexporter.web.api;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hudiexporter.hudi.content.WriteVolume;
import io.hudiexporter.model.Labelled;
import io.hudiexporter.model.timeline.TimeRange;
import io.hudiexporter.query.VolumeQuery;
import io.hudiexporter.web.http.HttpError;
import io.hudiexporter.web.http.Json;
import io.hudiexporter.web.http.QueryParameters;
import io.vertx.ext.web.RoutingContext;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The route for what was written where. */
public record VolumeRoutes(TableAccess access) {
    private static final int PARTITIONS_SHOWN = 100;
    private static final int FILE_GROUPS_SHOWN = 100;

    public void show(RoutingContext context) {
        QueryParameters query = new QueryParameters(context);
        TimeRange range = query.range();
        Optional<String> time = query.text("instant");
        Comparator<WriteVolume.Amount> size = Comparator.comparingLong(
                query.text("by")
                                        .map(text -> QueryParameters.oneOf(Measure.class, "by", text))
                                        .orElse(Measure.BYTES)
                                == Measure.BYTES
                        ? WriteVolume.Amount::bytes
                        : WriteVolume.Amount::records);
        access.answerFromStorage(
                context,
                context.pathParam("table"),
                view -> json(
                        time.isEmpty()
                                ? view.volume(range)
                                : view.volume(time.get())
                                        .orElseThrow(() ->
                                                new HttpError(404, "the table has no completed commit of that time")),
                        size));
    }

    private enum Measure implements Labelled {
        BYTES,
        RECORDS
    }

    private static ObjectNode json(VolumeQuery lastPoll, Comparator<WriteVolume.Amount> size) {
        WriteVolume volume = lastPoll.volume();
        ObjectNode json = put(Json.object(), volume.total())
                .put("commits", lastPoll.commits())
                .put("partitionCount", volume.partitions().size())
                .put("truncated", !lastPoll.notes().isEmpty());
        lastPoll.notes().forEach(json.putArray("notes")::add);
        ArrayNode partitions = json.putArray("partitions");
        largest(volume.partitions(), size, PARTITIONS_SHOWN).forEachOrdered(partition -> {
            Map<String, WriteVolume.Amount> all = volume.fileGroupsOf(partition.getKey());
            ArrayNode groups = put(partitions.addObject().put("partition", partition.getKey()), partition.getValue())
                    .put("fileGroupCount", all.size())
                    .putArray("fileGroups");
            largest(all, size, FILE_GROUPS_SHOWN)
                    .forEachOrdered(group -> put(groups.addObject().put("fileId", group.getKey()), group.getValue()));
        });
        return json;
    }

    private static Stream<Map.Entry<String, WriteVolume.Amount>> largest(
            Map<String, WriteVolume.Amount> amounts, Comparator<WriteVolume.Amount> size, int most) {
        return amounts.entrySet().stream()
                .sorted(Map.Entry.<String, WriteVolume.Amount>comparingByValue(size.reversed())
                        .thenComparing(Map.Entry.comparingByKey()))
                .limit(most);
    }

    private static ObjectNode put(ObjectNode json, WriteVolume.Amount amount) {
        return json.put("bytes", amount.bytes())
                .put("records", amount.records())
                .put("files", amount.files());
    }
}
