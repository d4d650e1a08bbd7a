package io.hudiexporter.settings;

/** Settings for the tables whose ids match a pattern. */
public record TableOverride(Glob match, TableSettings settings) {}
