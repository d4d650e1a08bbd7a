package io.hudiexporter.hudi.listing;

import io.hudiexporter.model.timeline.InstantKey;
import io.hudiexporter.model.timeline.InstantState;
import io.hudiexporter.model.timeline.Timeline;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the instants that lie only in the folder of the layout that a table's properties do not name. */
final class MisplacedInstants {
    private MisplacedInstants() {}

    /** Returns null if there are none. An instant that is in the right folder too does not count. */
    static Timeline.@Nullable Misplaced of(Collection<InstantFile> inPlace, Collection<InstantFile> elsewhere) {
        if (elsewhere.isEmpty()) {
            return null;
        }
        Map<InstantKey, InstantState> visible = InstantFiles.collapse(inPlace).stream()
                .collect(Collectors.toMap(InstantFiles::key, InstantFiles::state));
        List<InstantKey> hidden = InstantFiles.collapse(elsewhere).stream()
                .filter(instant -> !visible.containsKey(instant.key())
                        || visible.get(instant.key()).compareTo(instant.state()) < 0)
                .map(InstantFiles::key)
                .toList();
        return hidden.isEmpty()
                ? null
                : new Timeline.Misplaced(
                        hidden,
                        elsewhere.stream()
                                .map(InstantFile::modified)
                                .max(Comparator.naturalOrder())
                                .orElseThrow());
    }
}
