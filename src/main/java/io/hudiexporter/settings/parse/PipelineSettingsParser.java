package io.hudiexporter.settings.parse;

import io.hudiexporter.model.Text;
import io.hudiexporter.settings.DeadlineSchedule;
import io.hudiexporter.settings.PipelineSettings;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;

/**
 * Parses the {@code inputs}, {@code checkpoint} and {@code deadline} of an override.
 *
 * @param clusters the names under {@code kafka}
 */
record PipelineSettingsParser(PathParser paths, Set<String> clusters) {
    private static final int CRON_FIELDS = 5;
    private static final String NAME = "[A-Za-z0-9._*-]+";

    PipelineSettings parse(YamlValue override) {
        String match = override.get("match").text();
        YamlValue inputs = override.get("inputs");
        YamlValue deadline = override.get("deadline");
        return new PipelineSettings(
                inputs.isAbsent() ? null : inputs(inputs, match),
                override.get("checkpoint")
                        .optional(typed -> paths.parse(fillable(typed, match)))
                        .orElse(null),
                deadline.isAbsent() ? null : deadline(deadline));
    }

    private List<PipelineSettings.Input> inputs(YamlValue inputs, String match) {
        List<PipelineSettings.Input> parsed = inputs.items().stream()
                .map(input -> input(input, match))
                .distinct()
                .toList();
        if (parsed.stream()
                        .filter(input -> input instanceof PipelineSettings.KafkaInput kafka && kafka.topic() == null)
                        .count()
                > 1) {
            throw inputs.error(
                    "a writer's position does not name its cluster, so give each cluster's topic, as in {kafka: main, topic: orders}");
        }
        return parsed;
    }

    private PipelineSettings.Input input(YamlValue input, String match) {
        if (input.isScalar()) {
            throw input.error("say what kind of input it is, as in {table: lake.bronze.orders} or {kafka: main}");
        }
        input.allowOnlyKeys(List.of("table", "kafka", "topic"));
        if (input.get("table").isAbsent() == input.get("kafka").isAbsent()) {
            throw input.error("an input has either table or kafka; for several, write [{table: a}, {kafka: main}]");
        }
        if (input.get("kafka").isAbsent()) {
            input.allowOnlyKeys(List.of("table"));
            return new PipelineSettings.TableInput(
                    input.get("table").as(typed -> tableId(fillable(typed.strip(), match))));
        }
        return new PipelineSettings.KafkaInput(
                input.get("kafka").as(this::cluster),
                input.get("topic")
                        .optional(typed -> topic(fillable(typed.strip(), match)))
                        .orElse(null));
    }

    private static String tableId(String typed) {
        if (!typed.matches(NAME)) {
            throw new SettingsException(
                    "this is not a table's id; write it as the label table has it, such as lake.bronze.orders");
        }
        return typed;
    }

    private static String topic(String typed) {
        if (!typed.matches(NAME)) {
            throw new SettingsException(
                    "this is not the name of one topic; give each topic an input of its own, or leave topic out to get all that the writer reads");
        }
        return typed;
    }

    private String cluster(String typed) {
        if (!clusters.contains(typed.strip())) {
            throw new SettingsException("no cluster \"" + typed + "\" is listed under kafka; "
                    + (clusters.isEmpty()
                            ? "add kafka: {" + typed + ": {bootstrap.servers: \"HOST:9092\"}}"
                            : TypoSuggestions.suggest(typed, List.copyOf(clusters))));
        }
        return typed.strip();
    }

    private static String fillable(String typed, String match) {
        if (PipelineSettings.placeholdersIn(typed) > PipelineSettings.placeholdersIn(match)) {
            throw new SettingsException(
                    "each * stands for what a * in match has matched, and \"" + match + "\" has too few");
        }
        return typed;
    }

    private static DeadlineSchedule deadline(YamlValue deadline) {
        if (deadline.isScalar()) {
            throw deadline.error(
                    "write it as in {cron: \"0 7 * * MON-FRI\", timezone: Europe/Berlin}; to exempt a table, mute deadline_missed");
        }
        deadline.allowOnlyKeys(List.of("cron", "timezone"));
        ZoneId zone = deadline.get("timezone").optional(TimeParser::zone).orElse(ZoneOffset.UTC);
        return deadline.get("cron").as(typed -> schedule(typed.strip().replaceAll("\\s+", " "), zone));
    }

    private static DeadlineSchedule schedule(String cron, ZoneId zone) {
        String advice = "; write minute, hour, day, month and weekday, as in \"0 7 * * MON-FRI\"";
        if (cron.split(" ", -1).length != CRON_FIELDS) {
            throw new SettingsException("\"" + cron + "\" does not have " + CRON_FIELDS + " fields" + advice);
        }
        DeadlineSchedule schedule;
        try {
            schedule = new DeadlineSchedule(cron, zone);
        } catch (IllegalArgumentException e) {
            throw new SettingsException("\"" + cron + "\" is not a cron expression ("
                    + Text.oneLine(String.valueOf(e.getMessage())) + ")" + advice);
        }
        if (schedule.after(Instant.EPOCH).isEmpty()) {
            throw new SettingsException("\"" + cron + "\" names a day that never comes" + advice);
        }
        return schedule;
    }
}
