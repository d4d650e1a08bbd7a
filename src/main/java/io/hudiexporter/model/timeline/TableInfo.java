package io.hudiexporter.model.timeline;

import org.jspecify.annotations.Nullable;

/** What {@code hoodie.properties} says of a table. Without that file only the type can be told, from the instants. */
public record TableInfo(
        @Nullable String name,
        @Nullable String database,
        TableType type,
        @Nullable Integer version) {}
