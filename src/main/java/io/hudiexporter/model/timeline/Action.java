package io.hudiexporter.model.timeline;

import io.hudiexporter.model.Labelled;
import java.util.Locale;

/** What an instant does. File names use the same words, but a finished service borrows the name of a write. */
public enum Action implements Labelled {
    COMMIT,
    DELTACOMMIT,
    REPLACECOMMIT,
    COMPACTION,
    LOGCOMPACTION,
    CLUSTERING,
    CLEAN,
    ROLLBACK,
    RESTORE,
    SAVEPOINT,
    INDEXING;

    private final String label = name().toLowerCase(Locale.ROOT);

    @Override
    public String label() {
        return label;
    }

    /** The action in the name of the completed file. Hudi calls it the comparable action. */
    public Action completesAs() {
        return switch (this) {
            case COMPACTION -> COMMIT;
            case LOGCOMPACTION -> DELTACOMMIT;
            case CLUSTERING -> REPLACECOMMIT;
            case COMMIT, DELTACOMMIT, REPLACECOMMIT, CLEAN, ROLLBACK, RESTORE, SAVEPOINT, INDEXING -> this;
        };
    }

    /** Whether this is a writer's own commit, and not a table service. */
    public boolean isWrite() {
        return this == COMMIT || this == DELTACOMMIT || this == REPLACECOMMIT;
    }

    /** Whether this is a write, or a table service that rewrites data files. All of those complete with commit metadata. */
    public boolean writesFiles() {
        return completesAs().isWrite();
    }
}
