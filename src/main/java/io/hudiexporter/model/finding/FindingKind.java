package io.hudiexporter.model.finding;

import io.hudiexporter.model.Labelled;

/** The name of every finding that settings may mention. */
public enum FindingKind implements Labelled {
    TABLE_UNREADABLE,
    TABLE_MISSING,
    INGESTION_STALE,
    PROPERTIES_INVALID,
    INSTANT_CORRUPT,
    METADATA_COMPACTION_STALLED,
    COMPACTION_STUCK,
    WRITE_ABANDONED,
    ROLLBACK_STUCK,
    RETRY_LOOP,
    WRITE_ERRORS,
    ARCHIVAL_BLOCKED,
    COMPACTION_NOT_SCHEDULED,
    CLUSTERING_STUCK,
    CLEANER_BEHIND,
    SCHEMA_BREAKING_CHANGE,
    COMMITS_EMPTY,
    SAVEPOINT_OLD,
    CLOCK_SKEW,
    TABLE_CHANGED,
    UPGRADE_STUCK,
    INDEX_REMOVED;

    /** Whether its thresholds are counts. The others' are durations. */
    public boolean isCounted() {
        return this == METADATA_COMPACTION_STALLED
                || this == ARCHIVAL_BLOCKED
                || this == RETRY_LOOP
                || this == WRITE_ERRORS;
    }
}
