package io.hudiexporter.diagnosis.remedy;

import io.hudiexporter.model.finding.CureStep;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantState;
import io.hudiexporter.model.timeline.InstantSummary;
import io.hudiexporter.model.timeline.StoredFile;
import io.hudiexporter.model.timeline.TimelineInstant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Cures for instant files that are empty or cannot be parsed. */
public final class DamageCures {
    private static final int MAX_FILES_EXPLAINED = 10;

    private DamageCures() {}

    /** Hudi can repair only the plan of a pending clean. */
    public static List<CureStep> of(CureContext context, List<TimelineInstant> damaged) {
        boolean repairable = context.hasVersionAtLeast(CureContext.FIRST_VERSION_WITH_SAFE_PROCEDURES)
                && damaged.stream().allMatch(instant -> instant.action() == Action.CLEAN && !instant.isCompleted())
                && RollbackCures.stepsInsteadOfAClean(context).isEmpty();
        if (!repairable) {
            return byHand(context, damaged);
        }
        SparkScript script = new SparkScript(context);
        String repair = SparkScript.procedure("repair_corrupted_clean_files", script.tableArgument());
        script.call(
                "Remove the plan that cannot be read. Each call removes one file of it, and a later clean plans the work again.",
                repair,
                repair);
        CleanCures.finishPending(script, "Finish the clean, in case its inflight file has kept the plan.");
        return Steps.concat(
                new WriterCoordination(context).stepsToStop("Make sure that no job is cleaning the table.", null),
                script.steps());
    }

    /** The steps that keep all data come first. */
    static List<CureStep> byHand(CureContext context, List<TimelineInstant> damaged) {
        List<TimelineInstant> explained =
                damaged.stream().limit(MAX_FILES_EXPLAINED).toList();
        return Steps.concat(
                List.of(
                        new WriterCoordination(context).stopAll(),
                        CureStep.byHand(
                                "Restore "
                                        + explained.stream()
                                                .map(DamageCures::damagedFile)
                                                .collect(Collectors.joining(", "))
                                        + (explained.size() < damaged.size() ? " and the other damaged files" : "")
                                        + " from an earlier version of the object or from a backup. That is the whole cure, where it can be done.",
                                CureStep.Risk.CHANGES_TABLE)),
                explained.stream()
                        .map(instant -> withoutBackup(context, instant))
                        .sorted(Comparator.comparing(CureStep::risk))
                        .toList());
    }

    static String fileNamesInRemovalOrder(TimelineInstant instant) {
        return instant.files().entrySet().stream()
                .sorted(Map.Entry.<InstantState, StoredFile>comparingByKey().reversed())
                .map(file -> file.getValue().name())
                .collect(Collectors.joining(" and then "));
    }

    private static CureStep withoutBackup(CureContext context, TimelineInstant instant) {
        String start = "Without a copy of " + damagedFile(instant) + ", ";
        if (instant.isCompletedCommit()) {
            return CureStep.byHand(
                    start
                            + "the last way out is to restore the table to a savepoint before it, or to roll back that commit"
                            + " and every later one, and to write their input again. Do not just delete the file.",
                    CureStep.Risk.LOSES_DATA);
        }
        String move = "move " + fileNamesInRemovalOrder(instant) + " out of the table, and keep them. ";
        return CureStep.byHand(
                start
                        + switch (instant.action()) {
                            case COMPACTION, LOGCOMPACTION, CLUSTERING, REPLACECOMMIT, COMMIT, DELTACOMMIT ->
                                instant.action() == Action.COMPACTION && wroteSince(context, instant)
                                        ? "do not remove the plan: later log files can bear its time, and readers would lose them."
                                                + " The last way out is to restore the table to a savepoint before it, and to write the input again."
                                        : (instant.state() == InstantState.INFLIGHT
                                                        ? "first delete the data files that have " + instant.time()
                                                                + " at the end of their name. Then "
                                                        : "")
                                                + move + "The work is planned again.";
                            case CLEAN -> move + "The next clean goes through the whole table.";
                            case ROLLBACK -> move + "Hudi plans a new rollback of any write that is still pending.";
                            case SAVEPOINT -> move + "That savepoint is then gone.";
                            case RESTORE, INDEXING ->
                                move + (instant.isCompleted() ? "Its work is done." : "Then run its job again.");
                        },
                instant.action() == Action.COMPACTION && wroteSince(context, instant)
                        ? CureStep.Risk.LOSES_DATA
                        : CureStep.Risk.CHANGES_TABLE);
    }

    private static boolean wroteSince(CureContext context, TimelineInstant plan) {
        return context.timeline().completed(Action.DELTACOMMIT).stream()
                .anyMatch(write -> write.time().compareTo(plan.time()) > 0);
    }

    private static String damagedFile(TimelineInstant instant) {
        return instant.summary() instanceof InstantSummary.Unreadable file ? file.fileName() : instant.describe();
    }
}
