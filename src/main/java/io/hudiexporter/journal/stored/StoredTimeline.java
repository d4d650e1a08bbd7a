package io.hudiexporter.journal.stored;

import static io.hudiexporter.journal.stored.StoredEnum.ACTION;
import static io.hudiexporter.journal.stored.StoredEnum.NOVELTY;

import io.hudiexporter.model.schema.TableSchema;
import io.hudiexporter.model.state.SchemaLog;
import io.hudiexporter.model.timeline.InstantKey;
import io.hudiexporter.model.timeline.TimelineInstant;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * The lists of a state that grow with its timeline, cut into parts of some 32 instants. An instant's own time decides
 * whether a part begins with it. So a new commit, or archival, changes only the parts that it touches.
 */
record StoredTimeline(List<TimelineInstant> instants, List<SchemaLog.Author> authors, List<SchemaLog.Change> changes) {
    /** A part's name is this and its first instant time, so the names sort as the parts do. The first part's has no time. */
    static final String PREFIX = "from ";

    private static final int BITS_OF_A_CUT = 5;

    /** Multiplying by it spreads the hash codes of evenly spaced times. */
    private static final int GOLDEN_RATIO = 0x9E3779B9;

    void addTo(Map<String, byte[]> parts, StoredSchemas schemas) throws IOException {
        String start = "";
        int instant = 0;
        int author = 0;
        int change = 0;
        while (start != null) {
            int instantsEnd = nextCut(instant, start);
            String end =
                    instantsEnd < instants.size() ? instants.get(instantsEnd).time() : null;
            int authorsEnd = author;
            while (authorsEnd < authors.size()
                    && isBefore(authors.get(authorsEnd).key(), end)) {
                authorsEnd++;
            }
            int changesEnd = change;
            while (changesEnd < changes.size()
                    && isBefore(changes.get(changesEnd).key(), end)) {
                changesEnd++;
            }
            StoredTimeline part = new StoredTimeline(
                    instants.subList(instant, instantsEnd),
                    authors.subList(author, authorsEnd),
                    changes.subList(change, changesEnd));
            parts.put(PREFIX.concat(start), part.encode(schemas));
            start = end;
            instant = instantsEnd;
            author = authorsEnd;
            change = changesEnd;
        }
    }

    static StoredTimeline decode(SortedMap<String, byte[]> parts, Map<String, TableSchema> schemas, SharedValues shared)
            throws IOException {
        StoredTimeline whole = new StoredTimeline(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (Map.Entry<String, byte[]> part : parts.entrySet()) {
            if (part.getKey().startsWith(PREFIX)) {
                whole.append(new RowReader(part.getValue(), shared), schemas);
            }
        }
        return whole;
    }

    private int nextCut(int from, String partStart) {
        for (int i = from + 1; i < instants.size(); i++) {
            String time = instants.get(i).time();
            if ((time.hashCode() * GOLDEN_RATIO) >>> (Integer.SIZE - BITS_OF_A_CUT) == 0
                    && time.compareTo(partStart) > 0) {
                return i;
            }
        }
        return instants.size();
    }

    private static boolean isBefore(InstantKey key, @Nullable String end) {
        return end == null || key.time().compareTo(end) < 0;
    }

    private byte[] encode(StoredSchemas schemas) throws IOException {
        RowWriter out = new RowWriter();
        out.number(instants.size());
        for (TimelineInstant instant : instants) {
            StoredInstant.writeWithSummarizedFile(out, instant, schemas);
        }
        out.number(authors.size());
        for (SchemaLog.Author author : authors) {
            writeKey(out, author.key());
            out.text(schemas.nameOf(author.schema()));
        }
        out.number(changes.size());
        for (SchemaLog.Change change : changes) {
            writeKey(out, change.key());
            out.moment(change.at());
            StoredSchemaChange.write(out, change.change());
            out.constant(NOVELTY, change.novelty());
        }
        return out.finish();
    }

    private void append(RowReader in, Map<String, TableSchema> schemas) throws IOException {
        for (int left = in.smallNumber(); left > 0; left--) {
            instants.add(StoredInstant.read(in, schemas));
        }
        for (int left = in.smallNumber(); left > 0; left--) {
            authors.add(new SchemaLog.Author(readKey(in), StoredSchemas.named(in.text(), schemas)));
        }
        for (int left = in.smallNumber(); left > 0; left--) {
            changes.add(new SchemaLog.Change(
                    readKey(in), in.optionalMoment(), StoredSchemaChange.read(in), in.constant(NOVELTY)));
        }
    }

    private static void writeKey(RowWriter out, InstantKey key) throws IOException {
        out.text(key.time());
        out.constant(ACTION, key.completesAs());
    }

    private static InstantKey readKey(RowReader in) throws IOException {
        return new InstantKey(in.text(), in.constant(ACTION));
    }
}
