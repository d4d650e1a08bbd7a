package io.hudiexporter.settings.parse;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * A value in a settings file, with its position for error messages. Scalars stay strings, so {@code off} is not a boolean
 * and {@code 010} is not octal.
 *
 * @param path the keys that lead here, joined by dots
 * @param line the line of the value's key
 */
record YamlValue(
        String file, String path, int line, @Nullable Node node) {
    /** A key with nothing after it counts as left out. */
    boolean isAbsent() {
        return node == null || node.getTag().equals(Tag.NULL);
    }

    boolean isScalar() {
        return node instanceof ScalarNode;
    }

    /** Refuses any other key, and returns this value. */
    YamlValue allowOnlyKeys(List<String> keys) {
        entries().forEach((key, value) -> {
            if (!keys.contains(key)) {
                throw new YamlValue(file, path, value.line, null)
                        .error("unknown key \"" + key + "\"; " + TypoSuggestions.suggest(key, keys));
            }
        });
        return this;
    }

    YamlValue get(String key) {
        return entries().getOrDefault(key, new YamlValue(file, pathTo(key), line, null));
    }

    Map<String, YamlValue> entries() {
        Map<String, YamlValue> entries = new LinkedHashMap<>();
        if (isAbsent()) {
            return entries;
        }
        if (!(node instanceof MappingNode mapping)) {
            throw error("expected keys and values, written as \"key: value\" with a space after the colon");
        }
        for (NodeTuple tuple : mapping.getValue()) {
            int keyLine = lineOf(tuple.getKeyNode());
            String key = new YamlValue(file, path, keyLine, tuple.getKeyNode()).text();
            YamlValue value = new YamlValue(file, pathTo(key), keyLine, tuple.getValueNode());
            YamlValue first = entries.put(key, value);
            if (first != null) {
                throw value.error("already given on line " + first.line + "; keep one of the two");
            }
        }
        return entries;
    }

    /** A single item need not be in a list. */
    List<YamlValue> items() {
        if (node instanceof SequenceNode sequence) {
            return sequence.getValue().stream()
                    .map(item -> new YamlValue(file, path, lineOf(item), item))
                    .toList();
        }
        return isAbsent() ? List.of() : List.of(this);
    }

    String text() {
        if (node instanceof ScalarNode scalar) {
            return scalar.getValue();
        }
        throw error(node == null ? "this key is required" : "expected a single value, not a list or keys");
    }

    <T> T as(Function<String, T> parser) {
        String text = text();
        try {
            return parser.apply(text);
        } catch (SettingsException e) {
            throw e.at(position());
        }
    }

    <T> Optional<T> optional(Function<String, T> parser) {
        return isAbsent() ? Optional.empty() : Optional.of(as(parser));
    }

    SettingsException error(String problem) {
        return new SettingsException(problem).at(position());
    }

    String position() {
        return file + ", line " + line + (path.isEmpty() ? "" : ", " + path);
    }

    private String pathTo(String key) {
        return path.isEmpty() ? key : path + "." + key;
    }

    private static int lineOf(Node node) {
        return node.getStartMark().getLine() + 1;
    }
}
