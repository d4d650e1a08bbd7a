package io.hudiexporter.testing;

import io.hudiexporter.model.Location;
import io.hudiexporter.model.timeline.StoredFile;
import io.hudiexporter.settings.Settings;
import io.hudiexporter.settings.Source;
import io.hudiexporter.storage.Entry;
import io.hudiexporter.storage.LocalStorage;
import io.hudiexporter.storage.Storage;
import io.hudiexporter.storage.StorageException;
import io.hudiexporter.storage.Stores;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The local disk, with a log of requests and faults on demand. */
public final class FaultyStorage implements Storage, Stores {
    /** Runs before each request, such as {@code list /lake/t/.hoodie}, and may throw or block. */
    public interface Fault {
        void before(String request) throws StorageException;
    }

    private final Storage disk = new LocalStorage();
    private final List<String> requests = Collections.synchronizedList(new ArrayList<>());
    private volatile Fault fault = request -> {};

    public void inject(Fault newFault) {
        fault = newFault;
    }

    public void fail(StorageException.Reason reason, Predicate<String> which) {
        inject(request -> {
            if (which.test(request)) {
                throw new StorageException(reason, "the store said no", null);
            }
        });
    }

    public void heal() {
        inject(request -> {});
    }

    /** The requests since the last call. */
    public List<String> drainRequests() {
        synchronized (requests) {
            List<String> drained = List.copyOf(requests);
            requests.clear();
            return drained;
        }
    }

    @Override
    public Storage open(Settings settings, Source source) {
        return this;
    }

    @Override
    public InputStream openAt(StoredFile file, long offset) throws StorageException {
        note("read " + file.location());
        return disk.openAt(file, offset);
    }

    @Override
    public List<Entry> list(Location folder) throws StorageException {
        note("list " + folder);
        return disk.list(folder);
    }

    @Override
    public boolean exists(Location location) throws StorageException {
        note("stat " + location);
        return disk.exists(location);
    }

    @Override
    public Location canonical(Location location) throws StorageException {
        return disk.canonical(location);
    }

    @Override
    public Optional<Object> folderKey(Location folder) {
        return disk.folderKey(folder);
    }

    private void note(String request) throws StorageException {
        requests.add(request);
        fault.before(request);
    }
}
