package io.hudiexporter.app;

import io.hudiexporter.discovery.DiscoveredTable;
import io.hudiexporter.discovery.WatchedSource;
import io.hudiexporter.model.Location;
import io.hudiexporter.schedule.ConcurrencyLimit;
import io.vertx.core.Context;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Looks at the folders that hints name and no search has found, one at a time. Only the event loop may call it. */
final class NewTableProbe {
    /** Hints beyond these are dropped. The next search finds their tables. */
    private static final int MAX_WAITING = 200;

    private static final int PAUSE_MILLIS = 100;

    private final Context loop;
    private final ConcurrencyLimit limit;
    private final Consumer<DiscoveredTable> onFound;

    /** One dead store holds up only its own folders. */
    private final Map<WatchedSource, Set<Location>> waiting = new HashMap<>();

    NewTableProbe(Context loop, ConcurrencyLimit limit, Consumer<DiscoveredTable> onFound) {
        this.loop = loop;
        this.limit = limit;
        this.onFound = onFound;
    }

    void lookAt(WatchedSource source, Location folder) {
        boolean isIdle = !waiting.containsKey(source);
        Set<Location> folders = waiting.computeIfAbsent(source, key -> new LinkedHashSet<>());
        if (folders.size() < MAX_WAITING) {
            folders.add(folder);
        }
        if (isIdle) {
            lookAtNext(source, folders);
        }
    }

    private void lookAtNext(WatchedSource source, Set<Location> folders) {
        if (folders.isEmpty()) {
            waiting.remove(source);
            return;
        }
        Location folder = folders.iterator().next();
        folders.remove(folder);
        limit.submit(source, false, () -> {
            Optional<DiscoveredTable> found = source.lookAt(folder);
            loop.runOnContext(nothing -> {
                found.ifPresent(table -> {
                    folders.remove(folder);
                    onFound.accept(table);
                });
                loop.owner().setTimer(PAUSE_MILLIS, id -> lookAtNext(source, folders));
            });
        });
    }
}
