package io.hudiexporter.hudi.archive;

/** What one look at an archive may take from storage. The file that uses up the bytes is still read. */
public record ArchiveBudget(int files, long bytes) {
    /** For each table at its first sight, so it is about what its first poll costs anyway. */
    public static final ArchiveBudget FIRST_POLL = new ArchiveBudget(50, 16L << 20);

    public static final ArchiveBudget POLL = new ArchiveBudget(500, 128L << 20);
    public static final ArchiveBudget REQUEST = new ArchiveBudget(1_000, 256L << 20);
}
