package io.hudiexporter.settings;

import java.time.Duration;

/** The point at which a finding takes on a severity. */
public sealed interface Threshold {
    /** Never. */
    record Off() implements Threshold {}

    /** Once the condition has lasted this long. */
    record After(Duration duration) implements Threshold {}

    /** Once this many have been seen. */
    record AtCount(long count) implements Threshold {}
}
