package io.hudiexporter.model.event;

import io.hudiexporter.model.Labelled;

/** What happened to a table. */
public enum EventKind implements Labelled {
    SCHEMA_CHANGE,
    COMPACTION,
    CLUSTERING,
    ROLLBACK,
    RESTORE,
    SAVEPOINT,
    CLEAN,
    INGESTION,
    RESET,
    TABLE_CHANGE,
    DELETE_PARTITION,
    INDEXING;

    /** Whether a healthy table gives one with nearly every commit. */
    public boolean isRoutine() {
        return this == CLEAN || this == INGESTION;
    }

    /** Whether no instant records it, so that its time is when it was first seen. */
    public boolean isTimedWhenSeen() {
        return this == RESET || this == TABLE_CHANGE;
    }
}
