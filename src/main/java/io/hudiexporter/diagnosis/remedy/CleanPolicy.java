package io.hudiexporter.diagnosis.remedy;

import io.hudiexporter.model.Text;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantSummary;
import io.hudiexporter.settings.WriterOptions;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Hudi's policies for cleaning, each with the option that says how much it keeps. */
enum CleanPolicy {
    KEEP_LATEST_COMMITS("commits", "retain_commits", "commit"),
    KEEP_LATEST_BY_HOURS("hours", "hours_retained", "hour"),
    KEEP_LATEST_FILE_VERSIONS("fileversions", "file_versions_retained", "file version");

    private final String nameInKey;
    private final String procedureArgument;
    private final String unit;

    CleanPolicy(String nameInKey, String procedureArgument, String unit) {
        this.nameInKey = nameInKey;
        this.procedureArgument = procedureArgument;
        this.unit = unit;
    }

    /**
     * Takes the policy from the writers' options, or else from the last clean, or else from the only retention that is
     * set.
     */
    static Optional<CleanPolicy> of(CureContext context) {
        Optional<String> stated = context.writerOptions()
                .get("hoodie.cleaner.policy")
                .or(() -> Optional.ofNullable(
                                context.lastPoll().history().lastCompleted().get(Action.CLEAN))
                        .map(last -> last.summary() instanceof InstantSummary.Clean clean ? clean.policy() : null));
        List<CleanPolicy> matching = Stream.of(values())
                .filter(policy -> stated.map(policy.name()::equalsIgnoreCase)
                        .orElseGet(
                                () -> policy.retained(context.writerOptions()).isPresent()))
                .toList();
        return matching.size() == 1 ? Optional.of(matching.get(0)) : Optional.empty();
    }

    Optional<Long> retained(WriterOptions options) {
        return options.get(key()).map(Long::valueOf);
    }

    /** Returns the key in the spelling that every Hudi version knows. */
    String key() {
        return "hoodie.cleaner." + nameInKey + ".retained";
    }

    String procedureArgument() {
        return procedureArgument;
    }

    String describe(long retained) {
        return Text.count(retained, unit);
    }
}
