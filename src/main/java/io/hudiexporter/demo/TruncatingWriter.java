package io.hudiexporter.demo;

import java.io.IOException;
import java.time.Instant;

/** A table that is emptied once, and then written anew. */
final class TruncatingWriter implements SimulatedWriter {
    interface NextLife {
        Replay start() throws IOException;
    }

    private final Instant truncateAt;
    private final NextLife next;
    private Replay replay;
    private boolean truncated;

    TruncatingWriter(Replay first, Instant truncateAt, NextLife next) {
        this.replay = first;
        this.truncateAt = truncateAt;
        this.next = next;
    }

    @Override
    public void advanceTo(Instant now) throws IOException {
        if (!truncated && !now.isBefore(truncateAt)) {
            truncated = true;
            replay.deleteInstants();
            replay = next.start();
        }
        replay.advanceTo(now);
    }
}
