package io.hudiexporter.hudi.listing;

/** Storage answered, and there is no table at the path. */
public final class TableGoneException extends Exception {
    TableGoneException(String message) {
        super(message);
    }
}
