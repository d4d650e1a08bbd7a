package io.hudiexporter.demo;

import java.time.Duration;

/**
 * Spreads a recording over time. In the recording, each write took a few seconds and the next began at once.
 *
 * @param slowdown how many times longer everything takes
 * @param pauseBeforeWrite the time that is added before each write
 * @param repeatedWrites how many of the last writes, with the services after them, are repeated without end
 */
public record ReplayTiming(int slowdown, Duration pauseBeforeWrite, int repeatedWrites) {}
