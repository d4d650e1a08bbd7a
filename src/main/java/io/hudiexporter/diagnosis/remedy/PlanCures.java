package io.hudiexporter.diagnosis.remedy;

import static io.hudiexporter.model.finding.CureStep.advice;

import io.hudiexporter.model.Text;
import io.hudiexporter.model.finding.CureStep;
import io.hudiexporter.model.state.AuxiliaryFiles;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantState;
import io.hudiexporter.model.timeline.InstantSummary;
import io.hudiexporter.model.timeline.TimelineInstant;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Cures that run compactions and clusterings. */
public final class PlanCures {
    /** Before this table version, Hudi plans no compaction while a write is pending. */
    private static final int FIRST_VERSION_THAT_PLANS_PAST_A_WRITE = 8;

    private PlanCures() {}

    /** The plans must be pending, and oldest first. */
    public static List<CureStep> ofPlans(CureContext context, List<TimelineInstant> plans) {
        List<TimelineInstant> damaged =
                plans.stream().filter(TimelineInstant::isDamaged).toList();
        if (!damaged.isEmpty()) {
            return DamageCures.byHand(context, damaged);
        }
        TimelineInstant oldest = plans.get(0);
        if (context.timeline().mayBeClustering(oldest)) {
            return Steps.concat(
                    RollbackCures.ofWrites(context, List.of(oldest)),
                    List.of(
                            advice(
                                    "The files of " + oldest.time()
                                            + " are empty, so it is an overwrite that died, or a"
                                            + " clustering that has lost its plan. Neither can be run. If it was a clustering, plan a new one.")));
        }
        List<TimelineInstant> runnable = plans.stream()
                .filter(plan -> !context.timeline().mayBeClustering(plan))
                .toList();
        WriterCoordination writers = new WriterCoordination(context);
        List<CureStep> preparation = Steps.concat(
                writers.stepsToStop(
                        "Make sure that no job is running " + oldest.describe() + ". "
                                + describeLastAttempt(context, oldest),
                        null),
                writers.ifFlink("If the Flink job runs this service itself ("
                        + oldest.action().label()
                        + ".async.enabled), a restart may be all that is needed:"
                        + " the job then rolls back the inflight attempts, and runs the plans again."));
        if (!context.hasVersionAtLeast(
                oldest.action() == Action.COMPACTION
                        ? CureContext.FIRST_VERSION_WITH_PROCEDURES
                        : CureContext.FIRST_VERSION_WITH_SAFE_PROCEDURES)) {
            return Steps.concat(
                    preparation,
                    runnable.stream()
                            .map(plan -> withoutProcedures(context, plan))
                            .toList());
        }
        SparkScript script = new SparkScript(context);
        addRunCalls(context, script, runnable);
        return Steps.concat(preparation, script.steps());
    }

    public static List<CureStep> ofMissingCompaction(CureContext context) {
        WriterCoordination writers = new WriterCoordination(context);
        List<CureStep> prevention = List.of(advice("So that it does not come back, have a job compact the table: "
                + (context.isWrittenByFlink()
                        ? "set compaction.schedule.enabled=true and compaction.async.enabled=true in the Flink job"
                        : "set hoodie.compact.inline=true in the writer")
                + ", or run a compactor of its own."));
        if (!context.hasVersionAtLeast(CureContext.FIRST_VERSION_WITH_SAFE_PROCEDURES)) {
            return Steps.concat(
                    List.of(
                            writers.stopAll("This table's version is too old for a safe procedure."),
                            CureStep.byHand(
                                    "Run one writer alone for one commit, with hoodie.compact.inline=true and"
                                            + " hoodie.compact.inline.max.delta.commits=1.",
                                    CureStep.Risk.CHANGES_TABLE)),
                    prevention);
        }
        boolean needsNoPendingWrite = !context.hasVersionAtLeast(FIRST_VERSION_THAT_PLANS_PAST_A_WRITE);
        // A single writer cannot roll back the write that it had open, once a later compaction has completed.
        boolean rollsBack = needsNoPendingWrite || !writers.shareALock();
        Optional<List<CureStep>> stepsInstead =
                rollsBack ? RollbackCures.stepsInsteadOfAClean(context) : Optional.empty();
        return stepsInstead.orElseGet(() -> {
            SparkScript script = new SparkScript(context);
            if (rollsBack) {
                RollbackCures.rollBack(script, "Clear away what the stopped writers have left.");
            }
            script.set("hoodie.compact.inline.trigger.strategy", "NUM_COMMITS");
            script.set("hoodie.compact.inline.max.delta.commits", "1");
            script.call(
                    "Plan a compaction, and run it. It reads every log file, so give the session the memory of a compactor.",
                    SparkScript.procedure(
                            "run_compaction", "op => 'run'", script.pathArgument(), script.lockArgument()));
            return Steps.concat(
                    writers.stepsToStop(
                            "Make sure that no other job is planning a compaction.",
                            needsNoPendingWrite
                                    ? "At this table version, Hudi plans no compaction while a write is pending."
                                    : null),
                    script.steps(),
                    prevention);
        });
    }

    /** Each call names its instant. Otherwise the procedure can make a new plan and run only that. */
    static void addRunCalls(CureContext context, SparkScript script, List<TimelineInstant> plans) {
        if (plans.isEmpty()) {
            return;
        }
        script.call(
                plans.size() == 1 ? "Run the plan." : "Run the " + plans.size() + " plans, oldest first.",
                plans.stream()
                        .map(plan -> context.hasVersionAtLeast(CureContext.FIRST_VERSION_WITH_SAFE_PROCEDURES)
                                ? SparkScript.procedure(
                                        "run_" + plan.action().label(),
                                        "op => 'execute'",
                                        script.pathArgument(),
                                        "instants => '" + plan.time() + "'",
                                        script.lockArgument())
                                : SparkScript.procedure(
                                        "run_compaction",
                                        "op => 'run'",
                                        script.pathArgument(),
                                        "timestamp => " + plan.time()))
                        .toArray(String[]::new));
    }

    private static CureStep withoutProcedures(CureContext context, TimelineInstant plan) {
        return CureStep.byHand(
                "This table's version is too old for a safe procedure. Run "
                        + (plan.action() == Action.COMPACTION ? "HoodieCompactor" : "HoodieClusteringJob")
                        + " from the utilities bundle of the writers' Hudi version, with --instant-time " + plan.time()
                        + " and the writers' own options"
                        + (context.lastPoll().auxiliary().metadata() == null
                                ? "."
                                : ", above all those of the metadata table."),
                CureStep.Risk.CHANGES_TABLE);
    }

    /** A running plan and a crashed one look alike on the timeline, so this gives the times that tell them apart. */
    private static String describeLastAttempt(CureContext context, TimelineInstant plan) {
        if (plan.state() == InstantState.REQUESTED) {
            return context.timeline().failedAttempts(plan) == 0
                    ? "It has not been started."
                    : "Its last attempt was rolled back.";
        }

        Instant started = plan.startedAt();
        String attempt = started == null || !context.clock().hasReached(started)
                ? "An attempt was started, and may still be running."
                : "Its last attempt began " + context.describeTime(started) + ", and may still be running.";
        AuxiliaryFiles.MarkerProgress progress =
                context.lastPoll().auxiliary().markers().get(plan.time());
        if (progress == null
                || progress.fileGroupsStarted() == 0
                || (started != null && started.isAfter(progress.seenAt()))) {
            return attempt;
        }
        // The markers can have been read hours ago, so an age would make a live job look dead.
        Instant lastMarker = progress.lastMarkerAt();
        return attempt + " By " + Text.moment(progress.seenAt()) + " it had begun "
                + (progress.partial() ? "at least " : "")
                + (plan.summary() instanceof InstantSummary.CompactionPlan work
                                && progress.fileGroupsStarted() <= work.fileGroups()
                        ? progress.fileGroupsStarted() + " of " + Text.count(work.fileGroups(), "file group")
                        : Text.count(progress.fileGroupsStarted(), "file group"))
                + (lastMarker == null || !context.clock().hasReached(lastMarker)
                        ? ""
                        : ", the last at " + Text.moment(lastMarker) + (progress.partial() ? " or later" : ""))
                + ". It may have begun more since.";
    }
}
