package io.hudiexporter.journal.stored;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;

/** The format stores a missing instant time as empty text. */
final class StoredTime {
    private StoredTime() {}

    static String of(@Nullable String time) {
        return requireNonNullElse(time, "");
    }

    static @Nullable String toModel(String stored) {
        return stored.isEmpty() ? null : stored;
    }
}
