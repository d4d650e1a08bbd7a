package io.hudiexporter.demo;

import io.hudiexporter.demo.Recording.InstantFile;
import java.io.IOException;
import java.time.Instant;
import java.util.List;

/** Writes the archive of a replayed table, in the format of its layout. */
interface ArchiveWriter {
    /** The oldest files are deleted, so that a replay can run without end. */
    int KEPT_FILES = 1_000;

    /** Writes one file for some completed instants. Each has its files in the order of their states. */
    void write(List<List<InstantFile>> instants, Instant now) throws IOException;
}
