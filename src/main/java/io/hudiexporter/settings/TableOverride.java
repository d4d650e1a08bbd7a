package io.hudiexporter.settings;

/** Settings for the tables whose ids match a pattern. */
public record TableOverride(Glob match, TableSettings settings) {
    TableSettings settingsFor(String tableId) {
        return settings.pipeline().equals(PipelineSettings.NONE)
                ? settings
                : settings.withPipeline(settings.pipeline().forTable(match, tableId));
    }
}
