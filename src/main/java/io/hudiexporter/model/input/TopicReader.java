package io.hudiexporter.model.input;

import java.time.Instant;

/** A table whose writer reads a topic, its position, and when it stored that. */
public record TopicReader(String table, Position.InTopic position, Instant at) {}
