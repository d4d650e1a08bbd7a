package io.hudiexporter.model.timeline;

/** Sums over the write statistics of one commit, or of several. */
public record Totals(long inserts, long updates, long deletes, long bytes, long files, long errors) {
    public static final Totals ZERO = new Totals(0, 0, 0, 0, 0, 0);

    public Totals plus(Totals other) {
        return new Totals(
                inserts + other.inserts,
                updates + other.updates,
                deletes + other.deletes,
                bytes + other.bytes,
                files + other.files,
                errors + other.errors);
    }

    public long records() {
        return inserts + updates + deletes;
    }

    public boolean hasRecords() {
        return inserts > 0 || updates > 0 || deletes > 0;
    }
}
