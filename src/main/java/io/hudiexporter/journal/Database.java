package io.hudiexporter.journal;

import io.hudiexporter.journal.sql.JournalFormat;
import io.hudiexporter.journal.sql.Sql;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the journal's transactions, one at a time. It logs what goes wrong, so that its callers need not. */
final class Database implements AutoCloseable {
    static final String STOPPING = "the exporter is stopping";

    private static final Logger LOG = LoggerFactory.getLogger(Database.class);
    private static final Pattern DISK_FULL = Pattern.compile("(?i)no space left|quota|SQLITE_FULL|SQLITE_IOERR");

    /** On a disk that is nearly full, writes fail and succeed by turns, which would flood the log. */
    private static final Duration TIME_BETWEEN_WARNINGS = Duration.ofMinutes(10);

    interface Work<T> {
        T run(Sql sql) throws SQLException;
    }

    private final JournalFormat format;
    private final Clock clock;
    private volatile @Nullable JournalFile file;
    private volatile @Nullable Sql sql;
    private String closedReason = "the journal is not open yet";
    private Instant lastWarning = Instant.MIN;
    private boolean warned;
    private volatile boolean up;
    private int generation;

    Database(JournalFormat format, Clock clock) {
        this.format = format;
        this.clock = clock;
    }

    /** Throws only for what the operator must fix. After any other failure the journal is kept in memory. */
    synchronized void open(StateFolder folder) throws JournalException {
        try {
            sql = folder.path() == null ? inMemory() : onDiskIfPossible(folder.path(), folder.explicit());
            up = true;
        } catch (JournalException e) {
            close();
            if (e.isFatal()) {
                throw e;
            }
            closedReason = e.describe();
            LOG.atError()
                    .addKeyValue("reason", closedReason)
                    .log("there is no journal, so no events are kept and no annotations posted");
        }
    }

    synchronized <T> T transact(Work<T> work) throws JournalException {
        Sql current = sql;
        if (current == null) {
            throw JournalException.of(closedReason, null);
        }
        try {
            long changesBefore = current.changes();
            T result = current.inTransaction(() -> work.run(current));
            if (current.changes() > changesBefore) {
                recordSuccess();
            }
            return result;
        } catch (SQLException e) {
            if (JournalFile.isCorruption(e) && file != null) {
                replace(current, file, e);
            } else {
                recordFailure(e);
            }
            throw JournalException.of("the journal cannot be used: " + e.getMessage(), e);
        } catch (RuntimeException | Error e) {
            recordFailure(e);
            throw e;
        }
    }

    /** It is false from a failure until the next write that succeeds. */
    boolean isUp() {
        return up;
    }

    boolean isOpen() {
        return sql != null;
    }

    boolean isOnDisk() {
        return file != null;
    }

    /** Rises when the file is replaced, after which row ids start again. */
    synchronized int generation() {
        return generation;
    }

    @Override
    public synchronized void close() {
        closedReason = STOPPING;
        try (JournalFile locked = file;
                Sql open = sql) {
            LOG.atDebug()
                    .addKeyValue("onDisk", locked != null)
                    .addKeyValue("open", open != null)
                    .log("closing the journal");
        } catch (IOException | SQLException e) {
            LOG.atDebug().setCause(e).log("journal did not close cleanly");
        }
        file = null;
        sql = null;
    }

    private Sql onDiskIfPossible(Path folder, boolean explicit) throws JournalException {
        try {
            file = JournalFile.lock(folder, format);
            NativeLibrary.load(folder);
            return file.connect();
        } catch (IOException | SQLException e) {
            close();
            String reason = reasonOf(e);
            if (explicit && !DISK_FULL.matcher(reason).find()) {
                throw JournalException.fatal("cannot keep the journal in " + folder + " (" + reason
                        + "); give each exporter a --state.dir of its own that it may write to");
            }
            LOG.atWarn()
                    .addKeyValue("folder", folder)
                    .addKeyValue("reason", reason)
                    .log("journal is kept in memory, and lost at a restart; name a writable folder with --state.dir");
            return inMemory();
        }
    }

    private Sql inMemory() throws JournalException {
        NativeLibrary.load(null);
        try {
            Sql opened = new Sql(":memory:");
            opened.script("PRAGMA temp_store = MEMORY");
            format.migrate(opened, 0);
            return opened;
        } catch (SQLException e) {
            throw JournalException.of("SQLite does not start: " + e.getMessage(), e);
        }
    }

    private static String reasonOf(Exception failure) {
        if (failure instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (failure instanceof FileAlreadyExistsException file) {
            return file.getFile() + " is not a folder";
        }
        return failure instanceof FileSystemException local && local.getReason() != null
                ? local.getReason()
                : String.valueOf(failure.getMessage());
    }

    private void replace(Sql damaged, JournalFile lockedFile, SQLException damage) {
        sql = null;
        generation++;
        try {
            damaged.close();
            sql = lockedFile.replaceCorrupt(damage);
        } catch (IOException | SQLException | JournalException e) {
            closedReason = "the journal is corrupt, and cannot be replaced: " + e.getMessage();
            recordFailure(e);
        }
    }

    private void recordFailure(Throwable failure) {
        up = false;
        if (!warned && clock.instant().isAfter(lastWarning.plus(TIME_BETWEEN_WARNINGS))) {
            warned = true;
            lastWarning = clock.instant();
            LOG.atWarn()
                    .addKeyValue("reason", failure.getMessage())
                    .log("journal cannot be written; metrics go on, and events wait");
        }
    }

    private void recordSuccess() {
        up = true;
        if (warned) {
            warned = false;
            LOG.info("journal can be written again");
        }
    }
}
