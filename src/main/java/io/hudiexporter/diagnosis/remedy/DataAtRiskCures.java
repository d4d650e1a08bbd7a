package io.hudiexporter.diagnosis.remedy;

import static io.hudiexporter.model.finding.CureStep.advice;
import static io.hudiexporter.model.finding.CureStep.byHand;

import io.hudiexporter.model.finding.CureStep;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantState;
import io.hudiexporter.model.timeline.TimelineInstant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Cures for a pending restore, or a pending rollback of a completed commit. Any job may resume one and delete
 * data.
 */
public final class DataAtRiskCures {
    private static final String STOP = "Stop every job that writes this table or runs its services, and restart none. ";

    private DataAtRiskCures() {}

    /** Returns the steps that replace every cure that starts a job, if data is at risk. */
    public static Optional<List<CureStep>> of(CureContext context) {
        List<TimelineInstant> restores = context.pending(Action.RESTORE::equals);
        if (!restores.isEmpty()) {
            return Optional.of(ofRestore(restores.get(0)));
        }
        List<TimelineInstant> ofCommits = context.pending(Action.ROLLBACK::equals).stream()
                .filter(rollback -> context.timeline()
                        .targetOf(rollback)
                        .filter(TimelineInstant::isCompleted)
                        .isPresent())
                .toList();
        return ofCommits.isEmpty() ? Optional.empty() : Optional.of(ofCompletedCommits(context, ofCommits));
    }

    private static List<CureStep> ofCompletedCommits(CureContext context, List<TimelineInstant> rollbacks) {
        List<CureStep> steps = new ArrayList<>();
        steps.add(advice(STOP + "The next write or clean would resume rollback " + Steps.times(rollbacks)
                + ", which deletes committed data."));
        List<TimelineInstant> commits = new ArrayList<>();
        for (TimelineInstant rollback : rollbacks) {
            TimelineInstant commit = context.timeline().targetOf(rollback).orElseThrow();
            commits.add(commit);
            steps.add(byHand(
                    "To keep " + commit.describe() + ", check that every data file that it lists is still there"
                            + (rollback.state() == InstantState.INFLIGHT ? ", since the rollback had started" : "")
                            + ", and restore any that is missing. Then move "
                            + DamageCures.fileNamesInRemovalOrder(rollback) + " out of the table, and keep a copy.",
                    CureStep.Risk.CHANGES_TABLE));
        }
        steps.add(byHand(
                "Only if the rollback was meant: leave its files, and restart the writer. It resumes the rollback, which deletes the data of "
                        + Steps.times(commits) + ".",
                CureStep.Risk.LOSES_DATA));
        return steps;
    }

    private static List<CureStep> ofRestore(TimelineInstant restore) {
        return List.of(
                advice(STOP + "Restore " + restore.time() + " is pending, and the table is only partly restored."),
                advice(
                        "Find out who began the restore, and to which savepoint. If their job is still running, leave it running, and wait for it."),
                byHand(
                        "Otherwise run the same restore again. As it was meant to, it deletes every commit after the savepoint.",
                        CureStep.Risk.LOSES_DATA));
    }
}
