package io.hudiexporter.poll;

/** Whether more polls follow, so that a finding can wait for a condition to last. */
public enum PollMode {
    WATCHING,
    SINGLE_LOOK
}
