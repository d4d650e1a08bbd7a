package io.hudiexporter.journal;

import io.hudiexporter.model.event.TableEvent;
import java.util.List;

/**
 * The journal's answer to a query.
 *
 * @param events the newest that match, oldest first, with one more than the limit if there are more
 * @param notes why others that may match are missing
 */
public record FoundEvents(List<TableEvent> events, List<String> notes) {
    public static String noteOn(JournalException failure) {
        return "Stored events are missing: " + failure.describe() + ".";
    }
}
