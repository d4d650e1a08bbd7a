package io.hudiexporter.hudi.content;

import io.hudiexporter.hudi.content.parser.BadContentException;
import io.hudiexporter.hudi.content.parser.Decoder;
import io.hudiexporter.hudi.content.parser.ValueReader;
import io.hudiexporter.model.Labelled;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantState;
import io.hudiexporter.model.timeline.InstantSummary;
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
    private final ValueReader value;
    private final SchemaCache schemas;
    private final Map<String, @Nullable String> texts = new HashMap<>();
    private @Nullable InstantSummary summary;

    ArchivedRecordDecoder(ValueReader value, SchemaCache schemas) {
        this.value = value;
        this.schemas = schemas;
    }

    /** Returns nothing for an unknown action. */
    Optional<ArchivedRecord> decode() throws IOException {
        value.forEachField(name -> {
            if (value.kind() == ValueReader.Kind.TEXT) {
                texts.put(name, value.shortText());
            } else if (value.kind() == ValueReader.Kind.OBJECT) {
                readContent(name);
            }
        });
        String time = texts.get("commitTime");
        if (time == null || !time.matches("\\d+")) {
            throw new BadContentException("holds an entry that has no instant time");
        }
        // Old releases archived only completed instants, and recorded no state.
        InstantState state = Optional.ofNullable(texts.get("actionState"))
                .flatMap(name -> Labelled.find(InstantState.class, name.toLowerCase(Locale.ROOT)))
                .orElse(InstantState.COMPLETED);
        return Labelled.find(Action.class, texts.get("actionType"))
                .map(action -> new ArchivedRecord(
                        time,
                        action,
                        state,
                        texts.get("stateTransitionTime"),
                        state == InstantState.COMPLETED ? summary : null));
    }

    /** Decodes only the instant file's content, if the entry has any. */
    static <T> Optional<T> content(ValueReader value, Decoder<T> decoder) throws IOException {
        List<T> found = new ArrayList<>();
        value.forEachField(name -> {
            if (value.kind() == ValueReader.Kind.OBJECT && found.isEmpty()) {
                found.add(decoder.decode(value));
            }
        });
        return found.stream().findFirst();
    }

    private void readContent(String name) throws IOException {
        switch (name) {
            case "hoodieCommitMetadata", "hoodieReplaceCommitMetadata" ->
                summary = new CommitDecoder(value).decode(schemas);
            case "hoodieCleanMetadata" -> summary = new CleanDecoder().decode(value);
            case "hoodieRollbackMetadata" -> summary = new RollbackDecoder().decode(value);
            default -> {}
        }
    }
}
