package io.hudiexporter.hudi.listing;

import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantKey;
import io.hudiexporter.model.timeline.InstantState;
import io.hudiexporter.model.timeline.StoredFile;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** The files of one instant: at most one for each state, and at least one in all. */
public record InstantFiles(InstantKey key, NavigableMap<InstantState, InstantFile> byState) {
    /**
     * Chooses between two files for one state. A table service's name wins over a write's, and then the later completion
     * wins. The last two terms only make the choice independent of listing order.
     */
    private static final Comparator<InstantFile> PREFERENCE = Comparator.comparing(
                    (InstantFile file) -> !file.name().action().isWrite())
            .thenComparing(file -> file.name().completionTime(), Comparator.nullsFirst(Comparator.naturalOrder()))
            .thenComparing(file -> file.stored().folder().text())
            .thenComparing(file -> file.stored().name());

    /** Groups a listing by instant, oldest first. */
    public static List<InstantFiles> collapse(Collection<InstantFile> files) {
        Map<InstantKey, InstantFiles> instants = new TreeMap<>();
        for (InstantFile file : files) {
            instants.computeIfAbsent(file.name().key(), key -> new InstantFiles(key, new TreeMap<>()))
                    .byState
                    .merge(file.name().state(), file, BinaryOperator.maxBy(PREFERENCE));
        }
        return List.copyOf(instants.values());
    }

    public InstantState state() {
        return byState.lastKey();
    }

    public @Nullable InstantFile requested() {
        return byState.get(InstantState.REQUESTED);
    }

    public @Nullable InstantFile inflight() {
        return byState.get(InstantState.INFLIGHT);
    }

    public @Nullable InstantFile completed() {
        return byState.get(InstantState.COMPLETED);
    }

    /** Returns a table service if any file name has one, and otherwise the action of the completed file. */
    public Action namedAction() {
        for (InstantFile file : byState.values()) {
            if (file.name().action() != key.completesAs()) {
                return file.name().action();
            }
        }
        return key.completesAs();
    }

    /** An upgrade rewrites a write's files, which replaces their times. It shows because it fills the empty requested file. */
    public boolean wasRewritten() {
        InstantFile requested = requested();
        Action action = namedAction();
        return requested != null
                && requested.stored().length() > 0
                && (action == Action.COMMIT || action == Action.DELTACOMMIT);
    }

    public Map<InstantState, StoredFile> stored() {
        Map<InstantState, StoredFile> stored = new EnumMap<>(InstantState.class);
        byState.forEach((state, file) -> stored.put(state, file.stored()));
        return stored;
    }
}
