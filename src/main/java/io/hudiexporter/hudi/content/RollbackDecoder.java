package io.hudiexporter.hudi.content;

import io.hudiexporter.hudi.content.parser.BadContentException;
import io.hudiexporter.hudi.content.parser.Decoder;
import io.hudiexporter.hudi.content.parser.ValueReader;
import io.hudiexporter.model.Labelled;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantSummary;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds what a rollback or a restore undid. Its file name does not say. */
final class RollbackDecoder implements Decoder<InstantSummary> {
    private static final Set<String> INSTANT_LIST_FIELDS =
            Set.of("instantsRollback", "commitsRollback", "instantsToRollback", "restoreInstantInfo");

    private final Map<String, InstantSummary.Undone> undone = new TreeMap<>();

    @Override
    public InstantSummary decode(ValueReader value) throws IOException {
        Set<String> fields = new HashSet<>();
        value.forEachField(name -> {
            if (INSTANT_LIST_FIELDS.contains(name)) {
                fields.add(name);
                value.forEachItem(() -> readInstant(value));
            }
        });
        if (fields.isEmpty()) {
            throw new BadContentException("is not rollback metadata");
        }
        return new InstantSummary.Rollback(List.copyOf(undone.values()));
    }

    /** One list holds bare times, and the other a time with its action. */
    private void readInstant(ValueReader value) throws IOException {
        String bareTime = value.text();
        if (bareTime != null) {
            undone.putIfAbsent(bareTime, new InstantSummary.Undone(bareTime, null));
            return;
        }
        Map<String, @Nullable String> parts = new HashMap<>();
        value.forEachField(name -> parts.put(name, value.text()));
        String time = parts.get("commitTime");
        if (time != null) {
            undone.put(
                    time,
                    new InstantSummary.Undone(
                            time,
                            Labelled.find(Action.class, parts.get("action")).orElse(null)));
        }
    }
}
