package io.hudiexporter.hudi;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hudiexporter.hudi.listing.TableDetector;
import io.hudiexporter.hudi.masking.ValueMask;
import io.hudiexporter.hudi.properties.PropertiesParser;
import io.hudiexporter.hudi.properties.PropertiesTracker;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.Secrets;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.timeline.StoredFile;
import io.hudiexporter.storage.Entry;
import io.hudiexporter.storage.Storage;
import io.hudiexporter.storage.StorageException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the files beside a timeline that only the API needs. */
public final class TableFiles {
    private static final int MAX_FILE_BYTES = 16 << 20;
    private static final Pattern SCHEMA_COMMIT = Pattern.compile("(\\d+)(?:_\\d+)?\\.schemacommit");

    private TableFiles() {}

    /** All of {@code hoodie.properties}, or of its backup while that is the usable one, with secrets masked. */
    public static Optional<SortedMap<String, String>> properties(Storage storage, Location table, ValueMask mask)
            throws StorageException {
        Location root = table.child(TableDetector.HOODIE_FOLDER);
        PropertiesTracker tracker = new PropertiesTracker();
        tracker.update(storage, root, storage.list(root));
        StoredFile file = tracker.source();
        if (file == null && tracker.isOverLimit()) {
            throw new StorageException(StorageException.Reason.REFUSED, String.valueOf(tracker.problem()), null);
        }
        return file == null
                ? Optional.empty()
                : storage.readIfThere(file, MAX_FILE_BYTES)
                        .flatMap(PropertiesParser::entries)
                        .map(properties -> masked(properties, mask));
    }

    /** Every version of a schema-on-read table's schema. Hudi trusts such a file only once its commit has completed. */
    public static Optional<String> internalSchemaHistory(
            Storage storage, Location table, Set<String> completedTimes, Consumer<String> notes)
            throws StorageException {
        Location folder = table.child(TableDetector.HOODIE_FOLDER).child(".schema");
        Optional<Entry> newest = storage.listIfThere(folder).orElse(List.of()).stream()
                .filter(entry -> {
                    Matcher name = SCHEMA_COMMIT.matcher(entry.name());
                    return name.matches() && completedTimes.contains(name.group(1));
                })
                .max(Comparator.comparing(Entry::name));
        StoredFile file = newest.isEmpty() ? null : newest.get().asFileIn(folder);
        if (file != null && file.length() > MAX_FILE_BYTES) {
            notes.accept(file.name() + " is over the limit of " + Text.bytes(MAX_FILE_BYTES) + ", and is left out.");
            return Optional.empty();
        }
        return file == null || file.length() == 0
                ? Optional.empty()
                : storage.readIfThere(file, MAX_FILE_BYTES).map(bytes -> Secrets.maskUrls(new String(bytes, UTF_8)));
    }

    private static SortedMap<String, String> masked(Properties properties, ValueMask mask) {
        SortedMap<String, String> masked = new TreeMap<>();
        for (String name : properties.stringPropertyNames()) {
            String value = properties.getProperty(name);
            masked.put(ValueMask.propertyKey(name, value), mask.value(name, value));
        }
        return masked;
    }
}
