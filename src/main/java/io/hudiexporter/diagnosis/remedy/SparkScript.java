package io.hudiexporter.diagnosis.remedy;

import io.hudiexporter.model.Digests;
import io.hudiexporter.model.finding.CureStep;
import io.hudiexporter.model.timeline.TableIdentity;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Builds the Spark SQL steps of one cure: the session's options, the calls, and the name that some calls need. */
final class SparkScript {
    private static final String IN_PROCESS_LOCK = "org.apache.hudi.client.transaction.lock.InProcessLockProvider";
    private static final int NAME_DIGITS = 16;

    private final CureTarget target;
    private final Map<String, String> options = new LinkedHashMap<>();
    private final List<CureStep> calls = new ArrayList<>();
    private boolean named;

    SparkScript(CureTarget target) {
        this.target = target;
    }

    String pathArgument() {
        return "path => " + SparkSql.literal(target.location().text());
    }

    /** For a procedure that takes no path. */
    String tableArgument() {
        named = true;
        return "table => '" + name() + "'";
    }

    /**
     * Without it, Hudi 0.15 runs a plan under a lock of its own choice, which S3 does not support. Where the writers'
     * lock is not known they have been stopped, so one within the process is enough.
     */
    String lockArgument() {
        String provider = target.options().get(Writers.LOCK_PROVIDER).orElse(IN_PROCESS_LOCK);
        return "options => " + SparkSql.literal(Writers.LOCK_PROVIDER + "=" + provider);
    }

    /** It wins over the writers' own. */
    void set(String key, String value) {
        options.put(key, value);
    }

    void call(String text, String... statements) {
        add(text, target.hasTriedVersion(), statements);
    }

    void add(String text, boolean tried, String... statements) {
        calls.add(new CureStep(
                text, String.join("\n", statements), CureStep.Language.SQL, CureStep.Risk.CHANGES_TABLE, tried));
    }

    static String procedure(String name, String... arguments) {
        return "CALL " + name + "(" + String.join(", ", arguments) + ");";
    }

    List<CureStep> steps() {
        TableIdentity identity = target.timeline().identity();
        if (identity == null) {
            return List.of(CureStep.advice(
                    "No command is given, since Hudi cannot open the table. Restore its hoodie.properties first."));
        }
        if (target.timeline().misplaced() != null) {
            return List.of(CureStep.advice(
                    "No command is given, since Hudi does not see the instants in the folder of the other timeline layout."
                            + " Finish the table's upgrade or downgrade first, or remove what is left of it."));
        }
        SessionOptions session = new SessionOptions(target, identity);
        return session.obstacle().map(List::of).orElseGet(() -> steps(session));
    }

    private List<CureStep> steps(SessionOptions session) {
        List<CureStep> steps = new ArrayList<>();
        Map<String, String> all = session.toSet();
        all.putAll(options);
        steps.add(harmless(
                "Open a new Spark SQL session with the writers' Hudi version and time zone ("
                        + ZoneId.ofOffset("UTC", target.timeline().zone().offset())
                        + "). These options keep the table's version and indexes as they are.",
                all.entrySet().stream()
                        .map(option -> "SET " + option.getKey() + "=" + option.getValue() + ";")
                        .toArray(String[]::new)));
        if (!session.withheld().isEmpty()) {
            steps.add(CureStep.advice("Before you go on, set these in that session as the writers have them."
                    + " Their values are secret, or cannot be printed safely: "
                    + String.join(", ", session.withheld()) + "."));
        }
        if (named) {
            // Up to Hudi 1.0, CREATE TABLE ... USING hudi rewrites hoodie.properties, with no lock and no backup.
            steps.add(harmless(
                    "Give the table a name of its own, which the next procedure needs. This writes nothing to the table.",
                    "SET spark.sql.sources.default=hudi;",
                    "CREATE OR REPLACE TEMPORARY VIEW hudi_cure_template AS SELECT 1 AS c;",
                    "CREATE TABLE IF NOT EXISTS " + name() + " LIKE hudi_cure_template LOCATION "
                            + SparkSql.literal(target.location().text()) + ";",
                    // Without the quotes, a notebook refuses the semicolon.
                    "RESET `spark.sql.sources.default`;"));
        }
        steps.addAll(calls);
        if (named) {
            steps.add(harmless("Remove that name again. The table's files stay.", "DROP TABLE " + name() + ";"));
        }
        return steps;
    }

    private CureStep harmless(String text, String... statements) {
        return new CureStep(
                text,
                String.join("\n", statements),
                CureStep.Language.SQL,
                CureStep.Risk.NONE,
                target.hasTriedVersion());
    }

    /** It follows from the path, so an entry that an earlier try has left is this table's too. */
    private String name() {
        return "hudi_cure_" + Digests.sha256Hex(target.location().text()).substring(0, NAME_DIGITS);
    }
}
