package io.hudiexporter.model.timeline;

import io.hudiexporter.model.Labelled;

/** How far an instant has come, in rising order. */
public enum InstantState implements Labelled {
    REQUESTED,
    INFLIGHT,
    COMPLETED
}
