package io.hudiexporter.diagnosis.remedy;

import static io.hudiexporter.model.finding.CureStep.advice;
import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.model.finding.CureStep;
import io.hudiexporter.model.state.AuxiliaryFiles;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.TimelineInstant;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is known of a table's writers, and so what has to stop before a cure. */
record Writers(CureTarget target) {
    static final String LOCK_PROVIDER = "hoodie.write.lock.provider";

    private static final String CONCURRENCY_MODE = "hoodie.write.concurrency.mode";
    private static final Set<String> MULTI_WRITER_MODES =
            Set.of("OPTIMISTIC_CONCURRENCY_CONTROL", "NON_BLOCKING_CONCURRENCY_CONTROL");

    /** Whether another process can work on the table beside them. Such writers also keep heartbeats. */
    boolean shareALock() {
        return concurrencyMode().filter(MULTI_WRITER_MODES::contains).isPresent()
                && target.options()
                        .get(LOCK_PROVIDER)
                        .filter(provider -> !provider.isEmpty() && !provider.endsWith("InProcessLockProvider"))
                        .isPresent();
    }

    /** Whether a pending write other than these is seen to keep no heartbeat, so that it would be taken for dead. */
    boolean mayRunWithoutHeartbeat(List<TimelineInstant> dead) {
        AuxiliaryFiles.Heartbeats heartbeats = target.lastPoll().auxiliary().heartbeats();
        return heartbeats != null
                && target.pending(Action::isWrite).stream()
                        .anyMatch(write -> !dead.contains(write)
                                && !heartbeats.renewedAt().containsKey(write.time())
                                && requireNonNullElse(write.requestedAt(), Instant.MAX)
                                        .isBefore(heartbeats.seenAt()));
    }

    /**
     * The first steps of a cure.
     *
     * @param ownJob the sentences about the job that may still be working on the instant
     * @param whyAll a sentence on why even writers with a lock have to stop, if they do
     */
    List<CureStep> toStop(String ownJob, @Nullable String whyAll) {
        if (shareALock() && whyAll == null) {
            return List.of(advice(ownJob + " The writers may go on, since the commands take their lock."));
        }
        CureStep stop =
                stopAll(Stream.of(whyAll, ownJob).filter(Objects::nonNull).collect(Collectors.joining(" ")));
        boolean lockIsKnown = concurrencyMode()
                .filter(mode -> !MULTI_WRITER_MODES.contains(mode)
                        || target.options().get(LOCK_PROVIDER).isPresent())
                .isPresent();
        return lockIsKnown || whyAll != null
                ? List.of(stop)
                : List.of(
                        stop,
                        advice(
                                "The writers' lock is not known. If they have one, and you would rather not stop them, copy "
                                        + CONCURRENCY_MODE
                                        + " and every hoodie.write.lock.* option from their job's configuration"
                                        + " into the exporter's writer_options, and look at this finding again."));
    }

    CureStep stopAll(String more) {
        return advice(("Stop every job that writes this table or runs its services, until the last step is done. "
                        + (target.isWrittenByFlink()
                                ? "Stop a Flink job with \"flink stop\", which commits its open write. If it has crashed, first restart it"
                                        + " from its last checkpoint: a rollback before that would lose the records that the checkpoint covers. "
                                : "")
                        + more)
                .strip());
    }

    /** A step only for a table that Flink writes. */
    List<CureStep> ifFlink(String text) {
        return target.isWrittenByFlink() ? List.of(advice(text)) : List.of();
    }

    private Optional<String> concurrencyMode() {
        return target.options().get(CONCURRENCY_MODE).map(mode -> mode.toUpperCase(Locale.ROOT));
    }
}
