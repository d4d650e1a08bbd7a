package io.hudiexporter.diagnosis;

import io.hudiexporter.diagnosis.remedy.SickTable;
import io.hudiexporter.model.FindingKind;
import io.hudiexporter.model.History;
import io.hudiexporter.model.Reading;
import io.hudiexporter.model.Severity;
import io.hudiexporter.model.Table;
import io.hudiexporter.model.Threshold;
import io.hudiexporter.model.Timeline;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A good poll of a table, as the rules about its timeline see it. */
public final class Observation {
    private final Table table;
    private final Reading reading;
    private final Facts facts;
    private final boolean singleLook;

    private Observation(Table table, Reading reading, Facts facts, boolean singleLook) {
        this.table = table;
        this.reading = reading;
        this.facts = facts;
        this.singleLook = singleLook;
    }

    /** With {@code singleLook}, nothing can be waited for. */
    public static Observation of(Table table, Reading reading, boolean singleLook) {
        return new Observation(table, reading, new Facts(reading.timeline(), reading.history()), singleLook);
    }

    /** The same table at a later poll, or with other settings. */
    // Most polls find the very same timeline, which is then not gone through again.
    @SuppressWarnings("ReferenceEquality")
    public Observation next(Table newTable, Reading newReading) {
        return newReading.timeline() == reading.timeline() && newReading.history() == reading.history()
                ? new Observation(newTable, newReading, facts, singleLook)
                : of(newTable, newReading, singleLook);
    }

    public Reading reading() {
        return reading;
    }

    Table table() {
        return table;
    }

    Facts facts() {
        return facts;
    }

    boolean isSingleLook() {
        return singleLook;
    }

    Timeline timeline() {
        return reading.timeline();
    }

    History history() {
        return reading.history();
    }

    /** A table is judged as of its last good poll. */
    Instant now() {
        return reading.polledAt();
    }

    Duration since(Instant moment) {
        return Duration.between(moment, now());
    }

    @Nullable
    Duration freshness() {
        return table.settings().freshness();
    }

    Map<Severity, Threshold> configured(FindingKind kind) {
        return table.settings().thresholds().of(kind);
    }

    SickTable sick() {
        return new SickTable(table, reading);
    }
}
