package io.hudiexporter.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.model.Location;
import io.hudiexporter.model.timeline.StoredFile;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.channels.Channels;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads local disks through {@code java.nio}, because Hadoop's local file system makes five system calls for each entry. */
public final class LocalStorage implements Storage {
    private static final boolean NAMES_ARE_UTF8 = "UTF-8".equals(System.getProperty("sun.jnu.encoding"));

    @Override
    public List<Entry> list(Location folder) throws StorageException {
        Path path = pathOf(folder);
        List<Entry> entries = new ArrayList<>();
        try (DirectoryStream<Path> children = Files.newDirectoryStream(path)) {
            for (Path child : children) {
                entries.add(new LocalEntry(folder, nameOf(child), child));
                StorageException.checkListingSize(folder, entries);
            }
        } catch (IOException e) {
            throw StorageException.of(folder, e);
        } catch (DirectoryIteratorException e) {
            throw StorageException.of(folder, requireNonNullElse(e.getCause(), e));
        }
        return entries;
    }

    @Override
    public InputStream openAt(StoredFile file, long offset) throws StorageException {
        // Opening a named pipe, which lists as empty, would block for ever.
        if (file.length() == 0) {
            return InputStream.nullInputStream();
        }
        try {
            return Channels.newInputStream(
                    Files.newByteChannel(pathOf(file.location())).position(offset));
        } catch (IOException e) {
            throw StorageException.of(file.location(), e);
        }
    }

    @Override
    public boolean exists(Location location) throws StorageException {
        Path path = pathOf(location);
        try {
            Files.readAttributes(path, BasicFileAttributes.class);
            return true;
        } catch (NoSuchFileException e) {
            return false;
        } catch (IOException e) {
            // Java has no exception of its own for a path that leads through a file.
            for (Path above = path.getParent(); above != null; above = above.getParent()) {
                if (Files.isRegularFile(above)) {
                    return false;
                }
            }
            throw StorageException.of(location, e);
        }
    }

    @Override
    public Optional<Object> folderKey(Location folder) {
        try {
            return Optional.ofNullable(Files.readAttributes(pathOf(folder), BasicFileAttributes.class)
                    .fileKey());
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    @Override
    public Location canonical(Location location) throws StorageException {
        try {
            return new Location(textOf(pathOf(location).toRealPath()));
        } catch (IOException e) {
            throw StorageException.of(location, e);
        }
    }

    // In the POSIX locale, usual in containers, Java garbles names beyond ASCII. A URI carries their bytes intact.
    private static Path pathOf(Location location) {
        if (isPlainAscii(location.text())) {
            return Path.of(location.text());
        }
        String encoded =
                URLEncoder.encode(location.text(), UTF_8).replace("+", "%20").replace("%2F", "/");
        return Path.of(URI.create("file://" + encoded));
    }

    private static String textOf(Path path) {
        String text = path.toString();
        return isPlainAscii(text) ? text : path.toUri().getPath().replaceFirst("/$", "");
    }

    private static String nameOf(Path path) {
        // This runs for every file of every poll, and getFileName would parse the whole path.
        String text = path.toString();
        String name = text.substring(text.lastIndexOf('/') + 1);
        return NAMES_ARE_UTF8 || isPlainAscii(name) ? name : new Location(textOf(path)).name();
    }

    private static boolean isPlainAscii(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) > '~') {
                return false;
            }
        }
        return text.indexOf('?') < 0;
    }

    private record LocalEntry(Location folder, String name, Path path) implements Entry {
        @Override
        public boolean hasUtf8Name() {
            return isPlainAscii(name) || pathOf(folder.child(name)).equals(path);
        }

        @Override
        public @Nullable Attributes attributes() throws StorageException {
            try {
                BasicFileAttributes found =
                        Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
                boolean link = found.isSymbolicLink();
                if (link) {
                    if (!Files.exists(path)) {
                        return null;
                    }
                    found = Files.readAttributes(path, BasicFileAttributes.class);
                }
                return new Attributes(
                        found.isDirectory(),
                        link,
                        found.size(),
                        found.lastModifiedTime().toInstant().truncatedTo(ChronoUnit.MILLIS));
            } catch (NoSuchFileException e) {
                return null;
            } catch (IOException e) {
                throw StorageException.of(folder.child(name), e);
            }
        }
    }
}
