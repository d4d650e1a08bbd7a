package io.hudiexporter.diagnosis.remedy;

import static io.hudiexporter.model.finding.CureStep.advice;

import io.hudiexporter.model.Text;
import io.hudiexporter.model.finding.CureStep;
import java.util.List;
import java.util.stream.Collectors;

/** Cures that only the table's own writer can carry out. None has SQL. */
public final class WriterCures {
    private WriterCures() {}

    public static List<CureStep> ofRetryLoop(CureContext context, String logWithTheError) {
        return Steps.concat(
                List.of(advice("Retrying will not help: find the first error in " + logWithTheError
                        + ". It is often a lack of memory.")),
                new WriterCoordination(context)
                        .ifFlink(
                                "On each restart the Flink job rolls back what was inflight, and goes on from its last"
                                        + " checkpoint. Look at its exception history, and do not roll back its open write by hand."));
    }

    /** Returns the cure for a stuck compaction or rollback of the metadata table itself. */
    public static List<CureStep> ofMetadataTable(CureContext context) {
        return List.of(
                advice(
                        "Only a writer works on the metadata table, and it resumes what is pending there at its next commit."
                                + " Look for errors about the metadata table in its log; a compaction there often lacks memory."),
                HudiCli.step(
                        context, "See what is pending there", CureStep.Risk.NONE, "metadata timeline show incomplete"),
                CureStep.byHand(
                        "If it cannot be mended, stop every job, and run one writer for one commit with"
                                + " hoodie.metadata.enable=false, which deletes the metadata table. Turned on again, the writer"
                                + " builds it and its indexes anew, which on a large table takes hours.",
                        CureStep.Risk.CHANGES_TABLE));
    }

    public static List<CureStep> ofStuckUpgrade(CureContext context) {
        return List.of(
                new WriterCoordination(context)
                        .stopAll("If the job that began the upgrade or downgrade is still running, wait for it instead."
                                + " Tell the table's readers that they see only a part of it."),
                advice("Copy "
                        + Text.oneLine(context.location().child(".hoodie").text())
                        + " to a safe place, and delete nothing in it."),
                CureStep.byHand(
                        "Run the job that began it again, alone and with the same Hudi version and options. Its log says why it stopped."
                                + " Let no job of the other Hudi version write first: it would treat the instants that it does not see as never written.",
                        CureStep.Risk.CHANGES_TABLE));
    }

    public static List<CureStep> ofRemovedIndexes(List<String> partitions) {
        return List.of(
                advice(
                        "Find the job that wrote to the table, or ran a procedure on it, just before. Hudi deletes each metadata"
                                + " partition that a job's options leave off. If that was meant, there is nothing to do."),
                CureStep.byHand(
                        "Otherwise give every job the same options, so that the next commit builds it again, which on a large table takes hours: "
                                + partitions.stream()
                                        .map(WriterCures::howToBuild)
                                        .distinct()
                                        .collect(Collectors.joining("; "))
                                + ".",
                        CureStep.Risk.CHANGES_TABLE));
    }

    private static String howToBuild(String partition) {
        return switch (partition) {
            case "files" -> "hoodie.metadata.enable=true";
            case "bloom_filters" -> "hoodie.metadata.index.bloom.filter.enable=true";
            case "column_stats" -> "hoodie.metadata.index.column.stats.enable=true";
            case "partition_stats" -> "hoodie.metadata.index.partition.stats.enable=true";
            case "record_index" ->
                "hoodie.metadata.record.index.enable=true (hoodie.metadata.record.level.index.enable for a partitioned one)";
            default -> "the CREATE INDEX statement that made " + Text.oneLine(partition);
        };
    }
}
