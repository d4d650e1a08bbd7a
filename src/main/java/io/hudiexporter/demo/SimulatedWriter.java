package io.hudiexporter.demo;

import java.io.IOException;
import java.time.Instant;

/** Writes the timeline of one demo table as time passes. */
interface SimulatedWriter {
    /** Writes every file that is due. */
    void advanceTo(Instant now) throws IOException;
}
