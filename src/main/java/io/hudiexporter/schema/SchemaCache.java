package io.hudiexporter.schema;

import io.hudiexporter.model.Digests;
import io.hudiexporter.model.schema.TableSchema;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Nearly every commit of a table repeats one schema. This parses it once and lets all of them share the result. */
public final class SchemaCache {
    private final Map<String, WeakReference<TableSchema>> byDigest = new HashMap<>();

    /** Spares a run of commits their digests. It is weak because a wide table's text is large. */
    private WeakReference<Texts> last = new WeakReference<>(null);

    /** As {@link SchemaNormalizer#of}. */
    public @Nullable TableSchema normalFormOf(String avroSchema, @Nullable String internalSchema) {
        Texts previous = last.get();
        if (previous != null
                && previous.avroSchema().equals(avroSchema)
                && Objects.equals(previous.internalSchema(), internalSchema)) {
            return previous.schema();
        }
        String digest = Digests.sha256Hex(avroSchema + "\n" + internalSchema);
        WeakReference<TableSchema> known = byDigest.get(digest);
        TableSchema schema = known == null ? null : known.get();
        if (schema == null) {
            byDigest.values().removeIf(reference -> reference.get() == null);
            schema = SchemaNormalizer.of(avroSchema, internalSchema).orElse(null);
            byDigest.put(digest, new WeakReference<>(schema));
        }
        last = new WeakReference<>(new Texts(avroSchema, internalSchema, schema));
        return schema;
    }

    private record Texts(
            String avroSchema,
            @Nullable String internalSchema,
            @Nullable TableSchema schema) {}
}
