package io.hudiexporter.query;

import io.hudiexporter.model.Text;
import io.hudiexporter.storage.StorageException;
import org.jspecify.annotations.Nullable;

/** A query cannot be answered from the table's store now. */
public final class QueryFailedException extends Exception {
    QueryFailedException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    static QueryFailedException ofArchive(StorageException cause) {
        return new QueryFailedException("the archive cannot be read: " + cause.describe(), cause);
    }

    /** The message as a sentence, for an answer that can do without what failed. */
    public String asNote() {
        return Text.capitalized(String.valueOf(getMessage())) + ".";
    }
}
