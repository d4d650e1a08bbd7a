package io.hudiexporter.diagnosis.rules;

import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.model.state.AuxiliaryFiles;
import io.hudiexporter.model.timeline.Action;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** What the metadata table's own timeline shows to the rules. It is looked at seldom, so ages are as of that look. */
public final class MetadataTimeline {
    private MetadataTimeline() {}

    /** A pending instant, and how old it was when it was last seen. */
    public record Stuck(AuxiliaryFiles.Pending instant, Duration age) {
        public String describe() {
            return instant.action().label() + " " + instant.time();
        }
    }

    public static Optional<Stuck> oldestPending(PolledTable seen, Action... actions) {
        AuxiliaryFiles.MetadataStatus metadata = seen.lastPoll().auxiliary().metadata();
        return metadata == null
                ? Optional.empty()
                : metadata.pending().stream()
                        .filter(pending -> List.of(actions).contains(pending.action()))
                        .findFirst()
                        .map(pending -> new Stuck(pending, Duration.between(pending.since(), metadata.seenAt())));
    }

    /** When it has rolled back since the table's last commit, oldest first. */
    public static List<Instant> rollbacksSinceTheLastCommit(PolledTable seen) {
        AuxiliaryFiles.MetadataStatus metadata = seen.lastPoll().auxiliary().metadata();
        Instant lastCommit = requireNonNullElse(seen.history().ingestion().lastCommitAt(), Instant.MIN);
        return metadata == null || metadata.rollbacks().isEmpty()
                ? List.of()
                : metadata.rollbacks().stream()
                        .filter(at -> at.isAfter(lastCommit) && !at.isAfter(seen.now()))
                        .toList();
    }
}
