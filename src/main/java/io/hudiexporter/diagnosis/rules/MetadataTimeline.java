package io.hudiexporter.diagnosis.rules;

import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.model.state.AuxiliaryFiles;
import io.hudiexporter.model.timeline.Action;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Answers the rules' questions about the metadata table's timeline, which is not read at every poll. */
public final class MetadataTimeline {
    private MetadataTimeline() {}

    /** A pending instant, and its age when the metadata table was last read. */
    public record AgedInstant(AuxiliaryFiles.Pending instant, Duration age) {
        public String describe() {
            return instant.action().label() + " " + instant.time();
        }
    }

    public static Optional<AgedInstant> oldestPending(PolledTable polled, Action... actions) {
        AuxiliaryFiles.MetadataStatus metadata = polled.metadata();
        return metadata == null
                ? Optional.empty()
                : metadata.pending().stream()
                        .filter(pending -> List.of(actions).contains(pending.action()))
                        .findFirst()
                        .map(pending -> new AgedInstant(pending, Duration.between(pending.since(), metadata.seenAt())));
    }

    /** Returns the times of the metadata table's rollbacks since the data table's last commit, oldest first. */
    public static List<Instant> rollbacksSinceTheLastCommit(PolledTable polled) {
        AuxiliaryFiles.MetadataStatus metadata = polled.metadata();
        Instant lastCommit = requireNonNullElse(polled.history().ingestion().lastCommitAt(), Instant.MIN);
        return metadata == null || metadata.rollbacks().isEmpty()
                ? List.of()
                : metadata.rollbacks().stream()
                        .filter(at -> at.isAfter(lastCommit) && polled.clock().hasReached(at))
                        .toList();
    }
}
