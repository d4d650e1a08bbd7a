package io.hudiexporter.hudi.archive;

/** How much one scan of an archive may read. The file that uses up the bytes is still read. */
public record ArchiveBudget(int files, long bytes) {
    /** About what a table's first poll costs anyway. */
    public static final ArchiveBudget FIRST_POLL = new ArchiveBudget(50, 16L << 20);

    public static final ArchiveBudget POLL = new ArchiveBudget(500, 128L << 20);
    public static final ArchiveBudget REQUEST = new ArchiveBudget(1_000, 256L << 20);
}
