package io.hudiexporter.demo;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/** Reads recordings, which are kept as tarballs because Git would lose their file times. */
public final class TarFiles {
    private TarFiles() {}

    /** A file and its modification time. Callers must not change {@code content}. */
    @SuppressWarnings("ArrayRecordComponent")
    public record RecordedFile(String path, byte[] content, Instant modified) {
        /** The file appears atomically, as it would in an object store. */
        public void writeBelow(Path folder) throws IOException {
            Path target = folder.resolve(path);
            Files.createDirectories(target.getParent());
            Path partial = target.resolveSibling(target.getFileName() + ".partial");
            Files.write(partial, content);
            Files.setLastModifiedTime(partial, FileTime.from(modified));
            Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    /** Returns the files of a gzipped tarball, with paths relative to its single top folder. */
    public static List<RecordedFile> read(InputStream tarball) throws IOException {
        List<RecordedFile> files = new ArrayList<>();
        try (TarArchiveInputStream tar = new TarArchiveInputStream(new GZIPInputStream(tarball))) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                if (entry.isFile()) {
                    String path = entry.getName().substring(entry.getName().indexOf('/') + 1);
                    files.add(new RecordedFile(
                            path,
                            tar.readAllBytes(),
                            entry.getLastModifiedTime().toInstant()));
                }
            }
        }
        return files;
    }
}
