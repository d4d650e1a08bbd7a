package io.hudiexporter.hudi.listing;

import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantKey;
import io.hudiexporter.model.timeline.InstantState;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the name of an instant file says.
 *
 * @param completionTime only in the completed files of layout 2
 * @param action as spelled in the name, so a finished compaction is a commit
 */
public record InstantFileName(String time, @Nullable String completionTime, Action action, InstantState state) {
    /** What an instant's file name can end with, from its first dot on. */
    private static final Map<String, Ending> ENDINGS = endings();

    private record Ending(Action action, InstantState state) {}

    /** Empty for anything else that lies in a timeline folder, such as checksums and temporary files. */
    public static Optional<InstantFileName> parse(String fileName) {
        int timeEnd = endOfDigits(fileName, 0);
        boolean hasCompletion = fileName.startsWith("_", timeEnd);
        int end = hasCompletion ? endOfDigits(fileName, timeEnd + 1) : timeEnd;
        Ending ending = timeEnd == 0 || end == timeEnd + 1 ? null : ENDINGS.get(fileName.substring(end));
        if (ending == null) {
            return Optional.empty();
        }
        return Optional.of(new InstantFileName(
                fileName.substring(0, timeEnd),
                hasCompletion && ending.state() == InstantState.COMPLETED ? fileName.substring(timeEnd + 1, end) : null,
                ending.action(),
                ending.state()));
    }

    private static int endOfDigits(String text, int from) {
        int end = from;
        while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
            end++;
        }
        return end;
    }

    private static Map<String, Ending> endings() {
        Map<String, Ending> endings = new HashMap<>();
        endings.put(".inflight", new Ending(Action.COMMIT, InstantState.INFLIGHT));
        for (Action action : Action.values()) {
            endings.put("." + action.label() + ".requested", new Ending(action, InstantState.REQUESTED));
            endings.put("." + action.label() + ".inflight", new Ending(action, InstantState.INFLIGHT));
            if (action == action.completesAs()) {
                endings.put("." + action.label(), new Ending(action, InstantState.COMPLETED));
            }
        }
        return endings;
    }

    public InstantKey key() {
        return InstantKey.of(time, action);
    }
}
