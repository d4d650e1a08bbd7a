package io.hudiexporter.hudi.listing;

import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantKey;
import io.hudiexporter.model.timeline.InstantState;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What the name of an instant file says.
 *
 * @param completionTime only in the completed files of layout 2
 * @param action as spelled in the name, so a finished compaction is a commit
 */
public record InstantFileName(String time, @Nullable String completionTime, Action action, InstantState state) {
    private static final Pattern NAME =
            Pattern.compile("(\\d+)(?:_(\\d+))?\\.(?:(inflight)|([a-z]+)(?:\\.(requested|inflight))?)");
    private static final Map<String, Action> ACTIONS =
            Arrays.stream(Action.values()).collect(Collectors.toUnmodifiableMap(Action::label, action -> action));

    /** Empty for anything else that lies in a timeline folder, such as checksums and temporary files. */
    public static Optional<InstantFileName> parse(String fileName) {
        Matcher name = NAME.matcher(fileName);
        if (!name.matches()) {
            return Optional.empty();
        }
        boolean bareInflight = name.group(3) != null;
        Action action = bareInflight ? Action.COMMIT : ACTIONS.get(name.group(4));
        InstantState state = stateOf(bareInflight ? "inflight" : name.group(5));
        if (action == null || (state == InstantState.COMPLETED && action != action.completesAs())) {
            return Optional.empty();
        }
        return Optional.of(new InstantFileName(
                name.group(1), state == InstantState.COMPLETED ? name.group(2) : null, action, state));
    }

    private static InstantState stateOf(@Nullable String suffix) {
        if (suffix == null) {
            return InstantState.COMPLETED;
        }
        return suffix.equals("requested") ? InstantState.REQUESTED : InstantState.INFLIGHT;
    }

    public InstantKey key() {
        return InstantKey.of(time, action);
    }
}
