package io.hudiexporter.storage;

import io.hudiexporter.model.Location;
import io.hudiexporter.model.StorageOperation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the meter for an HTTP request by its path. A thread-local would not do, as S3A lists on threads of its own. */
final class MetersByPath {
    private final Map<Location, List<RequestMeter>> byPath = new HashMap<>();

    /** Returns what to run when the call has ended. */
    synchronized Runnable begin(Location path, RequestMeter meter) {
        byPath.computeIfAbsent(path, key -> new ArrayList<>()).add(meter);
        return () -> end(path, meter);
    }

    synchronized void count(Location path, StorageOperation operation) {
        byPath.getOrDefault(path, List.of()).stream().findFirst().ifPresent(meter -> meter.countRequest(operation));
    }

    private synchronized void end(Location path, RequestMeter meter) {
        List<RequestMeter> meters = byPath.get(path);
        if (meters != null && meters.remove(meter) && meters.isEmpty()) {
            byPath.remove(path);
        }
    }
}
