package io.hudiexporter.model.timeline;

import io.hudiexporter.model.Location;
import java.time.Instant;

/** A file as a listing showed it. When any part differs, the content may differ too. */
public record StoredFile(Location folder, String name, long length, Instant modified) {
    public Location location() {
        return folder.child(name);
    }
}
