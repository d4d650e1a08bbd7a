package io.hudiexporter.model.timeline;

import java.util.EnumSet;
import java.util.Set;

/** The value of {@code hoodie.table.type}. */
public enum TableType {
    COPY_ON_WRITE,
    MERGE_ON_READ;

    /** The actions whose series exist before the first such instant does. */
    public Set<Action> usualActions() {
        return switch (this) {
            case COPY_ON_WRITE -> EnumSet.of(Action.COMMIT, Action.CLEAN);
            case MERGE_ON_READ -> EnumSet.of(Action.DELTACOMMIT, Action.COMPACTION, Action.CLEAN);
        };
    }
}
