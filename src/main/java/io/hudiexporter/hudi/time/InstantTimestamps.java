package io.hudiexporter.hudi.time;

import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.hudi.listing.InstantFile;
import io.hudiexporter.hudi.listing.InstantFiles;
import io.hudiexporter.model.Comparables;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** When an instant was requested, last started and completed, as far as that can be known. */
public record InstantTimestamps(
        @Nullable Instant requested,
        @Nullable Instant started,
        @Nullable Instant completed) {
    /** Object stores cut file times to whole seconds, and 14-digit names are padded to the end of theirs. */
    private static final Duration ROUNDING = Duration.ofSeconds(2);

    public static InstantTimestamps of(InstantFiles files, InstantTimeConverter converter, boolean trustFileTimes) {
        Instant requested = converter.requestedAt(files.key().time());
        InstantFile completedFile = files.completed();
        String completionTime =
                completedFile == null ? null : completedFile.name().completionTime();
        Instant completed;
        if (completionTime != null) {
            completed = converter.completedAt(completionTime);
        } else {
            completed = trustFileTimes ? writtenAfter(requested, completedFile) : null;
        }
        Instant started = trustFileTimes ? writtenAfter(requested, files.inflight()) : null;
        if (started != null && completed != null && started.isAfter(completed)) {
            started = started.isBefore(completed.plus(ROUNDING)) ? completed : null;
        }
        return new InstantTimestamps(requested, started, completed);
    }

    private static @Nullable Instant writtenAfter(@Nullable Instant requested, @Nullable InstantFile file) {
        if (file == null || requested == null || file.modified().isBefore(requested.minus(ROUNDING))) {
            return null;
        }
        return file.modified().isBefore(requested) ? requested : file.modified();
    }

    /** The later of the request and the completion. */
    Instant latest() {
        return Comparables.max(requireNonNullElse(requested, Instant.MIN), requireNonNullElse(completed, Instant.MIN));
    }
}
