package io.hudiexporter.journal;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.hudiexporter.journal.sql.JournalFormat;
import io.hudiexporter.journal.sql.Sql;
import io.hudiexporter.model.Text;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.sqlite.SQLiteErrorCode;

/** The journal's file, with the lock that keeps a second process out of it. */
final class JournalFile implements AutoCloseable {
    static final String NAME = "journal.db";

    private static final Logger LOG = LoggerFactory.getLogger(JournalFile.class);
    private static final byte[] MAGIC = "SQLite format 3\0".getBytes(US_ASCII);
    private static final int VERSION_OFFSET = 60;
    private static final int APPLICATION_OFFSET = 68;
    private static final int HEADER_LENGTH = 100;

    /** The write-ahead log spares a sync at each commit. With an exclusive lock it needs no shared memory, which network disks lack. */
    private static final String SETTINGS = """
            PRAGMA locking_mode = EXCLUSIVE;
            PRAGMA journal_mode = WAL;
            PRAGMA synchronous = NORMAL;
            PRAGMA wal_autocheckpoint = 250;
            PRAGMA journal_size_limit = 1048576;
            PRAGMA secure_delete = OFF;
            PRAGMA temp_store = MEMORY;
            """;

    private final Path file;
    private final JournalFormat format;
    private final FileChannel lock;

    private JournalFile(Path file, JournalFormat format, FileChannel lock) {
        this.file = file;
        this.format = format;
        this.lock = lock;
    }

    static JournalFile lock(Path folder, JournalFormat format) throws IOException {
        Files.createDirectories(folder);
        FileChannel channel =
                FileChannel.open(folder.resolve("journal.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        try {
            if (channel.tryLock() == null) {
                throw new OverlappingFileLockException();
            }
            return new JournalFile(folder.resolve(NAME), format, channel);
        } catch (OverlappingFileLockException e) {
            channel.close();
            throw new IOException("another exporter is using it", e);
        }
    }

    static boolean isCorruption(SQLException failure) {
        return failure.getErrorCode() == SQLiteErrorCode.SQLITE_CORRUPT.code
                || failure.getErrorCode() == SQLiteErrorCode.SQLITE_NOTADB.code;
    }

    Sql connect() throws IOException, SQLException, JournalException {
        requireKnownHeader();
        try {
            return open();
        } catch (SQLException e) {
            if (!isCorruption(e)) {
                throw e;
            }
            return replaceCorrupt(e);
        }
    }

    /** Keeps the latest corrupt file for inspection. No connection may be open. */
    Sql replaceCorrupt(SQLException damage) throws IOException, SQLException, JournalException {
        Path aside = file.resolveSibling(NAME + ".corrupt");
        Files.move(file, aside, StandardCopyOption.REPLACE_EXISTING);
        Files.deleteIfExists(walOf(aside));
        if (Files.exists(walOf(file))) {
            Files.move(walOf(file), walOf(aside));
        }
        LOG.atWarn()
                .addKeyValue("file", aside)
                .addKeyValue("reason", damage.getMessage())
                .log("journal is corrupt, and was set aside; a new one is built from the tables");
        return open();
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }

    /** Reads the header without SQLite, which would change a newer release's file when it closes it. */
    private void requireKnownHeader() throws IOException, JournalException {
        if (Files.exists(file)) {
            try (InputStream in = Files.newInputStream(file)) {
                ByteBuffer header = ByteBuffer.wrap(in.readNBytes(HEADER_LENGTH));
                if (header.limit() == HEADER_LENGTH
                        && header.slice(0, MAGIC.length).equals(ByteBuffer.wrap(MAGIC))
                        && header.getInt(APPLICATION_OFFSET) == JournalFormat.APPLICATION_ID) {
                    requireKnownVersion(header.getInt(VERSION_OFFSET));
                }
            }
            if (!Files.isWritable(file)) {
                throw new AccessDeniedException(file.toString());
            }
        }
    }

    private void requireKnownVersion(long version) throws JournalException {
        if (version > format.version()) {
            throw JournalException.fatal(file + " has format " + version
                    + ", from a newer release, and this one knows up to " + format.version()
                    + "; it was left as it is. Run the newer release, or choose another --state.dir");
        }
    }

    private Sql open() throws SQLException, JournalException {
        Sql sql = new Sql(file.toUri().toString());
        try {
            sql.script(SETTINGS);
            long version = sql.number("PRAGMA user_version").orElse(0L);
            requireIntact(sql, version);
            requireKnownVersion(version);
            if (version > 0 && version < format.version()) {
                LOG.atInfo()
                        .addKeyValue("from", version)
                        .addKeyValue("to", format.version())
                        .log("upgrading the journal's format");
            }
            format.migrate(sql, (int) version);
            shrinkIfHalfEmpty(sql);
            return sql;
        } catch (SQLException | JournalException e) {
            sql.close();
            throw e;
        }
    }

    /** An upgrade leaves it so. If the disk has no room for this, or the process is killed, the next start tries again. */
    private static void shrinkIfHalfEmpty(Sql sql) throws SQLException {
        if (sql.number("PRAGMA freelist_count").orElse(0L) * 2
                > sql.number("PRAGMA page_count").orElse(0L)) {
            try {
                sql.script("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)");
            } catch (SQLException e) {
                if (isCorruption(e)) {
                    throw e;
                }
                LOG.atWarn()
                        .addKeyValue("reason", e.getMessage())
                        .log("journal's file cannot be shrunk; the next start tries again");
            }
        }
    }

    private static void requireIntact(Sql sql, long version) throws SQLException {
        boolean blank =
                version == 0 && sql.number("SELECT count(*) FROM sqlite_schema").orElse(0L) == 0;
        boolean ours = version > 0 && sql.number("PRAGMA application_id").orElse(0L) == JournalFormat.APPLICATION_ID;
        String checkResult = blank || ours
                ? sql.list(row -> row.getString(1), "PRAGMA quick_check(1)").get(0)
                : "it is another program's database";
        if (!checkResult.equals("ok")) {
            throw new SQLException(Text.oneLine(checkResult), null, SQLiteErrorCode.SQLITE_CORRUPT.code);
        }
    }

    private static Path walOf(Path database) {
        return database.resolveSibling(database.getFileName() + "-wal");
    }
}
