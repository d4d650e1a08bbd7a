package io.hudiexporter.journal.stored;

import static io.hudiexporter.journal.stored.StoredEnum.TABLE_TYPE;
import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.hudiexporter.model.schema.TableSchema;
import io.hudiexporter.model.state.History;
import io.hudiexporter.model.state.ObservedFacts;
import io.hudiexporter.model.state.SchemaLog;
import io.hudiexporter.model.state.TableState;
import io.hudiexporter.model.timeline.TableIdentity;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A state as named parts, each for a row of its own: one for each schema, one for each run of instants, and a head with
 * the rest. The head's size has a bound, and its checksum covers all parts, so a missing one is noticed.
 */
public final class StoredState {
    private static final String HEAD = "head";

    /** Polls give tables with the same schema one object. Without this, a restart could need more heap than a first start. */
    private final Cache<ByteBuffer, TableSchema> schemasInUse =
            Caffeine.newBuilder().executor(Runnable::run).weakValues().build();

    public static SortedMap<String, byte[]> encode(TableState state) {
        try {
            SortedMap<String, byte[]> parts = new TreeMap<>();
            StoredSchemas schemas = new StoredSchemas(parts);
            SchemaLog log = state.history().schemas();
            new StoredTimeline(state.instants(), log.authors(), log.changes()).addTo(parts, schemas);
            RowWriter head = new RowWriter();
            writeIdentity(head, state.identity());
            head.text(state.newestTime());
            StoredHistory.write(head, state.history(), schemas);
            writeObserved(head, state.observed());
            StoredVolume.write(head, state.history().ingestion().volume());
            parts.put(HEAD, Checksum.append(head.finish(), parts));
            return parts;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public TableState decode(SortedMap<String, byte[]> parts) throws IOException {
        SortedMap<String, byte[]> others = new TreeMap<>(parts);
        byte[] headPart = others.remove(HEAD);
        if (headPart == null) {
            throw new IOException("a row is missing");
        }
        Checksum.verify(headPart, others);
        try {
            Map<String, TableSchema> schemas = schemasIn(others);
            SharedValues shared = new SharedValues();
            StoredTimeline timeline = StoredTimeline.decode(others, schemas, shared);
            RowReader head = new RowReader(Checksum.without(headPart), shared);
            TableIdentity identity = readIdentity(head);
            String newestTime = head.optionalText();
            History history = StoredHistory.read(head, new SchemaLog(timeline.authors(), timeline.changes()), schemas);
            ObservedFacts observed = readObserved(head);
            return new TableState(
                    identity, timeline.instants(), newestTime, StoredVolume.addTo(history, head), observed);
        } catch (RuntimeException e) {
            throw new IOException(e);
        }
    }

    /** Whether both give the same parts. It encodes neither. */
    public static boolean isStoredAlike(TableState one, TableState other) {
        if (one.instants().size() != other.instants().size()) {
            return false;
        }
        for (int i = 0; i < one.instants().size(); i++) {
            if (!one.instants().get(i).equalsButForUnreadFiles(other.instants().get(i))) {
                return false;
            }
        }
        return Objects.equals(one.identity(), other.identity())
                && Objects.equals(one.newestTime(), other.newestTime())
                && one.history().equals(other.history())
                && one.observed().equals(other.observed());
    }

    private Map<String, TableSchema> schemasIn(Map<String, byte[]> parts) throws IOException {
        Map<String, TableSchema> schemas = new HashMap<>();
        for (Map.Entry<String, byte[]> part : parts.entrySet()) {
            if (part.getKey().startsWith(StoredSchemas.PREFIX)) {
                TableSchema schema = StoredSchemas.decode(part.getValue());
                TableSchema inUse = schemasInUse.asMap().putIfAbsent(ByteBuffer.wrap(part.getValue()), schema);
                schemas.put(part.getKey(), requireNonNullElse(inUse, schema));
            }
        }
        return schemas;
    }

    private static void writeIdentity(RowWriter out, @Nullable TableIdentity identity) throws IOException {
        out.flag(identity != null);
        if (identity == null) {
            return;
        }
        out.text(identity.name());
        out.constant(TABLE_TYPE, identity.type());
        out.number(identity.version());
        out.text(identity.recordKey());
        out.text(identity.partitionFields());
        List<String> partitions = identity.metadataPartitions();
        out.flag(partitions != null);
        if (partitions != null) {
            out.number(partitions.size());
            for (String partition : partitions) {
                out.text(partition);
            }
        }
        out.moment(identity.writtenAt());
    }

    private static @Nullable TableIdentity readIdentity(RowReader in) throws IOException {
        if (!in.flag()) {
            return null;
        }
        return new TableIdentity(
                in.text(),
                in.optionalConstant(TABLE_TYPE),
                in.smallNumber(),
                in.optionalText(),
                in.optionalText(),
                in.flag() ? readTexts(in) : null,
                in.moment());
    }

    private static List<String> readTexts(RowReader in) throws IOException {
        List<String> texts = new ArrayList<>();
        for (int left = in.smallNumber(); left > 0; left--) {
            texts.add(in.text());
        }
        return List.copyOf(texts);
    }

    private static void writeObserved(RowWriter out, ObservedFacts facts) throws IOException {
        out.moment(facts.firstSeen());
        out.flag(facts.sawCommit());
        out.flag(facts.lastChange() != null);
        if (facts.lastChange() != null) {
            StoredEvent.write(out, facts.lastChange());
        }
        out.moment(facts.propertiesBadSince());
        out.moment(facts.misplacedSince());
        StoredHistory.writeMoments(out, new TreeMap<>(facts.removedIndexes()));
    }

    private static ObservedFacts readObserved(RowReader in) throws IOException {
        return new ObservedFacts(
                in.moment(),
                in.flag(),
                in.flag() ? StoredEvent.read(in) : null,
                in.optionalMoment(),
                in.optionalMoment(),
                StoredHistory.readMoments(in));
    }
}
