package io.hudiexporter.journal.stored;

import io.hudiexporter.model.PartitionNames;
import io.hudiexporter.model.timeline.Totals;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A commit's totals and partitions, which both its summary and its event have. */
final class StoredWritten {
    private static final int PRESENT = 1;
    private static final int COMPRESSED = 2;
    private static final int TRUNCATED = 4;

    private StoredWritten() {}

    static void writeTotals(RowWriter out, Totals totals) throws IOException {
        out.number(totals.inserts());
        out.number(totals.updates());
        out.number(totals.deletes());
        out.number(totals.bytes());
        out.number(totals.files());
        out.number(totals.errors());
    }

    static Totals readTotals(RowReader in) throws IOException {
        return new Totals(in.number(), in.number(), in.number(), in.number(), in.number(), in.number());
    }

    static void writePartitions(RowWriter out, @Nullable PartitionNames names) throws IOException {
        out.number(
                names == null
                        ? 0
                        : PRESENT | (names.isCompressed() ? COMPRESSED : 0) | (names.isTruncated() ? TRUNCATED : 0));
        if (names != null) {
            out.bytes(names.packed());
        }
    }

    static @Nullable PartitionNames readPartitions(RowReader in) throws IOException {
        int form = in.smallNumber();
        return form == 0 ? null : new PartitionNames(in.bytes(), (form & COMPRESSED) != 0, (form & TRUNCATED) != 0);
    }
}
