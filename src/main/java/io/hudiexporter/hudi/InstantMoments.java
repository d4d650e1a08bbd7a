package io.hudiexporter.hudi;

import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.model.Order;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** When an instant was requested, last started and completed, as far as that can be known. */
record InstantMoments(
        @Nullable Instant requested,
        @Nullable Instant started,
        @Nullable Instant completed) {
    /** Object stores cut file times to whole seconds, and 14-digit names are padded to the end of theirs. */
    private static final Duration ROUNDING = Duration.ofSeconds(2);

    static InstantMoments of(InstantFiles files, WriterClock clock, boolean trustFileTimes) {
        Instant requested = clock.requestedAt(files.key().time());
        InstantFile completedFile = files.completed();
        String completionTime =
                completedFile == null ? null : completedFile.name().completionTime();
        Instant completed;
        if (completionTime != null) {
            completed = clock.completedAt(completionTime);
        } else {
            completed = trustFileTimes ? writtenAfter(requested, completedFile) : null;
        }
        Instant started = trustFileTimes ? writtenAfter(requested, files.inflight()) : null;
        if (started != null && completed != null && started.isAfter(completed)) {
            started = started.isBefore(completed.plus(ROUNDING)) ? completed : null;
        }
        return new InstantMoments(requested, started, completed);
    }

    private static @Nullable Instant writtenAfter(@Nullable Instant requested, @Nullable InstantFile file) {
        if (file == null || requested == null || file.modified().isBefore(requested.minus(ROUNDING))) {
            return null;
        }
        return file.modified().isBefore(requested) ? requested : file.modified();
    }

    /** The later of the request and the completion. */
    Instant latest() {
        return Order.max(requireNonNullElse(requested, Instant.MIN), requireNonNullElse(completed, Instant.MIN));
    }
}
