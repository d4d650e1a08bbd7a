package io.hudiexporter.journal.stored;

import static io.hudiexporter.journal.stored.StoredEnum.ACTION;
import static io.hudiexporter.journal.stored.StoredEnum.STATE;

import io.hudiexporter.model.Location;
import io.hudiexporter.model.schema.TableSchema;
import io.hudiexporter.model.timeline.InstantState;
import io.hudiexporter.model.timeline.StoredFile;
import io.hudiexporter.model.timeline.TimelineInstant;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

record StoredInstant(
        String time,
        String action,
        String state,
        @Nullable Instant requestedAt,
        @Nullable Instant startedAt,
        @Nullable Instant completedAt,
        @Nullable StoredSummary summary,
        Map<String, File> files) {
    record File(Folder folder, String name, long length, Instant modified) {}

    record Folder(String text) {}

    static StoredInstant of(TimelineInstant instant, List<TableSchema> schemas) {
        return of(instant, instant.files(), schemas);
    }

    /** Keeps only the file that was read, which is enough to tell that it need not be read again. */
    static StoredInstant withSummarizedFile(TimelineInstant instant, List<TableSchema> schemas) {
        InstantState state = instant.isCompleted() ? InstantState.COMPLETED : InstantState.REQUESTED;
        return of(
                instant,
                instant.summarizedFile().map(file -> Map.of(state, file)).orElse(Map.of()),
                schemas);
    }

    private static StoredInstant of(
            TimelineInstant instant, Map<InstantState, StoredFile> files, List<TableSchema> schemas) {
        return new StoredInstant(
                instant.time(),
                ACTION.name(instant.action()),
                STATE.name(instant.state()),
                instant.requestedAt(),
                instant.startedAt(),
                instant.completedAt(),
                instant.summary() == null ? null : StoredSummary.of(instant.summary(), schemas),
                STATE.byName(files, f -> new File(new Folder(f.folder().text()), f.name(), f.length(), f.modified())));
    }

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
