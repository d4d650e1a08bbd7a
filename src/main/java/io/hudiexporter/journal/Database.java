package io.hudiexporter.journal;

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
import org.sqlite.SQLiteErrorCode;

/** Runs the journal's transactions, one at a time. It logs what goes wrong, so that its callers need not. */
final class Database implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Database.class);
    private static final Pattern NO_ROOM = Pattern.compile("(?i)no space left|quota|SQLITE_FULL|SQLITE_IOERR");

    /** On a disk that is nearly full, some writes fail and some do not. */
    private static final Duration TIME_BETWEEN_WARNINGS = Duration.ofMinutes(10);

    interface Work<T> {
        T run(Sql sql) throws SQLException;
    }

    private final Format format;
    private final Clock clock;
    private @Nullable JournalFile file;
    private @Nullable Sql sql;
    private String whyClosed = "the journal is not open yet";
    private Instant lastWarning = Instant.MIN;
    private boolean warned;
    private volatile boolean up;
    private int generation;

    Database(Format format, Clock clock) {
        this.format = format;
        this.clock = clock;
    }

    /** Throws only what the operator has to settle. Short of that, the journal is kept in memory. */
    synchronized void open(StateFolder folder) throws JournalException {
        try {
            sql = folder.path() == null ? inMemory() : onDiskIfPossible(folder.path(), folder.chosen());
            up = true;
        } catch (JournalException e) {
            close();
            if (e.isFatal()) {
                throw e;
            }
            whyClosed = e.describe();
            LOG.atError()
                    .addKeyValue("reason", whyClosed)
                    .log("there is no journal, so no events are kept and no annotations posted");
        }
    }

    synchronized <T> T transact(Work<T> work) throws JournalException {
        Sql current = sql;
        if (current == null) {
            throw JournalException.of(whyClosed, null);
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
        }
    }

    interface Decoder<T> {
        T decode() throws IOException, SQLException;
    }

    static <T> T decode(Decoder<T> decoder) throws SQLException {
        try {
            return decoder.decode();
        } catch (IOException e) {
            throw new SQLException("a row holds damaged JSON", null, SQLiteErrorCode.SQLITE_CORRUPT.code, e);
        }
    }

    /** False from a failure until the next write that succeeds. */
    boolean isUp() {
        return up;
    }

    synchronized boolean isOnDisk() {
        return file != null;
    }

    /** Rises when the file is replaced, after which row ids start again. */
    synchronized int generation() {
        return generation;
    }

    @Override
    public synchronized void close() {
        whyClosed = "the exporter is stopping";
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

    private Sql onDiskIfPossible(Path folder, boolean chosen) throws JournalException {
        try {
            file = JournalFile.lock(folder, format);
            NativeLibrary.load(folder);
            return file.connect();
        } catch (IOException | SQLException e) {
            close();
            String reason = reasonOf(e);
            if (chosen && !NO_ROOM.matcher(reason).find()) {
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

    private void replace(Sql damaged, JournalFile place, SQLException damage) {
        sql = null;
        generation++;
        try {
            damaged.close();
            sql = place.beginAnew(damage);
        } catch (IOException | SQLException | JournalException e) {
            whyClosed = "the journal is corrupt, and cannot be replaced: " + e.getMessage();
            recordFailure(e);
        }
    }

    private void recordFailure(Exception failure) {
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
