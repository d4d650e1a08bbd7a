package io.hudiexporter.web.shards;

/** Limits the bytes of other shards' answers that are in memory, over all requests. */
final class AnswerBudget {
    /** One screen of the page needs less than this. */
    private static final long LARGE_BYTES = 1 << 20;

    private final long maxBytes;
    private long heldBytes;

    AnswerBudget(long maxBytes) {
        this.maxBytes = maxBytes;
    }

    /** A shard that sends more counts as missing, and leaves room for the answers of the others. */
    long maxBytesOfOneAnswer() {
        return maxBytes / 2;
    }

    Share newShare() {
        return new Share();
    }

    /** The bytes that one request holds until it ends. */
    final class Share {
        private long bytes;
        private boolean closed;

        /** Large shares leave a quarter free, so that they cannot lock out the page. */
        boolean take(long more) {
            synchronized (AnswerBudget.this) {
                long limit = bytes + more >= LARGE_BYTES ? maxBytes * 3 / 4 : maxBytes;
                if (closed || heldBytes + more > limit) {
                    return false;
                }
                bytes += more;
                heldBytes += more;
                return true;
            }
        }

        void giveBack(long some) {
            synchronized (AnswerBudget.this) {
                long held = Math.min(some, bytes);
                bytes -= held;
                heldBytes -= held;
            }
        }

        void close() {
            synchronized (AnswerBudget.this) {
                closed = true;
                giveBack(bytes);
            }
        }
    }
}
