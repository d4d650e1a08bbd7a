package io.hudiexporter.model.timeline;

import io.hudiexporter.model.Labelled;
import java.time.ZoneOffset;

/** The offset in which a table's newest instant times are written, and how that is known. */
public record TimelineZone(ZoneOffset offset, Method method) {
    /** The methods are in order of precedence, except that inference from the properties' header comes after {@code PROPERTY}. */
    public enum Method implements Labelled {
        CONFIGURED,
        INFERRED,
        PROPERTY,
        ASSUMED
    }
}
