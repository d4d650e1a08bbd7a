package io.hudiexporter.settings;

import io.hudiexporter.model.Labelled;

/** Which series of each table are exported. */
public enum SeriesSet implements Labelled {
    ALL,

    /** Only those that the alerts and the fleet dashboard need. */
    MINIMAL
}
