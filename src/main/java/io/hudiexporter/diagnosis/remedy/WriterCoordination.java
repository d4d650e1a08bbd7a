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
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Decides which of a table's jobs must stop before a cure, from what is known of their lock. */
record WriterCoordination(CureContext context) {
    static final String LOCK_PROVIDER = "hoodie.write.lock.provider";

    private static final String CONCURRENCY_MODE = "hoodie.write.concurrency.mode";
    private static final Set<String> MULTI_WRITER_MODES =
            Set.of("OPTIMISTIC_CONCURRENCY_CONTROL", "NON_BLOCKING_CONCURRENCY_CONTROL");

    /** Returns whether another process can safely work beside the writers. Such writers also keep heartbeats. */
    boolean shareALock() {
        return concurrencyMode().filter(MULTI_WRITER_MODES::contains).isPresent()
                && context.writerOptions()
                        .get(LOCK_PROVIDER)
                        .filter(provider -> !provider.isEmpty() && !provider.endsWith("InProcessLockProvider"))
                        .isPresent();
    }

    /**
     * Returns whether a pending write other than the dead ones has no heartbeat, so that a clean would roll it back.
     */
    boolean mayRunWithoutHeartbeat(List<TimelineInstant> dead) {
        AuxiliaryFiles.Heartbeats heartbeats = context.lastPoll().auxiliary().heartbeats();
        return heartbeats != null
                && context.pending(Action::isWrite).stream()
                        .anyMatch(write -> !dead.contains(write)
                                && !heartbeats.renewedAt().containsKey(write.time())
                                && requireNonNullElse(write.requestedAt(), Instant.MAX)
                                        .isBefore(heartbeats.seenAt()));
    }

    /**
     * Returns the first steps of a cure.
     *
     * @param aboutRunningJob sentences about the job that may still be working on the instant
     * @param reasonToStopAll a sentence on why even writers with a lock must stop; null if they need not
     */
    List<CureStep> stepsToStop(String aboutRunningJob, @Nullable String reasonToStopAll) {
        if (shareALock() && reasonToStopAll == null) {
            return List.of(advice(aboutRunningJob + " The writers may go on, since the commands take their lock."));
        }
        CureStep stop = reasonToStopAll == null ? stopAll(aboutRunningJob) : stopAll(reasonToStopAll, aboutRunningJob);
        boolean lockIsKnown = concurrencyMode()
                .filter(mode -> !MULTI_WRITER_MODES.contains(mode)
                        || context.writerOptions().get(LOCK_PROVIDER).isPresent())
                .isPresent();
        return lockIsKnown || reasonToStopAll != null
                ? List.of(stop)
                : List.of(
                        stop,
                        advice(
                                "The writers' lock is not known. If they have one, and you would rather not stop them, copy "
                                        + CONCURRENCY_MODE
                                        + " and every hoodie.write.lock.* option from their job's configuration"
                                        + " into the exporter's writer_options, and look at this finding again."));
    }

    CureStep stopAll(String... furtherSentences) {
        StringJoiner text = new StringJoiner(" ")
                .add("Stop every job that writes this table or runs its services, until the last step is done.");
        if (context.isWrittenByFlink()) {
            text.add(
                    "Stop a Flink job with \"flink stop\", which commits its open write. If it has crashed, first restart it"
                            + " from its last checkpoint: a rollback before that would lose the records that the checkpoint covers.");
        }
        List.of(furtherSentences).forEach(text::add);
        return advice(text.toString());
    }

    /** Returns the advice as a step if Flink writes the table, and no step otherwise. */
    List<CureStep> ifFlink(String text) {
        return context.isWrittenByFlink() ? List.of(advice(text)) : List.of();
    }

    private Optional<String> concurrencyMode() {
        return context.writerOptions().get(CONCURRENCY_MODE).map(mode -> mode.toUpperCase(Locale.ROOT));
    }
}
