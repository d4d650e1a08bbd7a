package io.hudiexporter.diagnosis.rules;

import io.hudiexporter.model.timeline.TableIdentity;
import java.time.Instant;
import java.util.Optional;

/**
 * When a table last got data.
 *
 * @param isKnown false if no data is known, and the moment is only how far back the table's history reaches
 */
public record LastData(Instant at, boolean isKnown) {
    public static LastData of(PolledTable polled) {
        Optional<Instant> known = polled.analysis().lastPossibleDataAt();
        TableIdentity identity = polled.timeline().identity();
        return new LastData(
                known.or(() -> Optional.ofNullable(polled.history().coverage().from()))
                        .orElse(identity == null ? polled.observed().firstSeen() : identity.writtenAt()),
                known.isPresent());
    }

    /** Returns text such as {@code No data has been written for at least }. */
    public String summaryStart() {
        return "No data has been written for " + (isKnown ? "" : "at least ");
    }
}
