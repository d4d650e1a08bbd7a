package io.hudiexporter.model.finding;

import io.hudiexporter.model.Labelled;

/** How urgent a finding is, in rising order. */
public enum Severity implements Labelled {
    INFO,
    WARNING,
    CRITICAL
}
