package io.hudiexporter.hudi;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.hudi.listing.InstantFileName;
import io.hudiexporter.hudi.time.InstantTime;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantState;
import io.hudiexporter.model.timeline.StoredFile;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.model.timeline.TimelineZone;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * An active instant in Hudi's own terms.
 *
 * @param action as in the file of its highest state, so a finished compaction is a commit
 * @param completionTime as an instant time; null while it is pending
 */
public record RawInstant(
        TimelineInstant instant, Action action, @Nullable String completionTime) {
    /** Layout 1 has no completion times, so the file's time is used, in the offset of the request time. */
    public static RawInstant of(TimelineInstant instant, TimelineZone zone) {
        StoredFile file = requireNonNull(instant.files().get(instant.state()));
        InstantFileName name = InstantFileName.parse(file.name()).orElseThrow();
        return new RawInstant(
                instant,
                name.action(),
                instant.isCompleted() && name.completionTime() == null
                        ? InstantTime.format(file.modified(), offsetOf(instant, zone))
                        : name.completionTime());
    }

    /** The file that Hudi decodes for it. A service that is running keeps its plan in its request. */
    public StoredFile file() {
        StoredFile own = requireNonNull(instant.files().get(instant.state()));
        return instant.isCompleted() || isPlainWrite()
                ? own
                : instant.files().getOrDefault(InstantState.REQUESTED, own);
    }

    public boolean isPlainWrite() {
        return action == Action.COMMIT || action == Action.DELTACOMMIT;
    }

    /** Recovers the offset of the instant itself, which can differ from today's. */
    private static ZoneOffset offsetOf(TimelineInstant instant, TimelineZone zone) {
        LocalDateTime local = InstantTime.parse(instant.time());
        return local == null || instant.requestedAt() == null
                ? zone.offset()
                : ZoneOffset.ofTotalSeconds((int) (local.toEpochSecond(ZoneOffset.UTC)
                        - instant.requestedAt().getEpochSecond()));
    }
}
