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
 * The Hudi options of a cure's Spark session. A procedure builds a write client from them. That client upgrades
 * the table, and deletes or builds metadata partitions, until the table matches the options.
 */
final class SessionOptions {
    private static final String PARTITIONED_RECORD_INDEX = "hoodie.metadata.record.level.index.enable";

    /**
     * These must match the table and the cure. A writer's value, such as one that turns services off, could break
     * either.
     */
    private static final Pattern NOT_FROM_WRITERS = Pattern.compile("hoodie\\.(table\\..*|base\\.path|database\\.name"
            + "|write\\.(table\\.version|auto\\.upgrade)|metadata\\.(enable|.*index.*\\.enable|index\\.drop)"
            + "|clean(er)?\\.(policy|\\w+\\.retained))");

    /** SET has no escapes, and clients split a script at these characters. */
    private static final Pattern UNSAFE_IN_SET = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp};`'\"\\\\]|\\$\\{|--|/\\*|^$");

    private final CureContext context;
    private final TableIdentity identity;

    SessionOptions(CureContext context, TableIdentity identity) {
        this.context = context;
        this.identity = identity;
    }

    /** Returns the writers' options, followed by those that keep the table as it is. */
    Map<String, String> toSet() {
        Map<String, String> options = new LinkedHashMap<>();
        context.writerOptions().values().forEach((key, value) -> {
            if (isCopiedFromWriters(key) && canBeSet(key, value)) {
                options.put(key, value);
            }
        });
        if (identity.version() >= CureContext.FIRST_VERSION_WITH_SAFE_PROCEDURES) {
            options.put("hoodie.write.table.version", String.valueOf(identity.version()));
            options.put("hoodie.write.auto.upgrade", "false");
        }
        options.put("hoodie.metadata.enable", enabledIfPresent("files"));
        if (identity.hasMetadataPartition("files")) {
            options.put("hoodie.metadata.index.bloom.filter.enable", enabledIfPresent("bloom_filters"));
            options.put("hoodie.metadata.index.column.stats.enable", enabledIfPresent("column_stats"));
            if (identity.version() > CureContext.FIRST_VERSION_WITH_SAFE_PROCEDURES) {
                options.put("hoodie.metadata.index.partition.stats.enable", enabledIfPresent("partition_stats"));
            }
            options.put(
                    recordIndex() == AuxiliaryFiles.RecordIndex.PARTITIONED
                            ? PARTITIONED_RECORD_INDEX
                            : "hoodie.metadata.record.index.enable",
                    enabledIfPresent("record_index"));
        }
        return options;
    }

    /** Returns the keys of the writers' options that are secret, or that no SET statement can hold. */
    List<String> unprintableKeys() {
        return Stream.concat(
                        context.writerOptions().secretKeys().stream(),
                        context.writerOptions().values().entrySet().stream()
                                .filter(option -> !canBeSet(option.getKey(), option.getValue()))
                                .map(Map.Entry::getKey))
                .filter(SessionOptions::isCopiedFromWriters)
                .sorted()
                .toList();
    }

    /** Returns the step to take instead of any SQL, if the kind of the record index is not known. */
    Optional<CureStep> stepInsteadOfSql() {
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
        AuxiliaryFiles.WriterHints hints = context.lastPoll().auxiliary().writerHints();
        return hints != null && hints.recordIndex() != AuxiliaryFiles.RecordIndex.UNKNOWN
                ? hints.recordIndex()
                : context.writerOptions()
                        .get(PARTITIONED_RECORD_INDEX)
                        .map(on -> Boolean.parseBoolean(on)
                                ? AuxiliaryFiles.RecordIndex.PARTITIONED
                                : AuxiliaryFiles.RecordIndex.GLOBAL)
                        .orElse(AuxiliaryFiles.RecordIndex.UNKNOWN);
    }

    private String enabledIfPresent(String partition) {
        return String.valueOf(identity.hasMetadataPartition(partition));
    }

    private static boolean isCopiedFromWriters(String key) {
        return key.startsWith("hoodie.") && !NOT_FROM_WRITERS.matcher(key).matches();
    }

    private static boolean canBeSet(String key, String value) {
        return !key.contains("-") && !UNSAFE_IN_SET.matcher(value).find();
    }
}
