package io.hudiexporter.settings;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What to watch and how, from the file and the flags together.
 *
 * @param hadoop keys for Hadoop's file systems; the values can be secrets
 * @param defaults the lowest layer of every table's settings
 * @param kafka by the name of the cluster
 */
public record Settings(
        PollSettings poll,
        Map<String, String> hadoop,
        @Nullable KerberosSettings kerberos,
        List<Source> sources,
        TableSettings defaults,
        List<TableOverride> overrides,
        GrafanaSettings grafana,
        SeriesSet series,
        Map<String, KafkaSettings> kafka,
        List<WebhookSettings> webhooks) {
    public static final Settings DEFAULTS = new Settings(
            PollSettings.DEFAULTS,
            Map.of(),
            null,
            List.of(),
            TableSettings.NONE,
            List.of(),
            GrafanaSettings.OFF,
            SeriesSet.ALL,
            Map.of(),
            List.of());

    public Settings {
        hadoop = Map.copyOf(hadoop);
        sources = List.copyOf(sources);
        overrides = List.copyOf(overrides);
        kafka = Map.copyOf(kafka);
        webhooks = List.copyOf(webhooks);
    }

    public TableSettings forTable(Source source, String tableId) {
        TableSettings settings = defaults.overlaidWith(source.settings());
        for (TableOverride override : overrides) {
            if (override.match().matches(tableId)) {
                settings = settings.overlaidWith(override.settingsFor(tableId));
            }
        }
        return settings;
    }

    public Map<String, String> hadoopFor(Source source) {
        Map<String, String> keys = new HashMap<>(hadoop);
        keys.putAll(source.store().hadoop());
        return keys;
    }

    /** How far back the archive of a newly found table gives events; null if no sink wants old events. */
    public @Nullable Duration eventBackfill() {
        return grafana.isOn() ? grafana.backfill() : null;
    }

    /** Returns the longest time that these settings allow between two reads of a table that is up. */
    public Duration longestPollGap() {
        boolean anyIsNotified =
                sources.stream().anyMatch(source -> source.store().queueUrl() != null);
        return (anyIsNotified ? poll.safetyInterval() : poll.idleInterval()).plus(poll.timeout());
    }

    public Settings withSources(List<Source> newSources) {
        return new Settings(poll, hadoop, kerberos, newSources, defaults, overrides, grafana, series, kafka, webhooks);
    }

    public Settings withPoll(PollSettings newPoll) {
        return new Settings(newPoll, hadoop, kerberos, sources, defaults, overrides, grafana, series, kafka, webhooks);
    }

    public Settings withDefaults(TableSettings newDefaults) {
        return new Settings(poll, hadoop, kerberos, sources, newDefaults, overrides, grafana, series, kafka, webhooks);
    }

    public Settings withOverrides(List<TableOverride> newOverrides, Map<String, KafkaSettings> newKafka) {
        return new Settings(
                poll, hadoop, kerberos, sources, defaults, newOverrides, grafana, series, newKafka, webhooks);
    }

    public Settings withGrafana(GrafanaSettings newGrafana) {
        return new Settings(poll, hadoop, kerberos, sources, defaults, overrides, newGrafana, series, kafka, webhooks);
    }

    public Settings withSeries(SeriesSet newSeries) {
        return new Settings(poll, hadoop, kerberos, sources, defaults, overrides, grafana, newSeries, kafka, webhooks);
    }
}
