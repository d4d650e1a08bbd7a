package io.hudiexporter.settings;

import java.time.Duration;

/** When a finding reaches a severity. */
public sealed interface Threshold {
    /** The severity is never reached. */
    record Off() implements Threshold {}

    /** The severity is reached once the condition has lasted this long. */
    record After(Duration duration) implements Threshold {}

    /** The severity is reached at this count. */
    record AtCount(long count) implements Threshold {}
}
