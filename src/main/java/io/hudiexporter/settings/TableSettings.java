package io.hudiexporter.settings;

import io.hudiexporter.model.finding.FindingKind;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Settings that can differ from table to table. They come in layers: the top of the file, a source, then overrides.
 *
 * @param muted null where this layer says nothing
 * @param shownValues the keys whose values are not masked; null where this layer says nothing
 */
public record TableSettings(
        Map<String, String> labels,
        @Nullable ZoneId timezone,
        @Nullable Duration freshness,
        Thresholds thresholds,
        @Nullable Set<FindingKind> muted,
        WriterOptions writerOptions,
        @Nullable List<Glob> shownValues,
        PipelineSettings pipeline) {
    public static final TableSettings NONE = new TableSettings(Map.of(), null, null, Thresholds.NONE, null);

    public TableSettings {
        labels = Collections.unmodifiableMap(new TreeMap<>(labels));
    }

    public TableSettings(
            Map<String, String> labels,
            @Nullable ZoneId timezone,
            @Nullable Duration freshness,
            Thresholds thresholds,
            @Nullable Set<FindingKind> muted) {
        this(labels, timezone, freshness, thresholds, muted, WriterOptions.NONE, null, PipelineSettings.NONE);
    }

    public TableSettings overlaidWith(TableSettings later) {
        Map<String, String> mergedLabels = new HashMap<>(labels);
        mergedLabels.putAll(later.labels);
        return new TableSettings(
                mergedLabels,
                later.timezone != null ? later.timezone : timezone,
                later.freshness != null ? later.freshness : freshness,
                thresholds.overlaidWith(later.thresholds),
                later.muted != null ? later.muted : muted,
                writerOptions.overlaidWith(later.writerOptions),
                later.shownValues != null ? later.shownValues : shownValues,
                pipeline.overlaidWith(later.pipeline));
    }

    public TableSettings withPipeline(PipelineSettings newPipeline) {
        return new TableSettings(
                labels, timezone, freshness, thresholds, muted, writerOptions, shownValues, newPipeline);
    }

    /** Whether the settings say that data must keep coming, so that the table never counts as retired. */
    public boolean expectsData() {
        return freshness != null || pipeline.deadline() != null;
    }

    public boolean mutes(FindingKind kind) {
        return muted != null && muted.contains(kind);
    }
}
