package io.hudiexporter.model.event;

import io.hudiexporter.model.Labelled;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How the delivery to one webhook is going.
 *
 * @param waiting null until the backlog has been counted
 * @param oldestRecordedAt of the events that wait
 */
public record WebhookStatus(
        String name,
        Map<Result, Long> results,
        @Nullable Long waiting,
        @Nullable Instant oldestRecordedAt) {
    /** What became of one attempt or event. */
    public enum Result implements Labelled {
        DELIVERED,
        /** It will be tried again. */
        FAILED,
        /** The receiver has refused it for good. */
        REJECTED,
        /** It waited too long, or is damaged. */
        DROPPED
    }
}
