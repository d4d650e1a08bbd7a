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

    /** A pending clean lists its files in its plan, so the writers' retention is not needed. */
    public static List<CureStep> ofPending(CureContext context, List<TimelineInstant> cleans) {
        List<TimelineInstant> damaged =
                cleans.stream().filter(TimelineInstant::isDamaged).toList();
        if (!damaged.isEmpty()) {
            return DamageCures.of(context, damaged);
        }
        return RollbackCures.stepsInsteadOfAClean(context).orElseGet(() -> {
            if (!context.hasVersionAtLeast(CureContext.FIRST_VERSION_WITH_SAFE_PROCEDURES)) {
                return withoutProcedures(context);
            }
            SparkScript script = new SparkScript(context);
            finishPending(
                    script,
                    "Finish the clean as it was planned. One that keeps dying mostly lacks memory on the driver.");
            return Steps.concat(stepsToStop(context, null), script.steps());
        });
    }

    /** Returns the cure for a table that has not been cleaned for a long time. */
    public static List<CureStep> ofOverdue(CureContext context) {
        List<CureStep> prevention = List.of(advice("Check that the writer has "
                + (context.isWrittenByFlink() ? "clean.async.enabled" : "hoodie.clean.automatic")
                + " on. If its retention is simply that long, raise the threshold of cleaner_behind."));
        return RollbackCures.stepsInsteadOfAClean(context).orElseGet(() -> {
            if (!context.hasVersionAtLeast(CureContext.FIRST_VERSION_WITH_SAFE_PROCEDURES)) {
                return Steps.concat(withoutProcedures(context), prevention);
            }
            CleanPolicy policy = CleanPolicy.of(context).orElse(null);
            Long retained = policy == null
                    ? null
                    : policy.retained(context.writerOptions()).orElse(null);
            return Steps.concat(
                    policy == null || retained == null
                            ? List.of(askForRetention(policy))
                            : clean(context, policy, retained),
                    prevention);
        });
    }

    static void finishPending(SparkScript script, String text) {
        RollbackCures.setLazyRollback(script);
        script.call(
                text + " " + RollbackCures.ALSO_ROLLS_BACK_NOTE,
                SparkScript.procedure("run_clean", script.tableArgument(), "schedule_in_line => false"));
    }

    private static List<CureStep> clean(CureContext context, CleanPolicy policy, long retained) {
        SparkScript script = new SparkScript(context);
        RollbackCures.setLazyRollback(script);
        script.call(
                "Clean the table, keeping the last " + policy.describe(retained) + " as writer_options says. "
                        + RollbackCures.ALSO_ROLLS_BACK_NOTE,
                // The cure tests cannot try this policy, since none of their tables is an hour old.
                context.hasTestedVersion() && policy != CleanPolicy.KEEP_LATEST_BY_HOURS,
                SparkScript.procedure(
                        "run_clean",
                        script.tableArgument(),
                        "clean_policy => '" + policy + "'",
                        policy.procedureArgument() + " => " + retained,
                        "trigger_max_commits => 1"));
        TableIdentity identity = context.timeline().identity();
        boolean listsFolders = identity == null || !identity.hasMetadataPartition("files");
        return Steps.concat(
                stepsToStop(
                        context,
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

    private static List<CureStep> stepsToStop(CureContext context, @Nullable String reasonToStopAll) {
        WriterCoordination writers = new WriterCoordination(context);
        return Steps.concat(
                writers.stepsToStop("Make sure that no job is cleaning the table.", reasonToStopAll),
                warnOfExpressionIndex(context),
                writers.ifFlink(
                        "With clean.async.enabled, the Flink job resumes a pending clean and goes on cleaning after a restart, so that may be all that is needed."));
    }

    private static List<CureStep> warnOfExpressionIndex(CureContext context) {
        TableIdentity identity = context.timeline().identity();
        return identity != null && identity.hasExpressionIndex()
                ? List.of(
                        advice(
                                "Look up the table's expression indexes in .hoodie/.index_defs/index.json. If one has the type column_stats,"
                                        + " drop it before you go on: on Hudi 1.0.2 and 1.2.0, any clean can then make later writes fail."))
                : List.of();
    }

    private static List<CureStep> withoutProcedures(CureContext context) {
        return List.of(
                new WriterCoordination(context).stopAll("This table's version is too old for a safe procedure."),
                CureStep.byHand(
                        "Run one writer alone for one commit, with its own retention, hoodie.clean.automatic=true and"
                                + " hoodie.clean.async=false. It finishes a pending clean first.",
                        CureStep.Risk.CHANGES_TABLE));
    }
}
