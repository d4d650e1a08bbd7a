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
    static final String ALSO_ROLLS_BACK = "It rolls back every pending write that has no live heartbeat."
            + " A heartbeat stays live for two minutes after its job has stopped, by default.";

    static final String NO_HEARTBEAT = "A pending write keeps no heartbeat, so the cure would take it for dead.";

    private static final String FLINK_RESTART = "A restart of the Flink job commits the write that its last checkpoint"
            + " covers. Its cleaner rolls back other dead writes, so look in its log for why it has not.";

    private static final int VERSION_OF_HUDI_1_0 = 8;

    private RollbackCures() {}

    public static List<CureStep> ofWrites(CureTarget target, List<TimelineInstant> writes) {
        return inTheWayOfAClean(target).orElseGet(() -> {
            Writers writers = new Writers(target);
            if (!target.isAtLeast(CureTarget.FIRST_WITH_ALL_ARGUMENTS)) {
                return withoutProcedures(target, writes);
            }
            SparkScript script = new SparkScript(target);
            rollBack(script, "Roll back " + (writes.size() == 1 ? "the write." : "all " + writes.size() + " writes."));
            return Steps.of(
                    writers.toStop(
                            "Delete no timeline file by hand: that can expose uncommitted data.",
                            writers.shareALock() && writers.mayRunWithoutHeartbeat(writes) ? NO_HEARTBEAT : null),
                    writers.ifFlink(FLINK_RESTART),
                    script.steps());
        });
    }

    /** For pending rollbacks and restores. */
    public static List<CureStep> ofRollbacks(CureTarget target, List<TimelineInstant> rollbacks) {
        return inTheWayOfAClean(target).orElseGet(() -> {
            List<TimelineInstant> plans = rollbacks.stream()
                    .flatMap(rollback -> target.timeline().targetOf(rollback).stream())
                    .filter(undone -> undone.action() == Action.COMPACTION || undone.action() == Action.CLUSTERING)
                    .distinct()
                    .toList();
            // Only a job that runs a plan resumes the rollback of its last attempt.
            if (plans.size() == rollbacks.size()) {
                return PlanCures.ofPlans(target, plans);
            }
            if (!target.isAtLeast(CureTarget.FIRST_WITH_ALL_ARGUMENTS)) {
                return withoutProcedures(target, List.of());
            }
            Writers writers = new Writers(target);
            SparkScript script = new SparkScript(target);
            rollBack(script, "Finish the " + (rollbacks.size() - plans.size() == 1 ? "rollback." : "rollbacks."));
            PlanCures.run(target, script, plans);
            return Steps.of(
                    writers.toStop("Make sure that no job is still running the rollback.", null),
                    writers.ifFlink(FLINK_RESTART),
                    lookUpOldTargets(target, rollbacks),
                    script.steps());
        });
    }

    /** Hudi's own way to roll back a write that later ones have passed. With this argument it plans no clean. */
    static void rollBack(SparkScript script, String text) {
        rollBackLazily(script);
        script.call(
                text + " This deletes no committed data, and plans no clean. " + ALSO_ROLLS_BACK,
                SparkScript.procedure("run_clean", script.tableArgument(), "schedule_in_line => false"));
    }

    /** Hudi 1.0 renamed the option, and the writers' options may have either name. */
    static void rollBackLazily(SparkScript script) {
        script.set("hoodie.cleaner.policy.failed.writes", "LAZY");
        script.set("hoodie.clean.failed.writes.policy", "LAZY");
    }

    /** A clean first resumes every pending rollback. These are the steps to take instead, where that would do harm. */
    static Optional<List<CureStep>> inTheWayOfAClean(CureTarget target) {
        List<TimelineInstant> unread = target.pending(Action.ROLLBACK::equals).stream()
                .filter(rollback -> rollback.summary() instanceof InstantSummary.Unreadable)
                .toList();
        return unread.isEmpty() ? behindTheMetadataCompaction(target) : Optional.of(DamageCures.byHand(target, unread));
    }

    /** Hudi 1.0 refuses to roll back such a write, and leaves the rollback pending. */
    private static Optional<List<CureStep>> behindTheMetadataCompaction(CureTarget target) {
        AuxiliaryFiles.MetadataStatus metadata = target.lastPoll().auxiliary().metadata();
        String compaction = metadata == null ? null : metadata.lastCompaction();
        if (metadata == null
                || compaction == null
                || !Objects.equals(target.timeline().info().version(), VERSION_OF_HUDI_1_0)) {
            return Optional.empty();
        }
        List<TimelineInstant> writes = target.pending(Action::isWrite).stream()
                .filter(write -> metadata.blockers().contains(write.key())
                        && write.time().compareTo(compaction) <= 0)
                .toList();
        return writes.isEmpty()
                ? Optional.empty()
                : Optional.of(List.of(
                        new Writers(target)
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

    /** A target that is older than the active timeline has either been rolled back already, or been archived. */
    private static List<CureStep> lookUpOldTargets(CureTarget target, List<TimelineInstant> rollbacks) {
        TimelineStart start = target.timeline().start();
        return rollbacks.stream()
                .filter(rollback -> target.timeline().targetOf(rollback).isEmpty())
                .flatMap(rollback -> rollback.summary() instanceof InstantSummary.Plan plan
                        ? Stream.ofNullable(plan.target())
                        : Stream.empty())
                .filter(start::isAfter)
                .map(undone -> advice("Search for " + Text.oneLine(undone)
                        + " on the table's page. If the archive has it as a completed commit, do not go on:"
                        + " finishing the rollback would delete its data."))
                .toList();
    }

    private static List<CureStep> withoutProcedures(CureTarget target, List<TimelineInstant> writes) {
        List<CureStep> steps = new ArrayList<>(List.of(
                new Writers(target).stopAll("This table's version is too old for a safe procedure."),
                byHand(
                        "Run one writer alone for one commit, with hoodie.cleaner.policy.failed.writes=LAZY and"
                                + " hoodie.clean.automatic=true. From Hudi 0.8 on, its clean rolls back every dead write.",
                        CureStep.Risk.CHANGES_TABLE)));
        // A dead deltacommit leaves blocks within shared log files, and a metadata table may list a dead write's files.
        if (!writes.isEmpty()
                && target.timeline().info().type() == TableType.COPY_ON_WRITE
                && target.lastPoll().auxiliary().metadata() == null) {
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
