package io.hudiexporter.diagnosis;

import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.model.Action;
import io.hudiexporter.model.Signs;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** What the metadata table's own timeline shows to the rules. It is looked at seldom, so ages are as of that look. */
final class MetadataTimeline {
    private MetadataTimeline() {}

    /** A pending instant, and how old it was when it was last seen. */
    record Stuck(Signs.Pending instant, Duration age) {
        String describe() {
            return instant.action().label() + " " + instant.time();
        }
    }

    static Optional<Stuck> oldestPending(Observation seen, Action... actions) {
        Signs.MetadataStatus metadata = seen.reading().signs().metadata();
        return metadata == null
                ? Optional.empty()
                : metadata.pending().stream()
                        .filter(pending -> List.of(actions).contains(pending.action()))
                        .findFirst()
                        .map(pending -> new Stuck(pending, Duration.between(pending.since(), metadata.seenAt())));
    }

    /** When it has rolled back since the table's last commit, oldest first. */
    static List<Instant> rollbacksSinceTheLastCommit(Observation seen) {
        Signs.MetadataStatus metadata = seen.reading().signs().metadata();
        Instant lastCommit = requireNonNullElse(seen.history().ingestion().lastCommitAt(), Instant.MIN);
        return metadata == null || metadata.rollbacks().isEmpty()
                ? List.of()
                : metadata.rollbacks().stream()
                        .filter(at -> at.isAfter(lastCommit) && !at.isAfter(seen.now()))
                        .toList();
    }
}
