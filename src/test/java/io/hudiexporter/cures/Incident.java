package io.hudiexporter.cures;

import static io.hudiexporter.cures.SparkTable.completionOf;
import static io.hudiexporter.cures.SparkTable.startOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.timeline.TableType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** A way in which real jobs break a table, the finding that it must get, and what its cure must have done. */
enum Incident {
    TWO_STUCK_COMPACTIONS(FindingKind.COMPACTION_STUCK, 2) {
        @Override
        void happen(SparkTable table) {
            table.commitAndDieAt(completionOf("commit"), compacting());
            table.commitTo("other");
            table.call("run_compaction(op => 'schedule', path => \"" + table.base
                    + "\", options => 'hoodie.compact.inline.max.delta.commits=1')");
        }

        @Override
        void assertDone(SparkTable table) throws IOException {
            assertThat(table.files(completionOf("commit"))).hasSize(2);
        }
    },
    NO_COMPACTION(FindingKind.COMPACTION_NOT_SCHEDULED, 0) {
        @Override
        void assertDone(SparkTable table) throws IOException {
            assertThat(table.files(completionOf("commit"))).hasSize(1);
        }
    },
    STUCK_CLUSTERING(FindingKind.CLUSTERING_STUCK, 1) {
        @Override
        void happen(SparkTable table) {
            table.commitAndDieAt(
                    completionOf("replacecommit"),
                    Map.of(
                            "hoodie.clustering.inline",
                            "true",
                            "hoodie.clustering.inline.max.commits",
                            "1",
                            "hoodie.clustering.plan.strategy.partition.selected",
                            "updated,inserted",
                            "hoodie.clustering.plan.strategy.sort.columns",
                            "id"));
        }

        @Override
        void assertDone(SparkTable table) throws IOException {
            assertThat(table.files(completionOf("replacecommit"))).hasSize(1);
        }
    },
    STUCK_CLEAN(FindingKind.CLEANER_BEHIND, 1) {
        @Override
        void happen(SparkTable table) {
            table.commitAndDieAt(completionOf("clean"), cleaning(1));
        }

        @Override
        void assertDone(SparkTable table) throws IOException {
            assertThat(table.files(completionOf("clean"))).hasSize(1);
        }
    },
    NO_CLEAN_BY_COMMITS(FindingKind.CLEANER_BEHIND, 0) {
        @Override
        Map<String, String> retention() {
            return Map.of("hoodie.cleaner.commits.retained", "15");
        }

        /** Hudi keeps one more, for queries that began before the oldest. */
        @Override
        void assertDone(SparkTable table) throws IOException {
            assertThat(table.files(VERSIONS_OF_A_FILE)).hasSize(16);
        }
    },
    NO_CLEAN_BY_FILE_VERSIONS(FindingKind.CLEANER_BEHIND, 0) {
        @Override
        Map<String, String> retention() {
            return Map.of(
                    "hoodie.cleaner.policy", "KEEP_LATEST_FILE_VERSIONS", "hoodie.cleaner.fileversions.retained", "5");
        }

        @Override
        void assertDone(SparkTable table) throws IOException {
            assertThat(table.files(VERSIONS_OF_A_FILE)).hasSize(5);
        }
    },
    EMPTY_CLEAN_PLAN(FindingKind.INSTANT_CORRUPT, 1) {
        @Override
        void happen(SparkTable table) throws IOException {
            table.commitAndDieAt(startOf("clean"), cleaning(1));
            Files.write(
                    table.files("^/\\.hoodie/(timeline/)?\\d+\\.clean\\.requested")
                            .get(0),
                    new byte[0]);
        }

        @Override
        void assertDone(SparkTable table) throws IOException {
            assertThat(table.files(VERSIONS_OF_A_FILE))
                    .as("no clean was made up")
                    .hasSize(4);
        }
    },
    TWO_ABANDONED_WRITES(FindingKind.WRITE_ABANDONED, 2) {
        @Override
        void happen(SparkTable table) {
            table.dieWriting("dead1");
            table.dieWriting("dead2");
            table.commit(SparkTable.LAZY);
        }
    },
    ROLLBACK_KILLED_AT_ITS_START(FindingKind.ROLLBACK_STUCK, 1) {
        @Override
        void happen(SparkTable table) throws IOException {
            killRollbackAt("/(new)?dead1/", table);
        }
    },
    ROLLBACK_KILLED_AT_ITS_END(FindingKind.ROLLBACK_STUCK, 1) {
        @Override
        void happen(SparkTable table) throws IOException {
            killRollbackAt(completionOf("rollback"), table);
        }
    },
    ROLLBACK_OF_A_COMPACTION_KILLED(FindingKind.ROLLBACK_STUCK, 1) {
        @Override
        void happen(SparkTable table) throws IOException {
            table.commitAndDieAt(completionOf("commit"), compacting());
            table.ageHeartbeats();
            table.commitAndDieAt(startOf("rollback"), compacting());
        }

        @Override
        void assertDone(SparkTable table) throws IOException {
            assertThat(table.files(completionOf("commit"))).hasSize(1);
        }
    },
    TWO_OLD_SAVEPOINTS(FindingKind.SAVEPOINT_OLD, 2) {
        @Override
        void happen(SparkTable table) throws IOException {
            for (Path commit : table.files(completionOf("(delta)?commit")).subList(0, 2)) {
                table.call("create_savepoint(path => \"" + table.base + "\", commit_time => '"
                        + commit.getFileName().toString().substring(0, 17) + "')");
            }
        }

        @Override
        void assertDone(SparkTable table) throws IOException {
            assertThat(table.files("\\.savepoint")).isEmpty();
        }
    },
    METADATA_HELD_BY_A_WRITE(FindingKind.METADATA_COMPACTION_STALLED, 1),
    ARCHIVAL_HELD_BY_A_WRITE(FindingKind.ARCHIVAL_BLOCKED, 1);

    private static final String VERSIONS_OF_A_FILE = "^/inserted/.*\\.parquet$";

    final FindingKind finding;
    final int instantsAtFault;

    Incident(FindingKind finding, int instantsAtFault) {
        this.finding = finding;
        this.instantsAtFault = instantsAtFault;
    }

    /** Gives a new table twenty more commits with no service, and a write that died among them. */
    static void neglect(SparkTable table) {
        for (int i = 0; i < 20; i++) {
            if (i == 6) {
                table.dieWriting("dead1");
            }
            table.commit(SparkTable.LAZY);
        }
    }

    boolean needsNeglect() {
        return instantsAtFault == 0 || this == METADATA_HELD_BY_A_WRITE || this == ARCHIVAL_HELD_BY_A_WRITE;
    }

    boolean canHappenTo(Setup setup) {
        boolean cleans = finding == FindingKind.CLEANER_BEHIND;
        if (setup.hasColumnIndexes() && cleans != (setup.metadata() == Setup.Metadata.ALL_BUT_EXPRESSION)) {
            return false;
        }
        return switch (this) {
            case TWO_STUCK_COMPACTIONS, NO_COMPACTION, ROLLBACK_OF_A_COMPACTION_KILLED ->
                setup.type() == TableType.MERGE_ON_READ;
            case METADATA_HELD_BY_A_WRITE -> setup.metadata() != Setup.Metadata.NONE;
            default -> true;
        };
    }

    /** Neglect is all that some need. */
    void happen(SparkTable table) throws IOException {}

    /** What the exporter is told of the writers' cleaner. */
    Map<String, String> retention() {
        return Map.of();
    }

    /** Unless an incident says otherwise, its cure is to roll back the dead writes and to clean nothing. */
    void assertDone(SparkTable table) throws IOException {
        assertThat(table.files("^/newdead\\d/[^/]*\\.parquet$")).isEmpty();
        assertThat(table.files(completionOf("clean"))).isEmpty();
    }

    /** Writers with a lock roll back as they clean, and a single one before it writes. */
    private static void killRollbackAt(String file, SparkTable table) throws IOException {
        table.dieWriting("dead1");
        table.ageHeartbeats();
        if (table.setup.locked()) {
            table.commitAndDieAt(file, cleaning(100));
        } else {
            table.dieBeforeWritingAt(file, Map.of());
            table.commit(SparkTable.LAZY);
        }
    }

    private static Map<String, String> compacting() {
        return Map.of("hoodie.compact.inline", "true", "hoodie.compact.inline.max.delta.commits", "1");
    }

    private static Map<String, String> cleaning(int commitsKept) {
        return Map.of("hoodie.clean.automatic", "true", "hoodie.cleaner.commits.retained", String.valueOf(commitsKept));
    }
}
