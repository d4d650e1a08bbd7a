package io.hudiexporter.storage;

import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.model.Faults;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.Text;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.UnknownHostException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A request that the store did not fulfil. The message is one line that names the path and the cause. */
public final class StorageException extends IOException {
    private static final int MAX_DETAIL_LENGTH = 400;

    public enum Reason {
        NOT_FOUND,
        ACCESS_DENIED,
        TIMED_OUT,
        FAILED,
        /** The exporter itself refused, because of a limit or a missing connector. The message says what to do. */
        REFUSED
    }

    private final Reason reason;

    public StorageException(Reason reason, String message, @Nullable Throwable cause) {
        super(Faults.withoutObjectAddresses(Text.oneLine(message)), cause);
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }

    /** Whether the store failed, as opposed to giving a clear answer about one path. */
    public boolean isStoreFailure() {
        return reason == Reason.TIMED_OUT || reason == Reason.FAILED;
    }

    static void checkListingSize(Location folder, List<Entry> entries) throws StorageException {
        if (entries.size() > Storage.MAX_LISTING_SIZE) {
            throw new StorageException(
                    Reason.REFUSED,
                    folder + " holds over " + Storage.MAX_LISTING_SIZE
                            + " files, which is the limit; archive its timeline, or exclude it",
                    null);
        }
    }

    public String describe() {
        return String.valueOf(getMessage());
    }

    static StorageException notAFolder(Location location) {
        return new StorageException(Reason.NOT_FOUND, location + " is a file, not a folder", null);
    }

    static StorageException denied(Location location, Exception cause) {
        return new StorageException(
                Reason.ACCESS_DENIED, "permission denied on " + location + detailOfDenial(location, cause), cause);
    }

    /** Picks the reason and the message for what a library threw. */
    public static StorageException of(Location location, Exception cause) {
        if (cause instanceof StorageException translated) {
            return translated;
        }
        if (cause instanceof NoSuchFileException || cause instanceof FileNotFoundException) {
            return new StorageException(Reason.NOT_FOUND, location + " does not exist", cause);
        }
        if (cause instanceof NotDirectoryException) {
            return notAFolder(location);
        }
        if (cause instanceof AccessDeniedException) {
            return denied(location, cause);
        }
        return new StorageException(Reason.FAILED, "cannot read " + location + ": " + detail(cause), cause);
    }

    /** A remote store's refusal says whether the key, the signature or the policy is at fault. */
    private static String detailOfDenial(Location location, Exception cause) {
        return location.isLocal() ? "" : ": " + detail(cause);
    }

    /** The first line of the deepest cause. */
    public static String detail(Throwable failure) {
        Throwable root = failure;
        while (root.getCause() != null && root.getCause().getMessage() != null) {
            root = root.getCause();
        }
        String text = root instanceof FileSystemException local && local.getReason() != null
                ? local.getReason()
                : requireNonNullElse(root.getMessage(), root.getClass().getSimpleName());
        if (root instanceof UnknownHostException) {
            text = "unknown host " + text;
        }
        // HDFS appends the name node's stack trace.
        String firstLine = text.lines().findFirst().orElse("");
        return firstLine.length() > MAX_DETAIL_LENGTH ? firstLine.substring(0, MAX_DETAIL_LENGTH) + "..." : firstLine;
    }
}
