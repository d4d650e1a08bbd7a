package io.hudiexporter.settings.parse;

import io.hudiexporter.metrics.Metric;
import io.hudiexporter.model.Labelled;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.model.state.HourlyVolume;
import io.hudiexporter.settings.Glob;
import io.hudiexporter.settings.PipelineSettings;
import io.hudiexporter.settings.TableSettings;
import io.hudiexporter.settings.Threshold;
import io.hudiexporter.settings.Thresholds;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Parses the keys that apply to tables, at the top of the file, in a source or in an override. */
final class TableSettingsParser {
    private static final Pattern LABEL_NAME = Pattern.compile("[a-zA-Z_][a-zA-Z0-9_]*");

    /** These labels belong to Prometheus or to the exporter's own metrics. */
    private static final Set<String> RESERVED_LABELS = Stream.concat(
                    Stream.of("job", "instance", "le", "quantile", "alertname", "table", "source"),
                    Arrays.stream(Metric.values())
                            .filter(Metric::reservesItsLabels)
                            .flatMap(metric -> metric.labels().stream()))
            .collect(Collectors.toUnmodifiableSet());

    private static final Pattern KEY_PATTERN = Pattern.compile("[^\\s,;=]+");

    private static final String ALL_FINDINGS = "all";

    private TableSettingsParser() {}

    /** The caller has refused the keys that do not belong in this place. */
    static TableSettings parse(YamlValue parent) {
        YamlValue mute = parent.get("mute");
        YamlValue shown = parent.get("show_values");
        return new TableSettings(
                labels(parent.get("labels")),
                parent.get("timezone").optional(TimeParser::zone).orElse(null),
                parent.get("freshness").optional(TimeParser::interval).orElse(null),
                thresholds(parent.get("thresholds")),
                mute.isAbsent() ? null : muted(mute),
                WriterOptionsParser.parse(parent.get("writer_options")),
                shown.isAbsent() ? null : shownKeys(shown),
                PipelineSettings.NONE);
    }

    static long positiveNumber(String text) {
        if (!text.matches("0*[1-9]\\d{0,8}")) {
            throw new SettingsException("\"" + text + "\" is not a count; write a whole number from 1 up");
        }
        return Long.parseLong(text);
    }

    private static Map<String, String> labels(YamlValue labels) {
        Map<String, String> values = new HashMap<>();
        labels.entries().forEach((name, value) -> {
            if (!LABEL_NAME.matcher(name).matches()) {
                throw value.error("not a label name; use ASCII letters, digits and underscores, and no digit first");
            }
            if (name.startsWith("__") || RESERVED_LABELS.contains(name)) {
                throw value.error("this label is reserved; choose another name");
            }
            values.put(name, value.text());
        });
        return values;
    }

    private static Thresholds thresholds(YamlValue thresholds) {
        Map<FindingKind, Map<Severity, Threshold>> byFinding = new HashMap<>();
        thresholds.allowOnlyKeys(Labelled.labels(FindingKind.class)).entries().forEach((name, steps) -> {
            FindingKind kind = Labelled.find(FindingKind.class, name).orElseThrow();
            if (steps.isScalar() && !steps.isAbsent()) {
                throw steps.error("name the severity, as in {warning: " + steps.text() + "}");
            }
            steps.allowOnlyKeys(Labelled.labels(Severity.class));
            Map<Severity, Threshold> bySeverity = new HashMap<>();
            for (Severity severity : Severity.values()) {
                steps.get(severity.label())
                        .optional(text -> threshold(kind, text))
                        .ifPresent(threshold -> bySeverity.put(severity, threshold));
            }
            byFinding.put(kind, Map.copyOf(bySeverity));
        });
        return new Thresholds(byFinding);
    }

    /** Tools that rewrite YAML turn {@code off} into {@code false}. */
    private static Threshold threshold(FindingKind kind, String text) {
        if (text.equalsIgnoreCase("off") || text.equalsIgnoreCase("false")) {
            return new Threshold.Off();
        }
        if (kind == FindingKind.VOLUME_DROPPED) {
            return new Threshold.After(volumeWindow(text));
        }
        return kind.isCounted()
                ? new Threshold.AtCount(positiveNumber(text))
                : new Threshold.After(TimeParser.duration(text));
    }

    private static Duration volumeWindow(String text) {
        Duration window = TimeParser.duration(text);
        if (window.compareTo(HourlyVolume.LONGEST_WINDOW) > 0) {
            throw new SettingsException(
                    "\"" + text + "\" is too long a time to compare with earlier weeks; the most is "
                            + Text.duration(HourlyVolume.LONGEST_WINDOW));
        }
        return window;
    }

    /** A list that lacks its brackets would otherwise be one key that matches nothing. */
    private static List<Glob> shownKeys(YamlValue shown) {
        List<Glob> keys = new ArrayList<>();
        for (YamlValue item : shown.items()) {
            String key = item.text().strip();
            if (!KEY_PATTERN.matcher(key).matches()) {
                throw item.error("not a key; write a list of keys without values, such as [owner, \"team.*\"]");
            }
            keys.add(new Glob(key));
        }
        return List.copyOf(keys);
    }

    private static Set<FindingKind> muted(YamlValue mute) {
        Set<FindingKind> muted = EnumSet.noneOf(FindingKind.class);
        for (YamlValue item : mute.items()) {
            String name = item.text();
            if (name.equals(ALL_FINDINGS)) {
                muted.addAll(EnumSet.allOf(FindingKind.class));
            } else {
                muted.add(Labelled.find(FindingKind.class, name)
                        .orElseThrow(() -> item.error("unknown finding \"" + name + "\"; "
                                + TypoSuggestions.suggest(name, Labelled.labels(FindingKind.class)))));
            }
        }
        return Collections.unmodifiableSet(muted);
    }
}
