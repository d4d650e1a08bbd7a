package io.hudiexporter.journal.sql;

/** How an event came to be recorded. The codes are those of the column {@code events.origin}. */
public enum Origin {
    /** It was on the timeline when the table was first seen. */
    FIRST_SIGHT(0),
    /** It happened while no exporter ran. */
    RESTART(1),
    LIVE(2);

    private final int code;

    Origin(int code) {
        this.code = code;
    }

    public int code() {
        return code;
    }
}
