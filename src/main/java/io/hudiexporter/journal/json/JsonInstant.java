package io.hudiexporter.journal.json;

import static io.hudiexporter.journal.json.JsonEnum.ACTION;
import static io.hudiexporter.journal.json.JsonEnum.STATE;

import io.hudiexporter.model.Location;
import io.hudiexporter.model.schema.TableSchema;
import io.hudiexporter.model.timeline.StoredFile;
import io.hudiexporter.model.timeline.TimelineInstant;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

record JsonInstant(
        String time,
        String action,
        String state,
        @Nullable Instant requestedAt,
        @Nullable Instant startedAt,
        @Nullable Instant completedAt,
        @Nullable JsonSummary summary,
        Map<String, File> files) {
    record File(Folder folder, String name, long length, Instant modified) {}

    record Folder(String text) {}

    TimelineInstant toModel(List<TableSchema> schemas) {
        return new TimelineInstant(
                time,
                ACTION.constant(action),
                STATE.constant(state),
                requestedAt,
                startedAt,
                completedAt,
                summary == null ? null : summary.toModel(schemas),
                STATE.byConstant(
                        files, f -> new StoredFile(new Location(f.folder.text), f.name, f.length, f.modified)));
    }
}
