package io.hudiexporter.model.finding;

import io.hudiexporter.model.Labelled;

/** Every kind of finding. Its label is its name in settings, metrics and the API. */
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
    INDEX_REMOVED,
    RULE_FAILED,
    INPUT_LAGGING,
    DEADLINE_MISSED,
    VOLUME_DROPPED;

    /** Returns whether its thresholds are counts rather than durations. */
    public boolean isCounted() {
        return this == METADATA_COMPACTION_STALLED
                || this == ARCHIVAL_BLOCKED
                || this == RETRY_LOOP
                || this == WRITE_ERRORS;
    }
}
