package io.hudiexporter.hudi.archive;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.timeline.StoredFile;
import io.hudiexporter.storage.Entry;
import io.hudiexporter.storage.Storage;
import io.hudiexporter.storage.StorageException;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lists the files of an archive, oldest first. */
public final class ArchiveIndex {
    private static final Pattern LOG_NAME = Pattern.compile("\\.commits_\\.archive\\.(\\d{1,18})(_[\\d-]+)?");
    private static final Pattern MANIFEST_NAME = Pattern.compile("manifest_(\\d{1,18})");
    private static final Pattern PARQUET_NAME = Pattern.compile("(\\d+)_(\\d+)_\\d+\\.parquet");
    private static final int MAX_MANIFEST_BYTES = 16 << 20;
    private static final ObjectMapper JSON = new ObjectMapper();

    private ArchiveIndex() {}

    /** Lists the archive of layout 1. */
    public static List<ArchiveFile> ofLogs(Storage storage, Location folder) throws StorageException {
        return numbered(folder, storage.listIfThere(folder).orElse(List.of()), LOG_NAME).stream()
                .map(file -> new ArchiveFile(file, null, null))
                .toList();
    }

    /** Lists the archive of layout 2. It also holds merged and unfinished files, so the newest complete manifest decides. */
    public static List<ArchiveFile> ofHistory(Storage storage, Location folder) throws StorageException {
        List<Entry> entries = storage.listIfThere(folder).orElse(List.of());
        Optional<Set<String>> named = Optional.empty();
        List<StoredFile> manifests = numbered(folder, entries, MANIFEST_NAME);
        for (int i = manifests.size() - 1; i >= 0 && named.isEmpty(); i--) {
            named = namesIn(storage, manifests.get(i));
        }
        List<ArchiveFile> files = new ArrayList<>();
        for (Entry entry : entries) {
            Matcher name = PARQUET_NAME.matcher(entry.name());
            StoredFile stored = name.matches()
                            && named.map(names -> names.remove(entry.name())).orElse(true)
                    ? entry.asFileIn(folder)
                    : null;
            if (stored != null) {
                // An upgrade puts other times into the name, the later one first. They say nothing about the range.
                boolean ordered = name.group(1).compareTo(name.group(2)) <= 0;
                files.add(
                        ordered
                                ? new ArchiveFile(stored, name.group(1), name.group(2))
                                : new ArchiveFile(stored, null, null));
            }
        }
        // A file that the manifest names and the listing lacks is kept, so that it is reported as missing.
        named.ifPresent(unlisted -> unlisted.forEach(name -> {
            Matcher times = PARQUET_NAME.matcher(name);
            if (times.matches()) {
                files.add(new ArchiveFile(
                        new StoredFile(folder, name, 0, Instant.EPOCH), times.group(1), times.group(2)));
            }
        }));
        files.sort(Comparator.comparing(ArchiveFile::newest, Comparator.nullsFirst(Comparator.<String>naturalOrder()))
                .thenComparing(file -> file.stored().name()));
        return files;
    }

    private static List<StoredFile> numbered(Location folder, List<Entry> entries, Pattern pattern)
            throws StorageException {
        List<Map.Entry<Long, StoredFile>> files = new ArrayList<>();
        for (Entry entry : entries) {
            Matcher name = pattern.matcher(entry.name());
            StoredFile stored = name.matches() ? entry.asFileIn(folder) : null;
            if (stored != null) {
                files.add(Map.entry(Long.valueOf(name.group(1)), stored));
            }
        }
        return files.stream()
                .sorted(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue)
                .toList();
    }

    private static Optional<Set<String>> namesIn(Storage storage, StoredFile manifest) throws StorageException {
        if (manifest.length() > MAX_MANIFEST_BYTES) {
            throw new StorageException(
                    StorageException.Reason.REFUSED,
                    manifest.location() + " is over the limit of " + Text.bytes(MAX_MANIFEST_BYTES),
                    null);
        }
        byte[] content = storage.readIfThere(manifest, MAX_MANIFEST_BYTES).orElse(new byte[0]);
        try {
            JsonNode files = JSON.readTree(content).path("files");
            return files.isArray() ? Optional.of(new HashSet<>(files.findValuesAsText("fileName"))) : Optional.empty();
        } catch (IOException halfWritten) {
            return Optional.empty();
        }
    }
}
