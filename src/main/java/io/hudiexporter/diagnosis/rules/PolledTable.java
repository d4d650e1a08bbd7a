package io.hudiexporter.diagnosis.rules;

import io.hudiexporter.diagnosis.remedy.CureTarget;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.model.state.History;
import io.hudiexporter.model.state.PollResult;
import io.hudiexporter.model.state.Table;
import io.hudiexporter.model.timeline.Timeline;
import io.hudiexporter.settings.Threshold;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A good poll of a table, as the rules about its timeline see it. */
public final class PolledTable {
    private final Table table;
    private final PollResult lastPoll;
    private final TimelineFacts facts;
    private final boolean singleLook;

    private PolledTable(Table table, PollResult lastPoll, TimelineFacts facts, boolean singleLook) {
        this.table = table;
        this.lastPoll = lastPoll;
        this.facts = facts;
        this.singleLook = singleLook;
    }

    /** With {@code singleLook}, nothing can be waited for. */
    public static PolledTable of(Table table, PollResult lastPoll, boolean singleLook) {
        return new PolledTable(table, lastPoll, new TimelineFacts(lastPoll.timeline(), lastPoll.history()), singleLook);
    }

    /** The same table at a later poll, or with other settings. */
    // Most polls find the very same timeline, which is then not gone through again.
    @SuppressWarnings("ReferenceEquality")
    public PolledTable next(Table newTable, PollResult newPoll) {
        return newPoll.timeline() == lastPoll.timeline() && newPoll.history() == lastPoll.history()
                ? new PolledTable(newTable, newPoll, facts, singleLook)
                : of(newTable, newPoll, singleLook);
    }

    public PollResult lastPoll() {
        return lastPoll;
    }

    public Table table() {
        return table;
    }

    public TimelineFacts facts() {
        return facts;
    }

    public boolean isSingleLook() {
        return singleLook;
    }

    public Timeline timeline() {
        return lastPoll.timeline();
    }

    public History history() {
        return lastPoll.history();
    }

    /** A table is judged as of its last good poll. */
    public Instant now() {
        return lastPoll.polledAt();
    }

    public Duration since(Instant moment) {
        return Duration.between(moment, now());
    }

    public @Nullable Duration freshness() {
        return table.settings().freshness();
    }

    public Map<Severity, Threshold> configured(FindingKind kind) {
        return table.settings().thresholds().of(kind);
    }

    public CureTarget target() {
        return new CureTarget(table, lastPoll);
    }
}
