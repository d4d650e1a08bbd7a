package io.hudiexporter.diagnosis.remedy;

import io.hudiexporter.model.Digests;
import io.hudiexporter.model.finding.CureStep;
import io.hudiexporter.model.timeline.TableIdentity;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Builds the Spark SQL steps of one cure: the session's options, the calls, and a table name if a call needs one.
 */
final class SparkScript {
    private static final String IN_PROCESS_LOCK = "org.apache.hudi.client.transaction.lock.InProcessLockProvider";
    private static final int NAME_HASH_DIGITS = 16;

    private final CureContext context;
    private final Map<String, String> options = new LinkedHashMap<>();
    private final List<CureStep> calls = new ArrayList<>();
    private boolean needsTableName;

    SparkScript(CureContext context) {
        this.context = context;
    }

    String pathArgument() {
        return "path => " + SparkSql.literal(context.location().text());
    }

    /** Some procedures take no path, so this makes the script create a name for the table. */
    String tableArgument() {
        needsTableName = true;
        return "table => '" + tableName() + "'";
    }

    /**
     * Without this argument, Hudi 0.15 runs a plan under a lock of its own choice, which S3 does not support. If the
     * writers' lock is not known, they have been stopped, so a lock within the process is enough.
     */
    String lockArgument() {
        String provider =
                context.writerOptions().get(WriterCoordination.LOCK_PROVIDER).orElse(IN_PROCESS_LOCK);
        return "options => " + SparkSql.literal(WriterCoordination.LOCK_PROVIDER + "=" + provider);
    }

    /** This option overrides the writers' own. */
    void set(String key, String value) {
        options.put(key, value);
    }

    void call(String text, String... statements) {
        call(text, context.hasTestedVersion(), statements);
    }

    void call(String text, boolean tried, String... statements) {
        calls.add(new CureStep(
                text, String.join("\n", statements), CureStep.Language.SQL, CureStep.Risk.CHANGES_TABLE, tried));
    }

    static String procedure(String name, String... arguments) {
        return "CALL " + name + "(" + String.join(", ", arguments) + ");";
    }

    List<CureStep> steps() {
        TableIdentity identity = context.timeline().identity();
        if (identity == null) {
            return List.of(CureStep.advice(
                    "No command is given, since Hudi cannot open the table. Restore its hoodie.properties first."));
        }
        if (context.timeline().misplaced() != null) {
            return List.of(CureStep.advice(
                    "No command is given, since Hudi does not see the instants in the folder of the other timeline layout."
                            + " Finish the table's upgrade or downgrade first, or remove what is left of it."));
        }
        SessionOptions session = new SessionOptions(context, identity);
        return session.stepInsteadOfSql().map(List::of).orElseGet(() -> steps(session));
    }

    private List<CureStep> steps(SessionOptions session) {
        List<CureStep> steps = new ArrayList<>();
        Map<String, String> all = session.toSet();
        all.putAll(options);
        steps.add(riskFreeStep(
                "Open a new Spark SQL session with the writers' Hudi version and time zone ("
                        + ZoneId.ofOffset("UTC", context.timeline().zone().offset())
                        + "). These options keep the table's version and indexes as they are.",
                all.entrySet().stream()
                        .map(option -> "SET " + option.getKey() + "=" + option.getValue() + ";")
                        .toArray(String[]::new)));
        if (!session.unprintableKeys().isEmpty()) {
            steps.add(CureStep.advice("Before you go on, set these in that session as the writers have them."
                    + " Their values are secret, or cannot be printed safely: "
                    + String.join(", ", session.unprintableKeys()) + "."));
        }
        if (needsTableName) {
            // Up to Hudi 1.0, CREATE TABLE ... USING hudi rewrites hoodie.properties, with no lock and no backup.
            steps.add(riskFreeStep(
                    "Give the table a name of its own, which the next procedure needs. This writes nothing to the table.",
                    "SET spark.sql.sources.default=hudi;",
                    "CREATE OR REPLACE TEMPORARY VIEW hudi_cure_template AS SELECT 1 AS c;",
                    "CREATE TABLE IF NOT EXISTS " + tableName() + " LIKE hudi_cure_template LOCATION "
                            + SparkSql.literal(context.location().text()) + ";",
                    // Without the quotes, a notebook refuses the semicolon.
                    "RESET `spark.sql.sources.default`;"));
        }
        steps.addAll(calls);
        if (needsTableName) {
            steps.add(
                    riskFreeStep("Remove that name again. The table's files stay.", "DROP TABLE " + tableName() + ";"));
        }
        return steps;
    }

    private CureStep riskFreeStep(String text, String... statements) {
        return new CureStep(
                text,
                String.join("\n", statements),
                CureStep.Language.SQL,
                CureStep.Risk.NONE,
                context.hasTestedVersion());
    }

    /** The name is derived from the path, so a name that an earlier attempt left behind points to this table too. */
    private String tableName() {
        return "hudi_cure_" + Digests.sha256Hex(context.location().text()).substring(0, NAME_HASH_DIGITS);
    }
}
