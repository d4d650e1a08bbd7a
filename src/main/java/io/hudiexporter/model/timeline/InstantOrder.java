package io.hudiexporter.model.timeline;

import org.jspecify.annotations.Nullable;

/** Compares instant times of which one may be missing, as on a table with no commit yet. A missing one comes first. */
public final class InstantOrder {
    private InstantOrder() {}

    public static boolean isLater(String time, @Nullable String than) {
        return than == null || time.compareTo(than) > 0;
    }

    public static @Nullable String later(@Nullable String one, @Nullable String other) {
        return one != null && isLater(one, other) ? one : other;
    }
}
