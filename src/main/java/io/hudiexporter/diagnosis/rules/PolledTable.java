package io.hudiexporter.diagnosis.rules;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.diagnosis.clock.Age;
import io.hudiexporter.diagnosis.clock.DiagnosisClock;
import io.hudiexporter.diagnosis.remedy.CureContext;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.model.state.AuxiliaryFiles;
import io.hudiexporter.model.state.History;
import io.hudiexporter.model.state.ObservedFacts;
import io.hudiexporter.model.state.PollResult;
import io.hudiexporter.model.state.Table;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.Timeline;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.settings.Threshold;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A table's last good poll and its settings, which is what the rules about the timeline work from. */
public final class PolledTable {
    private final Table table;
    private final PollResult lastPoll;
    private final TimelineAnalysis analysis;
    private final boolean oneTimePoll;
    private final DiagnosisClock clock;

    private PolledTable(Table table, PollResult lastPoll, TimelineAnalysis analysis, boolean oneTimePoll) {
        this.table = table;
        this.lastPoll = lastPoll;
        this.analysis = analysis;
        this.oneTimePoll = oneTimePoll;
        this.clock = new DiagnosisClock(lastPoll.polledAt());
    }

    /** A one-time poll has no later polls, so a rule cannot wait for a condition to last. */
    public static PolledTable of(Table table, PollResult lastPoll, boolean oneTimePoll) {
        return new PolledTable(
                table, lastPoll, new TimelineAnalysis(lastPoll.timeline(), lastPoll.history()), oneTimePoll);
    }

    /** Returns the same table at a later poll, or with other settings. */
    // Most polls find the same timeline object, whose analysis is then reused.
    @SuppressWarnings("ReferenceEquality")
    public PolledTable next(Table newTable, PollResult newPoll) {
        return newPoll.timeline() == lastPoll.timeline() && newPoll.history() == lastPoll.history()
                ? new PolledTable(newTable, newPoll, analysis, oneTimePoll)
                : of(newTable, newPoll, oneTimePoll);
    }

    /** Returns whether the rules would see the same here as in an earlier poll, but for the time. */
    @SuppressWarnings("ReferenceEquality")
    public boolean hasSameFactsAs(PolledTable earlier) {
        return analysis == earlier.analysis
                && table == earlier.table
                && observed() == earlier.observed()
                && auxiliary() == earlier.auxiliary();
    }

    /** Not for rules, which must take the time from {@link #clock}. */
    public PollResult lastPoll() {
        return lastPoll;
    }

    public Table table() {
        return table;
    }

    public TimelineAnalysis analysis() {
        return analysis;
    }

    public boolean isOneTimePoll() {
        return oneTimePoll;
    }

    public Timeline timeline() {
        return lastPoll.timeline();
    }

    public History history() {
        return lastPoll.history();
    }

    public ObservedFacts observed() {
        return lastPoll.observed();
    }

    public AuxiliaryFiles auxiliary() {
        return lastPoll.auxiliary();
    }

    public AuxiliaryFiles.@Nullable MetadataStatus metadata() {
        return lastPoll.auxiliary().metadata();
    }

    /** It stands at the time of the poll, since a table is judged as of its last good poll. */
    public DiagnosisClock clock() {
        return clock;
    }

    public Age timeSince(Instant moment) {
        return clock.since(moment);
    }

    public Age ageOf(TimelineInstant pending) {
        return timeSince(requireNonNull(pending.pendingSince()));
    }

    /** Returns the pending instants of an action whose age has reached a threshold, oldest first. */
    public List<TimelineInstant> overdue(Action action, SeverityThresholds thresholds) {
        return analysis.pending(action).stream()
                .filter(instant -> thresholds.reachedBy(ageOf(instant)).isPresent())
                .toList();
    }

    public @Nullable Duration freshness() {
        return table.settings().freshness();
    }

    public Map<Severity, Threshold> configuredThresholds(FindingKind kind) {
        return table.settings().thresholds().of(kind);
    }

    public CureContext cureContext() {
        return new CureContext(table, lastPoll, clock);
    }
}
