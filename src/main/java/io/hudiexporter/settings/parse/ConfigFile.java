package io.hudiexporter.settings.parse;

import io.hudiexporter.model.Labelled;
import io.hudiexporter.model.Location;
import io.hudiexporter.settings.Glob;
import io.hudiexporter.settings.KafkaSettings;
import io.hudiexporter.settings.KerberosSettings;
import io.hudiexporter.settings.PollSettings;
import io.hudiexporter.settings.SeriesSet;
import io.hudiexporter.settings.Settings;
import io.hudiexporter.settings.Source;
import io.hudiexporter.settings.StoreSettings;
import io.hudiexporter.settings.TableOverride;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the settings file. */
public final class ConfigFile {
    /** The keys at the top of the file. The chart's schema lists them too. */
    public static final List<String> KEYS = List.of(
            "poll",
            "hadoop",
            "kerberos",
            "sources",
            "thresholds",
            "overrides",
            "grafana",
            "show_values",
            "metrics",
            "kafka",
            "webhooks");

    private static final Pattern ENV_REFERENCE = Pattern.compile("\\$\\{env:([^}]*)}");
    private static final int MAX_CONCURRENCY = 1024;

    private final PathParser paths;
    private final Map<String, String> environment;

    private ConfigFile(PathParser paths, Map<String, String> environment) {
        this.paths = paths;
        this.environment = environment;
    }

    /** Relative paths in the file start from its own folder, as in Prometheus. */
    public static Settings read(
            String typedPath, PollSettings pollDefaults, PathParser paths, Map<String, String> environment) {
        Path file = paths.file(typedPath);

        return new ConfigFile(paths.relativeTo(file), environment)
                .settings(YamlFile.read(file, typedPath, "--config.file"), pollDefaults);
    }

    private Settings settings(YamlValue root, PollSettings pollDefaults) {
        root.allowOnlyKeys(KEYS);
        List<Source> sources =
                root.get("sources").items().stream().map(this::source).toList();
        try {
            SourceNames.requireDistinct(sources);
        } catch (SettingsException e) {
            throw e.at(root.get("sources").position());
        }

        Map<String, KafkaSettings> kafka = kafka(root.get("kafka"));
        PipelineSettingsParser pipelines = new PipelineSettingsParser(paths, kafka.keySet());
        return new Settings(
                poll(root.get("poll"), pollDefaults),
                clientKeys(root.get("hadoop")),
                kerberos(root.get("kerberos")),
                sources,
                TableSettingsParser.parse(root),
                root.get("overrides").items().stream()
                        .map(override -> override(override, pipelines))
                        .toList(),
                GrafanaSettingsParser.parse(root.get("grafana"), this::expand, paths),
                series(root.get("metrics")),
                kafka,
                new WebhookSettingsParser(this::expand, paths).parse(root.get("webhooks")));
    }

    private static SeriesSet series(YamlValue metrics) {
        return metrics.allowOnlyKeys(List.of("series"))
                .get("series")
                .optional(typed -> Labelled.find(SeriesSet.class, typed.strip().toLowerCase(Locale.ROOT))
                        .orElseThrow(() -> new SettingsException("\"" + typed + "\" is unknown; use one of "
                                + String.join(", ", Labelled.labels(SeriesSet.class)))))
                .orElse(SeriesSet.ALL);
    }

    private PollSettings poll(YamlValue poll, PollSettings defaults) {
        poll.allowOnlyKeys(List.of("interval", "idle_interval", "discovery_interval", "timeout", "concurrency"));
        Duration interval = poll.get("interval").optional(TimeParser::interval).orElse(defaults.interval());

        long concurrency = poll.get("concurrency")
                .optional(TableSettingsParser::positiveNumber)
                .orElse((long) defaults.concurrency());
        if (concurrency > MAX_CONCURRENCY) {
            throw poll.get("concurrency").error("too many; the most is " + MAX_CONCURRENCY);
        }
        return new PollSettings(
                interval,
                poll.get("idle_interval").optional(TimeParser::interval).orElse(null),
                poll.get("discovery_interval").optional(TimeParser::interval).orElse(defaults.discoveryInterval()),
                poll.get("timeout").optional(TimeParser::interval).orElse(defaults.timeout()),
                (int) concurrency);
    }

    private Map<String, KafkaSettings> kafka(YamlValue kafka) {
        Map<String, KafkaSettings> clusters = new HashMap<>();
        kafka.entries().forEach((name, cluster) -> {
            if (cluster.isScalar()) {
                throw cluster.error(
                        "name the cluster and give its keys, as in kafka: {main: {bootstrap.servers: \"HOST:9092\"}}");
            }
            Map<String, String> keys = clientKeys(cluster);
            if (keys.getOrDefault("bootstrap.servers", "").isBlank()) {
                throw cluster.error("bootstrap.servers is required");
            }
            clusters.put(name, new KafkaSettings(keys));
        });
        return clusters;
    }

    /** The keys of Hadoop's or Kafka's client, which are passed on as they are. */
    private Map<String, String> clientKeys(YamlValue client) {
        Map<String, String> keys = new HashMap<>();
        client.entries().forEach((key, value) -> {
            // Such a key includes its value, which may be a secret, so the error does not quote it.
            if (key.contains(":") && value.isAbsent()) {
                throw client.error("a key has no space after its colon; write \"key: value\"");
            }
            keys.put(key, value.as(this::expand));
        });
        return keys;
    }

    private @Nullable KerberosSettings kerberos(YamlValue kerberos) {
        kerberos.allowOnlyKeys(List.of("principal", "keytab"));
        return kerberos.isAbsent()
                ? null
                : new KerberosSettings(
                        kerberos.get("principal").as(this::expand),
                        kerberos.get("keytab")
                                .as(typed -> paths.file(expand(typed)))
                                .toString());
    }

    private String expand(String text) {
        return ENV_REFERENCE.matcher(text).replaceAll(reference -> {
            String value = environment.get(reference.group(1));
            if (value == null) {
                throw new SettingsException("the environment variable " + reference.group(1)
                        + " is not set; set it, or remove the reference");
            }
            return Matcher.quoteReplacement(value);
        });
    }

    private Source source(YamlValue source) {
        if (source.isScalar()) {
            Location root = source.as(paths::parse);
            return Source.of(SourceNames.defaultFor(root), root);
        }
        source.allowOnlyKeys(List.of(
                "path",
                "name",
                "exclude",
                "max_depth",
                "hadoop",
                "max_requests_per_minute",
                "notifications",
                "timezone",
                "labels",
                "writer_options",
                "show_values"));
        Location root = source.get("path").as(paths::parse);
        StoreSettings store = new StoreSettings(
                clientKeys(source.get("hadoop")),
                source.get("max_requests_per_minute")
                        .optional(TableSettingsParser::positiveNumber)
                        .orElse(null),
                queueUrl(source.get("notifications"), root));
        return new Source(
                source.get("name").optional(SourceNames::validate).orElse(SourceNames.defaultFor(root)),
                root,
                List.of(root),
                source.get("exclude").items().stream()
                        .map(pattern -> new Glob(pattern.text().replaceAll("^\\.?/|/$", "")))
                        .toList(),
                source.get("max_depth")
                        .optional(TableSettingsParser::positiveNumber)
                        .map(Long::intValue)
                        .orElse(Source.DEFAULT_DEPTH),
                store,
                TableSettingsParser.parse(source));
    }

    private @Nullable String queueUrl(YamlValue notifications, Location root) {
        if (notifications.isAbsent()) {
            return null;
        }
        if (!root.text().startsWith("s3a://")) {
            throw notifications.error("only a source on S3 can have notifications");
        }
        return notifications.allowOnlyKeys(List.of("sqs")).get("sqs").as(typed -> {
            String url = expand(typed).strip();
            if (HttpAddress.parse(url.replace("{shard}", "0"))
                    .filter(address -> address.getPath().length() > 1)
                    .isEmpty()) {
                throw new SettingsException(
                        "not a queue's URL; write it as in https://sqs.eu-west-1.amazonaws.com/123456789012/lake");
            }
            return url;
        });
    }

    private static TableOverride override(YamlValue override, PipelineSettingsParser pipelines) {
        override.allowOnlyKeys(List.of(
                "match",
                "labels",
                "timezone",
                "freshness",
                "thresholds",
                "mute",
                "writer_options",
                "show_values",
                "inputs",
                "checkpoint",
                "deadline"));
        return new TableOverride(
                new Glob(override.get("match").text()),
                TableSettingsParser.parse(override).withPipeline(pipelines.parse(override)));
    }
}
