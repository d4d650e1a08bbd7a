package io.hudiexporter.settings.parse;

import io.hudiexporter.model.Location;
import io.hudiexporter.settings.Source;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The rules for naming sources. */
final class SourceNames {
    private SourceNames() {}

    static String defaultFor(Location root) {
        return root.name().isEmpty() ? "root" : root.name();
    }

    static String validate(String name) {
        if (name.isBlank() || name.contains("/")) {
            throw new SettingsException(
                    "\"" + name + "\" cannot name a source; use a word without slashes, such as lake");
        }
        return name.strip();
    }

    static void requireDistinct(List<Source> sources) {
        Map<String, Source> byName = new HashMap<>();
        for (Source source : sources) {
            Source first = byName.putIfAbsent(source.name(), source);
            if (first != null) {
                throw new SettingsException("two sources are named \"" + source.name() + "\": " + first.root() + " and "
                        + source.root() + "; give one another name, with NAME=PATH or with name: in the settings");
            }
        }
    }
}
