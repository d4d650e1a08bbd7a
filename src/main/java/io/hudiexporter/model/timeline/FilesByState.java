package io.hudiexporter.model.timeline;

import io.hudiexporter.storage.Entry;
import java.util.AbstractMap;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An instant's files, as an immutable map in a third of the memory of Java's own. */
final class FilesByState extends AbstractMap<InstantState, StoredFile> {
    private final @Nullable StoredFile requested;
    private final @Nullable StoredFile inflight;
    private final @Nullable StoredFile completed;

    private FilesByState(Map<InstantState, StoredFile> files) {
        requested = files.get(InstantState.REQUESTED);
        inflight = files.get(InstantState.INFLIGHT);
        completed = files.get(InstantState.COMPLETED);
    }

    static Map<InstantState, StoredFile> copyOf(Map<InstantState, StoredFile> files) {
        return files.isEmpty() ? Map.of() : new FilesByState(files);
    }

    @Override
    public @Nullable StoredFile get(@Nullable Object state) {
        if (state == InstantState.COMPLETED) {
            return completed;
        }
        return state == InstantState.INFLIGHT ? inflight : state == InstantState.REQUESTED ? requested : null;
    }

    @Override
    public int size() {
        return (requested == null ? 0 : 1) + (inflight == null ? 0 : 1) + (completed == null ? 0 : 1);
    }

    @Override
    public Set<Entry<InstantState, StoredFile>> entrySet() {
        Map<InstantState, StoredFile> files = new EnumMap<>(InstantState.class);
        for (InstantState state : InstantState.values()) {
            StoredFile file = get(state);
            if (file != null) {
                files.put(state, file);
            }
        }
        return Collections.unmodifiableMap(files).entrySet();
    }
}
