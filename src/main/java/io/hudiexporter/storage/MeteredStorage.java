package io.hudiexporter.storage;

import io.hudiexporter.model.Location;
import io.hudiexporter.model.StorageOperation;
import io.hudiexporter.model.timeline.StoredFile;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Counts and paces requests, and fails them once the deadline has passed. One instance serves one poll. */
public record MeteredStorage(Storage store, RequestMeter meter, RequestBudget budget, Deadline deadline)
        implements Storage {
    @Override
    public List<Entry> list(Location folder) throws StorageException {
        Runnable endCall = begin(StorageOperation.LIST, folder);
        try {
            return store.list(folder);
        } finally {
            endCall.run();
        }
    }

    @Override
    public InputStream openAt(StoredFile file, long offset) throws StorageException {
        Runnable endCall = begin(StorageOperation.READ, file.location());
        try {
            return new MeteredStream(store.openAt(file, offset), file.location(), endCall);
        } catch (StorageException e) {
            endCall.run();
            throw e;
        }
    }

    @Override
    public boolean exists(Location location) throws StorageException {
        Runnable endCall = begin(StorageOperation.STAT, location);
        try {
            return store.exists(location);
        } finally {
            endCall.run();
        }
    }

    @Override
    public Optional<Object> folderKey(Location folder) {
        return store.folderKey(folder);
    }

    @Override
    public Location canonical(Location location) throws StorageException {
        return store.canonical(location);
    }

    @Override
    public boolean isShortOfTime() {
        return deadline.isNear();
    }

    private Runnable begin(StorageOperation operation, Location location) throws StorageException {
        deadline.check(location);
        Duration wait = budget.reserveSlot();
        if (!wait.isZero()) {
            deadline.extend(wait);
            try {
                budget.awaitSlot(wait);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new StorageException(StorageException.Reason.FAILED, "the exporter is stopping", e);
            }
        }
        return store.beginCall(operation, location, meter);
    }

    /** Every failure leaves as a {@link StorageException}, so that a decoder cannot take it for bad content. */
    private final class MeteredStream extends InputStream {
        private final InputStream in;
        private final Location location;
        private final Runnable endCall;

        MeteredStream(InputStream in, Location location, Runnable endCall) {
            this.endCall = endCall;
            this.in = in;
            this.location = location;
        }

        @Override
        public int read() throws StorageException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws StorageException {
            // A store that sends a byte a second never trips a socket timeout.
            deadline.check(location);
            try {
                int read = in.read(buffer, offset, length);
                meter.countBytes(Math.max(read, 0));
                return read;
            } catch (IOException | RuntimeException e) {
                throw store.translate(location, e);
            }
        }

        @Override
        public void close() throws StorageException {
            try {
                in.close();
            } catch (IOException | RuntimeException e) {
                throw store.translate(location, e);
            } finally {
                endCall.run();
            }
        }
    }
}
