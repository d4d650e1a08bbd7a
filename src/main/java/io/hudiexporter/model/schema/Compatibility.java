package io.hudiexporter.model.schema;

import io.hudiexporter.model.Labelled;

/** Whether data and queries from before a schema change still work after it. */
public enum Compatibility implements Labelled {
    COMPATIBLE,
    BREAKING
}
