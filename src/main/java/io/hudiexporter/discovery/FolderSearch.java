package io.hudiexporter.discovery;

import io.hudiexporter.hudi.listing.TableDetector;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.Text;
import io.hudiexporter.settings.Source;
import io.hudiexporter.storage.Entry;
import io.hudiexporter.storage.Storage;
import io.hudiexporter.storage.StorageException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Finds tables by listing the folders below a source. It never looks inside a table, so a metadata table is not found as one. */
public final class FolderSearch implements TableFinder {
    private static final int MOST_TABLES = 20_000;
    private static final int MOST_FOLDERS = 200_000;

    /** A store that fails this often is down, and each further folder would only add a timeout. */
    private static final int MOST_STORE_FAILURES = 3;

    /** On a remote store, waiting is most of a search. */
    private static final int FOLDERS_AT_A_TIME = 8;

    private final Source source;
    private final Supplier<Storage> storage;
    private final Predicate<Location> isKnownTable;
    private final Map<Location, Location> tables = new LinkedHashMap<>();
    private final List<Location> aliases = new ArrayList<>();
    private final List<String> problems = new ArrayList<>();
    private final Set<Location> visited = ConcurrentHashMap.newKeySet();
    private final Deque<Location> folders = new ArrayDeque<>();

    /** Followed last, so that a table with two paths is named by its real one. */
    private final Deque<Location> links = new ArrayDeque<>();

    private int foldersSeen;
    private int storeFailures;

    /**
     * Prepares a search.
     *
     * @param storage asked anew for each folder, so that a deadline applies to a folder and not to a whole lake
     * @param isKnownTable true where a table's own polls show it to be there, which costs the search nothing
     */
    public FolderSearch(Source source, Supplier<Storage> storage, Predicate<Location> isKnownTable) {
        this.source = source;
        this.storage = storage;
        this.isKnownTable = isKnownTable;
    }

    @Override
    public SearchResult find(Executor helpers, Runnable onFolder) {
        folders.addAll(source.searched());
        boolean local = source.root().isLocal();
        int atATime = local || source.store().maxRequestsPerMinute() != null ? 1 : FOLDERS_AT_A_TIME;
        while (!(folders.isEmpty() && links.isEmpty()) && storeFailures < MOST_STORE_FAILURES) {
            if (tables.size() >= MOST_TABLES || foldersSeen + folders.size() > MOST_FOLDERS) {
                problems.add(
                        "the search of " + source.root() + " stopped at its limit of " + MOST_TABLES + " tables or "
                                + MOST_FOLDERS + " folders; split the source, or narrow it with exclude or max_depth");
                break;
            }
            List<CompletableFuture<Visit>> batch = new ArrayList<>();
            do {
                Location folder = folders.isEmpty() ? links.remove() : folders.remove();
                batch.add(CompletableFuture.supplyAsync(() -> visit(folder), atATime == 1 ? Runnable::run : helpers));
            } while (batch.size() < atATime && !folders.isEmpty());
            for (CompletableFuture<Visit> visit : batch) {
                take(visit.join());
                onFolder.run();
            }
        }
        return new SearchResult(tables, aliases, problems, foldersSeen, storeFailures > 0);
    }

    private void take(Visit visit) {
        foldersSeen++;
        if (visit instanceof Visit.FoundTable table) {
            tables.put(table.canonical(), table.folder());
        } else if (visit instanceof Visit.FoundAlias alias) {
            aliases.add(alias.folder());
        } else if (visit instanceof Visit.FoundFolders found) {
            folders.addAll(found.plain());
            links.addAll(found.linked());
            found.notUtf8()
                    .forEach(folder -> problems.add(Text.oneLine(
                            "cannot search " + folder + ": its name is not valid UTF-8; rename it, or exclude it")));
        } else if (visit instanceof Visit.Failed failed) {
            StorageException failure = failed.failure();
            // A folder that was deleted since its parent was listed is no problem.
            if (failure.reason() != StorageException.Reason.NOT_FOUND
                    || source.searched().contains(failed.folder())) {
                problems.add(failure.describe() + fixFor(failure));
            }
            storeFailures += failure.isStoreFailure() ? 1 : 0;
        }
    }

    private static String fixFor(StorageException failure) {
        return switch (failure.reason()) {
            case NOT_FOUND -> "; check the path";
            case ACCESS_DENIED -> "; let the exporter list and read it, or exclude it";
            case TIMED_OUT, FAILED -> "; check the path, and the store's address and credentials";
            case REFUSED -> "";
        };
    }

    private Visit visit(Location folder) {
        Storage store = storage.get();
        try {
            Location canonical = store.canonical(folder);
            if (!visited.add(canonical)) {
                return folder.equals(canonical) ? Visit.NOTHING : new Visit.FoundAlias(folder);
            }
            if (isKnownTable.test(folder) || TableDetector.hasProperties(store, folder)) {
                return new Visit.FoundTable(folder, canonical);
            }
            return source.searched().contains(folder) || source.reaches(folder.child("any"))
                    ? list(store, folder, canonical)
                    : Visit.NOTHING;
        } catch (StorageException e) {
            return new Visit.Failed(folder, e);
        }
    }

    private Visit list(Storage store, Location folder, Location canonical) throws StorageException {
        List<Entry> entries = new ArrayList<>(store.list(folder));
        if (TableDetector.hasTimeline(store, folder, entries)) {
            return new Visit.FoundTable(folder, canonical);
        }
        // The partitions of a Delta Lake table hold no Hudi table.
        if (entries.stream().anyMatch(entry -> entry.name().equals("_delta_log"))) {
            return Visit.NOTHING;
        }
        entries.sort(Comparator.comparing(Entry::name));
        Visit.FoundFolders found = new Visit.FoundFolders(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (Entry entry : entries) {
            Location child = folder.child(entry.name());
            Entry.Attributes attributes = source.reaches(child) ? entry.attributes() : null;
            if (attributes == null || !attributes.folder()) {
                continue;
            }
            if (!entry.hasUtf8Name()) {
                found.notUtf8().add(child);
            } else if (!attributes.link()) {
                found.plain().add(child);
            } else if (canonical.below(store.canonical(child)).isEmpty()) {
                // A link to an enclosing folder would draw in everything beside the source.
                found.linked().add(child);
            }
        }
        return found;
    }

    private sealed interface Visit {
        Visit NOTHING = new FoundFolders(List.of(), List.of(), List.of());

        record FoundTable(Location folder, Location canonical) implements Visit {}

        record FoundAlias(Location folder) implements Visit {}

        record FoundFolders(List<Location> plain, List<Location> linked, List<Location> notUtf8) implements Visit {}

        record Failed(Location folder, StorageException failure) implements Visit {}
    }
}
