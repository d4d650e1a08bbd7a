package io.hudiexporter.model.input;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What an input holds beyond a writer's position.
 *
 * @param count commits that wrote data, or offsets; null if only a part of them could be read
 * @param records null if that is so, or if a commit cannot be read
 * @param since when the oldest that is known arrived; null if nothing waits
 */
public record Backlog(
        @Nullable Long count,
        @Nullable Long records,
        @Nullable Instant since) {
    public static final Backlog EMPTY = new Backlog(0L, 0L, null);

    public boolean isEmpty() {
        return since == null;
    }
}
