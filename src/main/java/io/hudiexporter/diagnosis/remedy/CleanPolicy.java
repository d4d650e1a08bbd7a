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

    private final String word;
    private final String argument;
    private final String unit;

    CleanPolicy(String word, String argument, String unit) {
        this.word = word;
        this.argument = argument;
        this.unit = unit;
    }

    /** By the writers' options, else by the last clean, else by the only retention that the options have. */
    static Optional<CleanPolicy> of(CureTarget target) {
        Optional<String> stated = target.options()
                .get("hoodie.cleaner.policy")
                .or(() -> Optional.ofNullable(
                                target.lastPoll().history().lastCompleted().get(Action.CLEAN))
                        .map(last -> last.summary() instanceof InstantSummary.Clean clean ? clean.policy() : null));
        List<CleanPolicy> fitting = Stream.of(values())
                .filter(policy -> stated.map(policy.name()::equalsIgnoreCase)
                        .orElseGet(() -> policy.retained(target.options()).isPresent()))
                .toList();
        return fitting.size() == 1 ? Optional.of(fitting.get(0)) : Optional.empty();
    }

    Optional<Long> retained(WriterOptions options) {
        return options.get(key()).map(Long::valueOf);
    }

    /** The spelling that every Hudi version knows. */
    String key() {
        return "hoodie.cleaner." + word + ".retained";
    }

    /** That of {@code run_clean}. */
    String argument() {
        return argument;
    }

    String describe(long retained) {
        return Text.count(retained, unit);
    }
}
