package io.hudiexporter.settings.parse;

import io.hudiexporter.model.Labelled;
import io.hudiexporter.model.event.EventKind;
import io.hudiexporter.settings.GrafanaSettings;
import java.net.URI;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The settings for Grafana. */
public final class GrafanaValues {
    private GrafanaValues() {}

    static GrafanaSettings parse(YamlValue grafana, Function<String, String> expand, PathParser paths) {
        grafana.allowing(List.of("url", "token_file", "backfill", "kinds", "max_requests_per_minute"));
        GrafanaSettings defaults = GrafanaSettings.OFF;
        YamlValue kinds = grafana.get("kinds");
        return new GrafanaSettings(
                grafana.get("url").optional(typed -> url(expand.apply(typed))).orElse(null),
                grafana.get("token_file")
                        .optional(typed -> paths.file(expand.apply(typed)).toString())
                        .orElse(null),
                grafana.get("backfill").optional(TimeValues::duration).orElse(defaults.backfill()),
                kinds.isAbsent()
                        ? defaults.kinds()
                        : kinds.items().stream()
                                .flatMap(item -> item.as(GrafanaValues::kinds).stream())
                                .collect(Collectors.toSet()),
                grafana.get("max_requests_per_minute")
                        .optional(TableSettingsParser::positiveNumber)
                        .orElse(defaults.maxRequestsPerMinute()));
    }

    /** Without a trailing slash, or the API's own path. */
    public static String url(String typed) {
        URI url = HttpAddress.parse(typed)
                .filter(address -> address.getHost() != null)
                .orElseThrow(
                        () -> new SettingsException(
                                "not a usable address; write it as in https://grafana.example.com, with no password or query, and no underscore in the host"));
        return url.toASCIIString().replaceFirst("(/api/annotations)?/*$", "");
    }

    private static Set<EventKind> kinds(String name) {
        if (name.equals("all")) {
            return EnumSet.allOf(EventKind.class);
        }
        return Set.of(Labelled.find(EventKind.class, name)
                .orElseThrow(() -> new SettingsException("unknown kind of event \"" + name + "\"; "
                        + Spelling.suggest(name, Labelled.labels(EventKind.class)))));
    }
}
