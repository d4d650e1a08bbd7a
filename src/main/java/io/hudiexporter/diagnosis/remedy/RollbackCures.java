package io.hudiexporter.diagnosis.remedy;

import static io.hudiexporter.model.finding.CureStep.advice;
import static io.hudiexporter.model.finding.CureStep.byHand;

import io.hudiexporter.model.Text;
import io.hudiexporter.model.finding.CureStep;
import io.hudiexporter.model.state.AuxiliaryFiles;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantSummary;
import io.hudiexporter.model.timeline.TableType;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.model.timeline.TimelineStart;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Cures for abandoned writes, and for rollbacks and restores that have not completed. */
public final class RollbackCures {
    static final String ALSO_ROLLS_BACK_NOTE = "It rolls back every pending write that has no live heartbeat."
            + " A heartbeat stays live for two minutes after its job has stopped, by default.";

    static final String NO_HEARTBEAT_NOTE = "A pending write keeps no heartbeat, so the cure would take it for dead.";

    private static final String FLINK_RESTART_NOTE =
            "A restart of the Flink job commits the write that its last checkpoint"
                    + " covers. Its cleaner rolls back other dead writes, so look in its log for why it has not.";

    private static final int VERSION_OF_HUDI_1_0 = 8;

    private RollbackCures() {}

    public static List<CureStep> ofWrites(CureContext context, List<TimelineInstant> writes) {
        return stepsInsteadOfAClean(context).orElseGet(() -> {
            WriterCoordination writers = new WriterCoordination(context);
            if (!context.hasVersionAtLeast(CureContext.FIRST_VERSION_WITH_SAFE_PROCEDURES)) {
                return withoutProcedures(context, writes);
            }
            SparkScript script = new SparkScript(context);
            rollBack(script, "Roll back " + (writes.size() == 1 ? "the write." : "all " + writes.size() + " writes."));
            return Steps.concat(
                    writers.stepsToStop(
                            "Delete no timeline file by hand: that can expose uncommitted data.",
                            writers.shareALock() && writers.mayRunWithoutHeartbeat(writes) ? NO_HEARTBEAT_NOTE : null),
                    writers.ifFlink(FLINK_RESTART_NOTE),
                    script.steps());
        });
    }

    /** Returns the cure for pending rollbacks and restores. */
    public static List<CureStep> ofRollbacks(CureContext context, List<TimelineInstant> rollbacks) {
        return stepsInsteadOfAClean(context).orElseGet(() -> {
            List<TimelineInstant> plans = rollbacks.stream()
                    .flatMap(rollback -> context.timeline().targetOf(rollback).stream())
                    .filter(undone -> undone.action() == Action.COMPACTION || undone.action() == Action.CLUSTERING)
                    .distinct()
                    .toList();
            // Only a job that runs a plan resumes the rollback of its last attempt.
            if (plans.size() == rollbacks.size()) {
                return PlanCures.ofPlans(context, plans);
            }
            if (!context.hasVersionAtLeast(CureContext.FIRST_VERSION_WITH_SAFE_PROCEDURES)) {
                return withoutProcedures(context, List.of());
            }
            WriterCoordination writers = new WriterCoordination(context);
            SparkScript script = new SparkScript(context);
            rollBack(script, "Finish the " + (rollbacks.size() - plans.size() == 1 ? "rollback." : "rollbacks."));
            PlanCures.addRunCalls(context, script, plans);
            return Steps.concat(
                    writers.stepsToStop("Make sure that no job is still running the rollback.", null),
                    writers.ifFlink(FLINK_RESTART_NOTE),
                    lookUpOldTargets(context, rollbacks),
                    script.steps());
        });
    }

    /**
     * A clean is Hudi's own way to roll back a write that is older than a completed one. This call plans no new clean.
     */
    static void rollBack(SparkScript script, String text) {
        setLazyRollback(script);
        script.call(
                text + " This deletes no committed data, and plans no clean. " + ALSO_ROLLS_BACK_NOTE,
                SparkScript.procedure("run_clean", script.tableArgument(), "schedule_in_line => false"));
    }

    /** Hudi 1.0 renamed the option, and the writers' options may have either name. */
    static void setLazyRollback(SparkScript script) {
        script.set("hoodie.cleaner.policy.failed.writes", "LAZY");
        script.set("hoodie.clean.failed.writes.policy", "LAZY");
    }

    /**
     * A clean first resumes every pending rollback. Where that would do harm, this returns the steps to take instead.
     */
    static Optional<List<CureStep>> stepsInsteadOfAClean(CureContext context) {
        List<TimelineInstant> unread = context.pending(Action.ROLLBACK::equals).stream()
                .filter(rollback -> rollback.summary() instanceof InstantSummary.Unreadable)
                .toList();
        return unread.isEmpty()
                ? ofWritesBeforeMetadataCompaction(context)
                : Optional.of(DamageCures.byHand(context, unread));
    }

    /**
     * Hudi 1.0 refuses to roll back a write from before the metadata table's compaction, and leaves the rollback
     * pending.
     */
    private static Optional<List<CureStep>> ofWritesBeforeMetadataCompaction(CureContext context) {
        AuxiliaryFiles.MetadataStatus metadata = context.lastPoll().auxiliary().metadata();
        String compaction = metadata == null ? null : metadata.lastCompaction();
        if (metadata == null
                || compaction == null
                || !Objects.equals(context.timeline().info().version(), VERSION_OF_HUDI_1_0)) {
            return Optional.empty();
        }
        List<TimelineInstant> writes = context.pending(Action::isWrite).stream()
                .filter(write -> metadata.blockers().contains(write.key())
                        && write.time().compareTo(compaction) <= 0)
                .toList();
        return writes.isEmpty()
                ? Optional.empty()
                : Optional.of(List.of(
                        new WriterCoordination(context)
                                .stopAll("No command is given: Hudi 1.0 refuses to roll back " + Steps.times(writes)
                                        + ", since the metadata table was compacted at " + compaction + "."),
                        byHand(
                                "Run one writer alone for one commit, with hoodie.cleaner.policy.failed.writes=LAZY and hoodie.clean.automatic=true, on Hudi 1.2"
                                        + " with hoodie.write.table.version=8 and hoodie.write.auto.upgrade=false.",
                                CureStep.Risk.CHANGES_TABLE),
                        byHand(
                                "On Hudi 1.0, that writer also needs hoodie.metadata.enable=false, which deletes the metadata table."
                                        + " Turned on again, the writer builds it and its indexes anew, which on a large table takes hours.",
                                CureStep.Risk.CHANGES_TABLE)));
    }

    /** A rollback's target that is older than the active timeline was either rolled back already, or archived. */
    private static List<CureStep> lookUpOldTargets(CureContext context, List<TimelineInstant> rollbacks) {
        TimelineStart start = context.timeline().start();
        return rollbacks.stream()
                .filter(rollback -> context.timeline().targetOf(rollback).isEmpty())
                .flatMap(rollback -> rollback.summary() instanceof InstantSummary.Plan plan
                        ? Stream.ofNullable(plan.target())
                        : Stream.empty())
                .filter(start::isAfter)
                .map(undone -> advice("Search for " + Text.oneLine(undone)
                        + " on the table's page. If the archive has it as a completed commit, do not go on:"
                        + " finishing the rollback would delete its data."))
                .toList();
    }

    private static List<CureStep> withoutProcedures(CureContext context, List<TimelineInstant> writes) {
        List<CureStep> steps = new ArrayList<>(List.of(
                new WriterCoordination(context).stopAll("This table's version is too old for a safe procedure."),
                byHand(
                        "Run one writer alone for one commit, with hoodie.cleaner.policy.failed.writes=LAZY and"
                                + " hoodie.clean.automatic=true. From Hudi 0.8 on, its clean rolls back every dead write.",
                        CureStep.Risk.CHANGES_TABLE)));
        // A dead deltacommit leaves blocks within shared log files, and a metadata table may list a dead write's files.
        if (!writes.isEmpty()
                && context.timeline().info().type() == TableType.COPY_ON_WRITE
                && context.lastPoll().auxiliary().metadata() == null) {
            steps.add(byHand(
                    "If that cannot be done, take each of " + Steps.times(writes)
                            + " in turn. First delete the data files that have its time at the end of their name, then its"
                            + " folder in .hoodie/.temp, then its inflight file, and last its requested file."
                            + " In another order, uncommitted data can become visible.",
                    CureStep.Risk.CHANGES_TABLE));
        }
        return steps;
    }
}
