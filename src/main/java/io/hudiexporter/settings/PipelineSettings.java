package io.hudiexporter.settings;

import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.model.Location;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a table reads, and when it is due. Each part is null where this layer of the settings says nothing. */
public record PipelineSettings(
        @Nullable List<Input> declared,
        @Nullable Location checkpoint,
        @Nullable DeadlineSchedule deadline) {
    public static final PipelineSettings NONE = new PipelineSettings(null, null, null);

    /** In an id, a topic or a checkpoint's path, each stands for what a wildcard of the override's pattern matched. */
    private static final Pattern PLACEHOLDERS = Pattern.compile("\\*+");

    public sealed interface Input {}

    public record TableInput(String id) implements Input {}

    /** Without a topic, it covers every topic in the writer's position. */
    public record KafkaInput(String cluster, @Nullable String topic) implements Input {}

    public List<Input> inputs() {
        return requireNonNullElse(declared, List.of());
    }

    /** Whether the settings say {@code inputs: []}, so that none is inferred either. */
    public boolean rulesOutInputs() {
        return declared != null && declared.isEmpty();
    }

    public List<String> inputTables() {
        return inputs().stream()
                .flatMap(input -> input instanceof TableInput table ? Stream.of(table.id()) : Stream.empty())
                .toList();
    }

    public static long placeholdersIn(String text) {
        return PLACEHOLDERS.matcher(text).results().count();
    }

    PipelineSettings overlaidWith(PipelineSettings later) {
        return later.equals(NONE)
                ? this
                : new PipelineSettings(
                        later.declared != null ? later.declared : declared,
                        later.checkpoint != null ? later.checkpoint : checkpoint,
                        later.deadline != null ? later.deadline : deadline);
    }

    /** Fills in the placeholders. A pattern may match the very table that it names as the input of all the others. */
    PipelineSettings forTable(Glob match, String tableId) {
        List<String> parts = match.wildcardMatches(tableId);
        return new PipelineSettings(
                declared == null
                        ? null
                        : declared.stream()
                                .map(input -> filled(input, parts))
                                .filter(input -> !match.hasWildcard() || !input.equals(new TableInput(tableId)))
                                .distinct()
                                .toList(),
                checkpoint == null ? null : new Location(filled(checkpoint.text(), parts)),
                deadline);
    }

    private static Input filled(Input input, List<String> parts) {
        if (input instanceof KafkaInput kafka) {
            return kafka.topic() == null ? kafka : new KafkaInput(kafka.cluster(), filled(kafka.topic(), parts));
        }
        return new TableInput(filled(((TableInput) input).id(), parts));
    }

    private static String filled(String text, List<String> parts) {
        Iterator<String> next = parts.iterator();
        return PLACEHOLDERS
                .matcher(text)
                .replaceAll(star -> next.hasNext() ? Matcher.quoteReplacement(next.next()) : star.group());
    }
}
