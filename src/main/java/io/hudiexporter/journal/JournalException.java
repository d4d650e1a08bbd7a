package io.hudiexporter.journal;

import org.jspecify.annotations.Nullable;

/** The journal cannot be opened, read or written. The message is one line for the operator. */
public final class JournalException extends Exception {
    private final boolean fatal;

    private JournalException(String message, boolean fatal, @Nullable Throwable cause) {
        super(message, cause);
        this.fatal = fatal;
    }

    static JournalException of(String message, @Nullable Throwable cause) {
        return new JournalException(message, false, cause);
    }

    /** The operator must fix this before the exporter may run. */
    static JournalException fatal(String message) {
        return new JournalException(message, true, null);
    }

    boolean isFatal() {
        return fatal;
    }

    public String describe() {
        return String.valueOf(getMessage());
    }
}
