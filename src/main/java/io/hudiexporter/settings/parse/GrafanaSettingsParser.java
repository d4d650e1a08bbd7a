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

/** Parses the settings for Grafana. */
public final class GrafanaSettingsParser {
    private GrafanaSettingsParser() {}

    static GrafanaSettings parse(YamlValue grafana, Function<String, String> expand, PathParser paths) {
        grafana.allowOnlyKeys(List.of("url", "token_file", "backfill", "kinds", "max_requests_per_minute"));
        GrafanaSettings defaults = GrafanaSettings.OFF;
        YamlValue kinds = grafana.get("kinds");
        return new GrafanaSettings(
                grafana.get("url").optional(typed -> url(expand.apply(typed))).orElse(null),
                grafana.get("token_file")
                        .optional(typed -> paths.file(expand.apply(typed)).toString())
                        .orElse(null),
                grafana.get("backfill").optional(TimeParser::duration).orElse(defaults.backfill()),
                kinds.isAbsent() ? defaults.kinds() : kinds(kinds),
                grafana.get("max_requests_per_minute")
                        .optional(TableSettingsParser::positiveNumber)
                        .orElse(defaults.maxRequestsPerMinute()));
    }

    /** Removes a trailing slash, and the path of the annotations API. */
    public static String url(String typed) {
        URI url = HttpAddress.parse(typed)
                .filter(address -> address.getHost() != null)
                .orElseThrow(
                        () -> new SettingsException(
                                "not a usable address; write it as in https://grafana.example.com, with no password or query, and no underscore in the host"));
        return url.toASCIIString().replaceFirst("(/api/annotations)?/*$", "");
    }

    static Set<EventKind> kinds(YamlValue kinds) {
        return kinds.items().stream()
                .flatMap(item -> item.as(GrafanaSettingsParser::kindsNamed).stream())
                .collect(Collectors.toSet());
    }

    private static Set<EventKind> kindsNamed(String name) {
        if (name.equals("all")) {
            return EnumSet.allOf(EventKind.class);
        }
        return Set.of(Labelled.find(EventKind.class, name)
                .orElseThrow(() -> new SettingsException("unknown kind of event \"" + name + "\"; "
                        + TypoSuggestions.suggest(name, Labelled.labels(EventKind.class)))));
    }
}
