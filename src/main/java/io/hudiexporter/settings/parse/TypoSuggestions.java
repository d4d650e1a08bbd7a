package io.hudiexporter.settings.parse;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Suggests the known word that is closest to a misspelled one. */
public final class TypoSuggestions {
    private TypoSuggestions() {}

    /** Either {@code did you mean "x"?} or, with nothing close, the whole list. */
    public static String suggest(String typed, Collection<String> known) {
        return closest(typed, known)
                .map(word -> "did you mean \"" + word + "\"?")
                .orElseGet(() -> "use one of " + String.join(", ", known));
    }

    public static Optional<String> closest(String typed, Collection<String> known) {
        return known.stream()
                .min(Comparator.comparing((String word) -> distance(typed, word))
                        .thenComparing(Comparator.naturalOrder()))
                .filter(word -> distance(typed, word) <= Math.max(2, word.length() / 3));
    }

    private static int distance(String typed, String word) {
        return LevenshteinDistance.getDefaultInstance()
                .apply(typed.toLowerCase(Locale.ROOT), word.toLowerCase(Locale.ROOT));
    }
}
