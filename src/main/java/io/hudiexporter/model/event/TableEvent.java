package io.hudiexporter.model.event;

import io.hudiexporter.model.Digests;
import java.util.Comparator;

/** An event with the id of its table. */
public record TableEvent(String table, Event event) {
    public static final Comparator<TableEvent> OLDEST_FIRST = Comparator.comparing(
                    (TableEvent each) -> each.event().time())
            .thenComparing(TableEvent::table)
            .thenComparing(each -> each.event().key())
            .thenComparing(each -> each.event().kind());

    private static final int ID_DIGITS = 20;

    /** It must never change: annotations that any release posted are recognised by it. */
    public String id() {
        return Digests.sha256Hex(table + "/" + event.kind().label() + "/" + event.key())
                .substring(0, ID_DIGITS);
    }
}
