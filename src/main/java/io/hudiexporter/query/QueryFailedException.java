package io.hudiexporter.query;

import org.jspecify.annotations.Nullable;

/** What was asked of a table cannot be had from its store now. */
public final class QueryFailedException extends Exception {
    QueryFailedException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
