package io.hudiexporter.model.timeline;

import io.hudiexporter.model.Labelled;
import java.time.ZoneOffset;

/** The offset in which a table's newest instant times are written, and how that is known. */
public record TimelineZone(ZoneOffset offset, Method method) {
    /** In order of precedence, except that the header of the properties, also inferred, follows their key. */
    public enum Method implements Labelled {
        CONFIGURED,
        INFERRED,
        PROPERTY,
        ASSUMED
    }
}
