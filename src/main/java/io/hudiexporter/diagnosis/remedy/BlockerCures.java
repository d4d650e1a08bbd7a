package io.hudiexporter.diagnosis.remedy;

import io.hudiexporter.model.finding.CureStep;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.TimelineInstant;
import java.util.List;

/** Cures for an instant that holds something else up. They are those of the instant's own finding. */
public final class BlockerCures {
    private BlockerCures() {}

    /** A completed blocker is a savepoint, or a commit whose replaced files have not been cleaned. */
    public static List<CureStep> of(CureTarget target, TimelineInstant blocker) {
        List<TimelineInstant> one = List.of(blocker);
        if (blocker.isCompleted()) {
            return blocker.action() == Action.SAVEPOINT ? ofSavepoints(target, one) : CleanCures.ofOverdue(target);
        }
        if (target.timeline().mayBeClustering(blocker)) {
            return PlanCures.ofPlans(target, one);
        }
        return switch (blocker.action()) {
            case COMPACTION, CLUSTERING -> PlanCures.ofPlans(target, target.pending(blocker.action()::equals));
            case COMMIT, DELTACOMMIT, REPLACECOMMIT -> RollbackCures.ofWrites(target, one);
            case ROLLBACK, RESTORE -> RollbackCures.ofRollbacks(target, one);
            case CLEAN -> CleanCures.ofPending(target, one);
            case LOGCOMPACTION, SAVEPOINT, INDEXING ->
                List.of(
                        CureStep.advice("Make sure that no job is running " + blocker.describe() + "."),
                        CureStep.byHand("Run the job that began it again.", CureStep.Risk.CHANGES_TABLE));
        };
    }

    /** Without its instant, the procedure deletes the newest savepoint. With several, it fails after the first. */
    public static List<CureStep> ofSavepoints(CureTarget target, List<TimelineInstant> savepoints) {
        List<CureStep> first = List.of(CureStep.advice("Make sure that nobody needs to restore the table to "
                + Steps.times(savepoints) + " any more. No job has to stop."));
        String text = "Delete the " + (savepoints.size() == 1 ? "savepoint" : "savepoints");
        if (!target.isAtLeast(CureTarget.FIRST_WITH_ALL_ARGUMENTS)) {
            return Steps.of(
                    first,
                    List.of(HudiCli.step(
                            target,
                            text,
                            CureStep.Risk.CHANGES_TABLE,
                            savepoints.stream()
                                    .map(savepoint -> "savepoint delete --commit " + savepoint.time())
                                    .toArray(String[]::new))));
        }
        SparkScript script = new SparkScript(target);
        script.call(
                text + ". The next clean then deletes the old file versions that only a restore needed.",
                savepoints.stream()
                        .map(savepoint -> SparkScript.procedure(
                                "delete_savepoint",
                                script.pathArgument(),
                                "instant_time => '" + savepoint.time() + "'"))
                        .toArray(String[]::new));
        return Steps.of(first, script.steps());
    }
}
