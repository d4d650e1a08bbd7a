package io.hudiexporter.diagnosis.remedy;

import io.hudiexporter.model.finding.CureStep;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.TimelineInstant;
import java.util.List;

/** Cures for an instant that blocks other work. Each is the cure of that instant's own finding. */
public final class BlockerCures {
    private BlockerCures() {}

    /** A completed blocker is a savepoint, or a commit whose replaced files have not been cleaned. */
    public static List<CureStep> of(CureContext context, TimelineInstant blocker) {
        List<TimelineInstant> onlyBlocker = List.of(blocker);
        if (blocker.isCompleted()) {
            return blocker.action() == Action.SAVEPOINT
                    ? ofSavepoints(context, onlyBlocker)
                    : CleanCures.ofOverdue(context);
        }
        if (context.timeline().mayBeClustering(blocker)) {
            return PlanCures.ofPlans(context, onlyBlocker);
        }
        return switch (blocker.action()) {
            case COMPACTION, CLUSTERING -> PlanCures.ofPlans(context, context.pending(blocker.action()::equals));
            case COMMIT, DELTACOMMIT, REPLACECOMMIT -> RollbackCures.ofWrites(context, onlyBlocker);
            case ROLLBACK, RESTORE -> RollbackCures.ofRollbacks(context, onlyBlocker);
            case CLEAN -> CleanCures.ofPending(context, onlyBlocker);
            case LOGCOMPACTION, SAVEPOINT, INDEXING ->
                List.of(
                        CureStep.advice("Make sure that no job is running " + blocker.describe() + "."),
                        CureStep.byHand("Run the job that began it again.", CureStep.Risk.CHANGES_TABLE));
        };
    }

    /** Given no instant, the procedure deletes the newest savepoint. Given several, it fails after the first. */
    public static List<CureStep> ofSavepoints(CureContext context, List<TimelineInstant> savepoints) {
        List<CureStep> preparation = List.of(CureStep.advice("Make sure that nobody needs to restore the table to "
                + Steps.times(savepoints) + " any more. No job has to stop."));
        String text = "Delete the " + (savepoints.size() == 1 ? "savepoint" : "savepoints");
        if (!context.hasVersionAtLeast(CureContext.FIRST_VERSION_WITH_SAFE_PROCEDURES)) {
            return Steps.concat(
                    preparation,
                    List.of(HudiCli.step(
                            context,
                            text,
                            CureStep.Risk.CHANGES_TABLE,
                            savepoints.stream()
                                    .map(savepoint -> "savepoint delete --commit " + savepoint.time())
                                    .toArray(String[]::new))));
        }
        SparkScript script = new SparkScript(context);
        script.call(
                text + ". The next clean then deletes the old file versions that only a restore needed.",
                savepoints.stream()
                        .map(savepoint -> SparkScript.procedure(
                                "delete_savepoint",
                                script.pathArgument(),
                                "instant_time => '" + savepoint.time() + "'"))
                        .toArray(String[]::new));
        return Steps.concat(preparation, script.steps());
    }
}
