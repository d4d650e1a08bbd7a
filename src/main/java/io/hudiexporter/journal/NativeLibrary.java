package io.hudiexporter.journal;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteJDBCLoader;

/** Loads SQLite, which comes as a native library that has to be unpacked first. */
final class NativeLibrary {
    private static final String FOLDER_PROPERTY = "org.sqlite.tmpdir";

    private static boolean loaded;

    private NativeLibrary() {}

    /**
     * A temporary folder can be read-only, full or mounted noexec, so others are tried too. The driver would leave
     * its copy behind whenever the process is killed, so that is deleted at once.
     */
    static synchronized void load(@Nullable Path stateFolder) throws JournalException {
        String preferred = System.getProperty(FOLDER_PROPERTY, System.getProperty("java.io.tmpdir"));
        List<Path> parents = Stream.of(Path.of(preferred), stateFolder, Path.of("/dev/shm"))
                .filter(Objects::nonNull)
                .toList();
        loaded = loaded || parents.stream().anyMatch(NativeLibrary::loadFrom);
        if (!loaded) {
            throw JournalException.of(
                    "SQLite cannot be unpacked and run in " + preferred + "; name another folder with -D"
                            + FOLDER_PROPERTY + " in JAVA_OPTS",
                    null);
        }
    }

    private static boolean loadFrom(Path parent) {
        String before = System.getProperty(FOLDER_PROPERTY);
        Path folder = null;
        try {
            folder = Files.createTempDirectory(parent, "sqlite-");
            System.setProperty(FOLDER_PROPERTY, folder.toString());
            return SQLiteJDBCLoader.initialize();
        } catch (Exception | LinkageError e) {
            return false;
        } finally {
            // Inside a Spark driver, the job may load an SQLite of its own.
            if (before == null) {
                System.clearProperty(FOLDER_PROPERTY);
            } else {
                System.setProperty(FOLDER_PROPERTY, before);
            }
            FileUtils.deleteQuietly(folder == null ? null : folder.toFile());
        }
    }
}
