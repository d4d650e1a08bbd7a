package io.hudiexporter.query;

import org.jspecify.annotations.Nullable;

/** A query cannot be answered from the table's store now. */
public final class QueryFailedException extends Exception {
    QueryFailedException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
