package io.hudiexporter.model.event;

import io.hudiexporter.model.Labelled;

/** How an attempt to deliver an event to Grafana ended. */
public enum AnnotationResult implements Labelled {
    POSTED,
    /** Grafana had it already. */
    DUPLICATE,
    /** It is tried again. */
    FAILED,
    /** It is given up. */
    DROPPED
}
