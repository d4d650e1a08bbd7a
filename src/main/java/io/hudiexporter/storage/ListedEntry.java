package io.hudiexporter.storage;

/** An entry whose attributes came with the listing. */
public record ListedEntry(String name, Attributes attributes) implements Entry {}
