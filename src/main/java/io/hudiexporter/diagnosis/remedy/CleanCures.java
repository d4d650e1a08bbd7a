package io.hudiexporter.diagnosis.remedy;

import static io.hudiexporter.model.finding.CureStep.advice;

import io.hudiexporter.model.finding.CureStep;
import io.hudiexporter.model.timeline.TableIdentity;
import io.hudiexporter.model.timeline.TimelineInstant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cures that run the cleaner. */
public final class CleanCures {
    private CleanCures() {}

    /** A pending clean has its files in its plan, so no retention is needed. */
    public static List<CureStep> ofPending(CureTarget target, List<TimelineInstant> cleans) {
        List<TimelineInstant> damaged =
                cleans.stream().filter(TimelineInstant::isDamaged).toList();
        if (!damaged.isEmpty()) {
            return DamageCures.of(target, damaged);
        }
        return RollbackCures.inTheWayOfAClean(target).orElseGet(() -> {
            if (!target.isAtLeast(CureTarget.FIRST_WITH_ALL_ARGUMENTS)) {
                return withoutProcedures(target);
            }
            SparkScript script = new SparkScript(target);
            finishPending(
                    script,
                    "Finish the clean as it was planned. One that keeps dying mostly lacks memory on the driver.");
            return Steps.of(toStop(target, null), script.steps());
        });
    }

    /** For a table that has not been cleaned for long. */
    public static List<CureStep> ofOverdue(CureTarget target) {
        List<CureStep> forGood = List.of(advice("Check that the writer has "
                + (target.isWrittenByFlink() ? "clean.async.enabled" : "hoodie.clean.automatic")
                + " on. If its retention is simply that long, raise the threshold of cleaner_behind."));
        return RollbackCures.inTheWayOfAClean(target).orElseGet(() -> {
            if (!target.isAtLeast(CureTarget.FIRST_WITH_ALL_ARGUMENTS)) {
                return Steps.of(withoutProcedures(target), forGood);
            }
            CleanPolicy policy = CleanPolicy.of(target).orElse(null);
            Long retained =
                    policy == null ? null : policy.retained(target.options()).orElse(null);
            return Steps.of(
                    policy == null || retained == null
                            ? List.of(askForRetention(policy))
                            : clean(target, policy, retained),
                    forGood);
        });
    }

    static void finishPending(SparkScript script, String text) {
        RollbackCures.rollBackLazily(script);
        script.call(
                text + " " + RollbackCures.ALSO_ROLLS_BACK,
                SparkScript.procedure("run_clean", script.tableArgument(), "schedule_in_line => false"));
    }

    private static List<CureStep> clean(CureTarget target, CleanPolicy policy, long retained) {
        SparkScript script = new SparkScript(target);
        RollbackCures.rollBackLazily(script);
        script.add(
                "Clean the table, keeping the last " + policy.describe(retained) + " as writer_options says. "
                        + RollbackCures.ALSO_ROLLS_BACK,
                // No table of the cure tests is an hour old.
                target.hasTriedVersion() && policy != CleanPolicy.KEEP_LATEST_BY_HOURS,
                SparkScript.procedure(
                        "run_clean",
                        script.tableArgument(),
                        "clean_policy => '" + policy + "'",
                        policy.argument() + " => " + retained,
                        "trigger_max_commits => 1"));
        TableIdentity identity = target.timeline().identity();
        boolean listsFolders = identity == null || !identity.hasMetadataPartition("files");
        return Steps.of(
                toStop(
                        target,
                        listsFolders
                                ? "Without a metadata table, a clean can delete a new partition while a write is filling it."
                                : null),
                script.steps());
    }

    private static CureStep askForRetention(@Nullable CleanPolicy policy) {
        return advice("No command is given, since the writers' retention is not known, and a shorter one would delete"
                + " files that readers need. Copy "
                + (policy == null
                        ? "hoodie.cleaner.policy and its hoodie.cleaner.*.retained"
                        : policy.key() + " (the policy is " + policy + ")")
                + " from their job's configuration into the exporter's writer_options, and look at this finding again."
                + " If the job sets none, look up the default of its engine and Hudi version: Flink's is not Spark's.");
    }

    private static List<CureStep> toStop(CureTarget target, @Nullable String whyAll) {
        Writers writers = new Writers(target);
        return Steps.of(
                writers.toStop("Make sure that no job is cleaning the table.", whyAll),
                warnOfExpressionIndex(target),
                writers.ifFlink(
                        "With clean.async.enabled, the Flink job resumes a pending clean and goes on cleaning after a restart, so that may be all that is needed."));
    }

    private static List<CureStep> warnOfExpressionIndex(CureTarget target) {
        TableIdentity identity = target.timeline().identity();
        return identity != null && identity.hasExpressionIndex()
                ? List.of(
                        advice(
                                "Look up the table's expression indexes in .hoodie/.index_defs/index.json. If one has the type column_stats,"
                                        + " drop it before you go on: on Hudi 1.0.2 and 1.2.0, any clean can then make later writes fail."))
                : List.of();
    }

    private static List<CureStep> withoutProcedures(CureTarget target) {
        return List.of(
                new Writers(target).stopAll("This table's version is too old for a safe procedure."),
                CureStep.byHand(
                        "Run one writer alone for one commit, with its own retention, hoodie.clean.automatic=true and"
                                + " hoodie.clean.async=false. It finishes a pending clean first.",
                        CureStep.Risk.CHANGES_TABLE));
    }
}
