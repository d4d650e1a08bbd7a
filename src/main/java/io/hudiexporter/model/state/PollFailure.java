package io.hudiexporter.model.state;

import java.time.Instant;

/**
 * Why a table's latest poll failed.
 *
 * @param since when it was first found gone, or first found unreadable, without a break
 */
public record PollFailure(Kind kind, String message, Instant since) {
    /** The cases that callers tell apart. */
    public enum Kind {
        /** Storage answered, and the table is not there. */
        GONE,
        UNREADABLE,
        OUT_OF_MEMORY
    }

    public boolean gone() {
        return kind == Kind.GONE;
    }
}
