package io.hudiexporter.storage;

import io.hudiexporter.model.StorageOperation;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;

/** Counts one source's requests and the bytes that it reads. */
public final class RequestMeter {
    private final Map<StorageOperation, Long> requests = new ConcurrentHashMap<>();
    private final LongAdder bytesRead = new LongAdder();

    public RequestMeter() {
        for (StorageOperation operation : StorageOperation.values()) {
            requests.put(operation, 0L);
        }
    }

    void countRequest(StorageOperation operation) {
        requests.merge(operation, 1L, Long::sum);
    }

    void countBytes(int bytes) {
        bytesRead.add(bytes);
    }

    public Map<StorageOperation, Long> requests() {
        return new EnumMap<>(requests);
    }

    long total() {
        return requests.values().stream().mapToLong(Long::longValue).sum();
    }

    public long bytesRead() {
        return bytesRead.sum();
    }
}
