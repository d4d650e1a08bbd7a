package io.hudiexporter.cli;

import io.hudiexporter.model.Labelled;
import io.hudiexporter.settings.parse.SettingsException;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Parses the text of flags, so that a bad value gets the same message as it would in the settings file. */
final class Flags {
    private Flags() {}

    static <T> Optional<T> parse(String flag, @Nullable String typed, Function<String, T> parser) {
        try {
            return Optional.ofNullable(typed).map(parser);
        } catch (SettingsException e) {
            throw e.at(flag);
        }
    }

    static <E extends Enum<E> & Labelled> Function<String, E> oneOf(Class<E> type) {
        return typed -> Labelled.find(type, typed.toLowerCase(Locale.ROOT))
                .orElseThrow(() -> new SettingsException(
                        "\"" + typed + "\" is unknown; use one of " + String.join(", ", Labelled.labels(type))));
    }
}
