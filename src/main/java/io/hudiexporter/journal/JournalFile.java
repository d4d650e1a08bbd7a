package io.hudiexporter.journal;

import static java.nio.charset.StandardCharsets.US_ASCII;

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

    /** A log needs no wait for the disk at each write. Held exclusively, it needs no shared memory, which network disks lack. */
    private static final String SETTINGS = """
            PRAGMA locking_mode = EXCLUSIVE;
            PRAGMA journal_mode = WAL;
            PRAGMA synchronous = NORMAL;
            PRAGMA journal_size_limit = 8388608;
            PRAGMA temp_store = MEMORY;
            """;

    private final Path file;
    private final Format format;
    private final FileChannel lock;

    private JournalFile(Path file, Format format, FileChannel lock) {
        this.file = file;
        this.format = format;
        this.lock = lock;
    }

    static JournalFile lock(Path folder, Format format) throws IOException {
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
            return beginAnew(e);
        }
    }

    /** Keeps the one last damaged file, for whoever wants to look into it. No connection may be open. */
    Sql beginAnew(SQLException damage) throws IOException, SQLException, JournalException {
        Path aside = file.resolveSibling(NAME + ".corrupt");
        Files.move(file, aside, StandardCopyOption.REPLACE_EXISTING);
        Files.deleteIfExists(logOf(aside));
        if (Files.exists(logOf(file))) {
            Files.move(logOf(file), logOf(aside));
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

    /** Read without SQLite, which would tidy the file up on closing it. */
    private void requireKnownHeader() throws IOException, JournalException {
        if (Files.exists(file)) {
            try (InputStream in = Files.newInputStream(file)) {
                ByteBuffer header = ByteBuffer.wrap(in.readNBytes(HEADER_LENGTH));
                if (header.limit() == HEADER_LENGTH
                        && header.slice(0, MAGIC.length).equals(ByteBuffer.wrap(MAGIC))
                        && header.getInt(APPLICATION_OFFSET) == Format.APPLICATION_ID) {
                    requireKnown(header.getInt(VERSION_OFFSET));
                }
            }
            if (!Files.isWritable(file)) {
                throw new AccessDeniedException(file.toString());
            }
        }
    }

    private void requireKnown(long version) throws JournalException {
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
            requireSound(sql, version);
            requireKnown(version);
            format.migrate(sql, (int) version);
            return sql;
        } catch (SQLException | JournalException e) {
            sql.close();
            throw e;
        }
    }

    private static void requireSound(Sql sql, long version) throws SQLException {
        boolean blank =
                version == 0 && sql.number("SELECT count(*) FROM sqlite_schema").orElse(0L) == 0;
        boolean ours = version > 0 && sql.number("PRAGMA application_id").orElse(0L) == Format.APPLICATION_ID;
        String verdict = blank || ours
                ? sql.list(row -> row.getString(1), "PRAGMA quick_check(1)").get(0)
                : "it is another program's database";
        if (!verdict.equals("ok")) {
            throw new SQLException(Text.oneLine(verdict), null, SQLiteErrorCode.SQLITE_CORRUPT.code);
        }
    }

    private static Path logOf(Path database) {
        return database.resolveSibling(database.getFileName() + "-wal");
    }
}
