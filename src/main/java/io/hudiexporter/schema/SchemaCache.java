package io.hudiexporter.schema;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.hudiexporter.model.Digests;
import io.hudiexporter.model.schema.TableSchema;
import java.lang.ref.WeakReference;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Parses each distinct schema once, since nearly every commit repeats the one before. All tables share one instance. */
public final class SchemaCache {
    /** An entry lasts only while some commit's summary holds its schema. */
    private final Cache<String, @Nullable TableSchema> byDigest =
            Caffeine.newBuilder().executor(Runnable::run).weakValues().build();

    /**
     * Saves the digest for a table's consecutive commits, which one thread reads. The reference is weak because a wide
     * table's text is large.
     */
    @SuppressWarnings("ThreadLocalUsage") // A process has one cache.
    private final ThreadLocal<WeakReference<Texts>> last = ThreadLocal.withInitial(() -> new WeakReference<>(null));

    public @Nullable TableSchema normalFormOf(String avroSchema, @Nullable String internalSchema) {
        Texts previous = last.get().get();
        if (previous != null
                && previous.avroSchema().equals(avroSchema)
                && Objects.equals(previous.internalSchema(), internalSchema)) {
            return previous.schema();
        }
        TableSchema schema = byDigest.get(
                Digests.sha256Hex(avroSchema + "\n" + internalSchema),
                digest -> SchemaNormalizer.of(avroSchema, internalSchema).orElse(null));
        last.set(new WeakReference<>(new Texts(avroSchema, internalSchema, schema)));
        return schema;
    }

    private record Texts(
            String avroSchema,
            @Nullable String internalSchema,
            @Nullable TableSchema schema) {}
}
