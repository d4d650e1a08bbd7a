package io.hudiexporter.diagnosis.rules;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.diagnosis.clock.Age;
import io.hudiexporter.model.Comparables;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.input.InputLag;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * A table's last good poll, and how far it is behind each input.
 *
 * @param hasOtherSources whether its writer also reads something that is not among the inputs
 */
public record TableInputs(PolledTable polled, List<InputLag> inputs, boolean hasOtherSources) {
    /** Whether every source of the writer is an input whose backlog is known. */
    public boolean areAllKnown() {
        return !hasOtherSources && !inputs.isEmpty() && inputs.stream().allMatch(input -> input.backlog() != null);
    }

    public boolean nothingWaits() {
        return areAllKnown() && longestWaiting().isEmpty();
    }

    public Optional<InputLag> longestWaiting() {
        return inputs.stream()
                .filter(input -> input.backlog() != null && !input.backlog().isEmpty())
                .min(Comparator.comparing(TableInputs::since));
    }

    /** Only for an input on which something waits. */
    public static Instant since(InputLag input) {
        return requireNonNull(requireNonNull(input.backlog()).since());
    }

    /** The input can have been polled later than this table. */
    public Age ageOf(InputLag input) {
        return polled.timeSince(Comparables.min(since(input), polled.lastPoll().polledAt()));
    }

    /** Returns text such as {@code 5 commits of lake.a have waited for 2h}. */
    public String describe(InputLag input) {
        Long count = input.waiting();
        boolean isTable = input.kind() == InputLag.Kind.TABLE;
        return (count == null ? "commits" : Text.count(count, isTable ? "commit" : "record"))
                + (isTable ? " of " : " of the topic ") + input.name()
                + (count != null && count == 1 ? " has" : " have") + " waited for "
                + (count == null || !isTable ? "at least " : "") + ageOf(input).text();
    }

    /** Returns the end of a sentence about an input, which is empty unless data was lost. */
    public static String describeLoss(InputLag input) {
        return !input.dataLost()
                ? ""
                : input.kind() == InputLag.Kind.TABLE
                        ? ", and that table's cleaner has passed the position"
                        : ", and retention has removed some of them";
    }
}
