package io.hudiexporter.model;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An enum whose constants appear in labels, JSON and settings under their lower-case names. */
public interface Labelled {
    String name();

    default String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    static <E extends Enum<E> & Labelled> Optional<E> find(Class<E> type, @Nullable String label) {
        return Arrays.stream(type.getEnumConstants())
                .filter(constant -> constant.label().equals(label))
                .findFirst();
    }

    static <E extends Enum<E> & Labelled> List<String> labels(Class<E> type) {
        return Arrays.stream(type.getEnumConstants()).map(Labelled::label).toList();
    }
}
