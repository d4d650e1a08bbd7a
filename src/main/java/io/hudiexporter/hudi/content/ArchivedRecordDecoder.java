package io.hudiexporter.hudi.content;

import io.hudiexporter.hudi.content.cursor.BadContentException;
import io.hudiexporter.hudi.content.cursor.Cursor;
import io.hudiexporter.hudi.content.cursor.Decoder;
import io.hudiexporter.model.Labelled;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantSummary;
import io.hudiexporter.model.timeline.State;
import io.hudiexporter.schema.SchemaCache;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads a {@code HoodieArchivedMetaEntry}, in which at most one of many fields holds the instant file's content. */
final class ArchivedRecordDecoder {
    private final Cursor cursor;
    private final SchemaCache schemas;
    private final Map<String, @Nullable String> texts = new HashMap<>();
    private @Nullable InstantSummary summary;

    ArchivedRecordDecoder(Cursor cursor, SchemaCache schemas) {
        this.cursor = cursor;
        this.schemas = schemas;
    }

    /** Empty for an action that is unknown. */
    Optional<ArchivedRecord> decode() throws IOException {
        cursor.forEachField(name -> {
            if (cursor.kind() == Cursor.Kind.TEXT) {
                texts.put(name, cursor.shortText());
            } else if (cursor.kind() == Cursor.Kind.OBJECT) {
                readContent(name);
            }
        });
        String time = texts.get("commitTime");
        if (time == null || !time.matches("\\d+")) {
            throw new BadContentException("holds an entry that has no instant time");
        }
        // Old releases archived only completed instants, and recorded no state.
        State state = Optional.ofNullable(texts.get("actionState"))
                .flatMap(name -> Labelled.find(State.class, name.toLowerCase(Locale.ROOT)))
                .orElse(State.COMPLETED);
        return Labelled.find(Action.class, texts.get("actionType"))
                .map(action -> new ArchivedRecord(
                        time,
                        action,
                        state,
                        texts.get("stateTransitionTime"),
                        state == State.COMPLETED ? summary : null));
    }

    /** The content alone, or nothing for an entry that has none. */
    static <T> Optional<T> content(Cursor cursor, Decoder<T> decoder) throws IOException {
        List<T> found = new ArrayList<>();
        cursor.forEachField(name -> {
            if (cursor.kind() == Cursor.Kind.OBJECT && found.isEmpty()) {
                found.add(decoder.decode(cursor));
            }
        });
        return found.stream().findFirst();
    }

    private void readContent(String name) throws IOException {
        switch (name) {
            case "hoodieCommitMetadata", "hoodieReplaceCommitMetadata" ->
                summary = new CommitDecoder(cursor).decode(schemas);
            case "hoodieCleanMetadata" -> summary = new CleanDecoder(cursor).decode();
            case "hoodieRollbackMetadata" -> summary = new RollbackDecoder(cursor).decode();
            default -> {}
        }
    }
}
