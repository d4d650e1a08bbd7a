package io.hudiexporter.hudi.listing;

import io.hudiexporter.model.timeline.StoredFile;
import java.time.Instant;

/** A listed file whose name is that of an instant. */
public record InstantFile(InstantFileName name, StoredFile stored) {
    public Instant modified() {
        return stored.modified();
    }
}
