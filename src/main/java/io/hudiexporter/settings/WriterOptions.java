package io.hudiexporter.settings;

import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * The Hudi options of a table's writers, as far as the settings give them. Both parts are in the order of their keys.
 *
 * @param secretKeys the options whose values are secret. Those are not kept, so they cannot be printed.
 */
public record WriterOptions(Map<String, String> values, Set<String> secretKeys) {
    public static final WriterOptions NONE = new WriterOptions(Map.of(), Set.of());

    public WriterOptions {
        values = Collections.unmodifiableMap(new TreeMap<>(values));
        secretKeys = Collections.unmodifiableSet(new TreeSet<>(secretKeys));
    }

    /** Each key in {@code later} replaces the one here. */
    public WriterOptions overlaidWith(WriterOptions later) {
        if (later.equals(NONE)) {
            return this;
        }
        Map<String, String> merged = new TreeMap<>(values);
        merged.keySet().removeAll(later.secretKeys);
        merged.putAll(later.values);
        Set<String> secret = new TreeSet<>(secretKeys);
        secret.removeAll(later.values.keySet());
        secret.addAll(later.secretKeys);
        return new WriterOptions(merged, secret);
    }

    public Optional<String> get(String key) {
        return Optional.ofNullable(values.get(key));
    }
}
