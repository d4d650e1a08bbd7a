package io.hudiexporter.diagnosis.remedy;

import io.hudiexporter.model.finding.CureStep;
import io.hudiexporter.model.state.AuxiliaryFiles;
import io.hudiexporter.model.timeline.TableIdentity;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The Hudi options of a cure's Spark session. A procedure builds a write client from them, and that client upgrades the
 * table, and deletes or builds its metadata partitions, until the table is as they say.
 */
final class SessionOptions {
    private static final String PARTITIONED_RECORD_INDEX = "hoodie.metadata.record.level.index.enable";

    /** The table itself decides these. A writer that leaves its services to others would switch the cure off. */
    private static final Pattern NOT_FROM_WRITERS = Pattern.compile("hoodie\\.(table\\..*|base\\.path|database\\.name"
            + "|write\\.(table\\.version|auto\\.upgrade)|metadata\\.(enable|.*index.*\\.enable|index\\.drop)"
            + "|clean(er)?\\.(policy|\\w+\\.retained))");

    /** SET has no escapes, and clients split a script at these. */
    private static final Pattern BREAKS_SET = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp};`'\"\\\\]|\\$\\{|--|/\\*|^$");

    private final CureTarget target;
    private final TableIdentity identity;

    SessionOptions(CureTarget target, TableIdentity identity) {
        this.target = target;
        this.identity = identity;
    }

    /** The writers' own, and then those that keep the table as it is. */
    Map<String, String> toSet() {
        Map<String, String> options = new LinkedHashMap<>();
        target.options().values().forEach((key, value) -> {
            if (isTaken(key) && canBeSet(key, value)) {
                options.put(key, value);
            }
        });
        if (identity.version() >= CureTarget.FIRST_WITH_ALL_ARGUMENTS) {
            options.put("hoodie.write.table.version", String.valueOf(identity.version()));
            options.put("hoodie.write.auto.upgrade", "false");
        }
        options.put("hoodie.metadata.enable", has("files"));
        if (identity.hasMetadataPartition("files")) {
            options.put("hoodie.metadata.index.bloom.filter.enable", has("bloom_filters"));
            options.put("hoodie.metadata.index.column.stats.enable", has("column_stats"));
            if (identity.version() > CureTarget.FIRST_WITH_ALL_ARGUMENTS) {
                options.put("hoodie.metadata.index.partition.stats.enable", has("partition_stats"));
            }
            options.put(
                    recordIndex() == AuxiliaryFiles.RecordIndex.PARTITIONED
                            ? PARTITIONED_RECORD_INDEX
                            : "hoodie.metadata.record.index.enable",
                    has("record_index"));
        }
        return options;
    }

    /** The writers' options that are secret, or that no SET statement can hold. */
    List<String> withheld() {
        return Stream.concat(
                        target.options().secretKeys().stream(),
                        target.options().values().entrySet().stream()
                                .filter(option -> !canBeSet(option.getKey(), option.getValue()))
                                .map(Map.Entry::getKey))
                .filter(SessionOptions::isTaken)
                .sorted()
                .toList();
    }

    /** The step to take in place of any SQL, if the kind of the record index is not known. */
    Optional<CureStep> obstacle() {
        return recordIndex() != AuxiliaryFiles.RecordIndex.UNKNOWN
                ? Optional.empty()
                : Optional.of(
                        CureStep.advice(
                                "No command is given, since .hoodie/.index_defs/index.json could not be read, and"
                                        + " a job that takes the record index for the wrong kind damages it. Copy "
                                        + PARTITIONED_RECORD_INDEX
                                        + " from the writers' configuration (false if they lack it) into the exporter's writer_options."));
    }

    private AuxiliaryFiles.RecordIndex recordIndex() {
        if (!identity.hasMetadataPartition("record_index")
                || identity.version() < AuxiliaryFiles.RecordIndex.FIRST_VERSION_WITH_BOTH) {
            return AuxiliaryFiles.RecordIndex.GLOBAL;
        }
        AuxiliaryFiles.Traces traces = target.lastPoll().auxiliary().traces();
        return traces != null && traces.recordIndex() != AuxiliaryFiles.RecordIndex.UNKNOWN
                ? traces.recordIndex()
                : target.options()
                        .get(PARTITIONED_RECORD_INDEX)
                        .map(on -> Boolean.parseBoolean(on)
                                ? AuxiliaryFiles.RecordIndex.PARTITIONED
                                : AuxiliaryFiles.RecordIndex.GLOBAL)
                        .orElse(AuxiliaryFiles.RecordIndex.UNKNOWN);
    }

    private String has(String partition) {
        return String.valueOf(identity.hasMetadataPartition(partition));
    }

    private static boolean isTaken(String key) {
        return key.startsWith("hoodie.") && !NOT_FROM_WRITERS.matcher(key).matches();
    }

    private static boolean canBeSet(String key, String value) {
        return !key.contains("-") && !BREAKS_SET.matcher(value).find();
    }
}
