package io.hudiexporter.journal.json;

import org.jspecify.annotations.Nullable;

/** The format stores a missing instant time as empty text. */
final class JsonTime {
    private JsonTime() {}

    static @Nullable String toModel(String stored) {
        return stored.isEmpty() ? null : stored;
    }
}
