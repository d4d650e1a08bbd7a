package io.hudiexporter.testing;

import static io.hudiexporter.testing.MadeUpTable.START;

import io.hudiexporter.hudi.time.InstantTime;
import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.event.EventKind;
import io.hudiexporter.model.event.EventQuery;
import io.hudiexporter.model.state.History;
import io.hudiexporter.model.state.ObservedFacts;
import io.hudiexporter.model.state.TableState;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.TimeRange;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Events and memories for tests of the journal and of what follows it. */
public final class MadeUpEvents {
    public static final TableState NO_MEMORY = new TableState(
            null, List.of(), null, History.NONE, new ObservedFacts(START, false, null, null, null, Map.of()));
    public static final EventQuery EVERYTHING =
            new EventQuery(EnumSet.allOf(EventKind.class), null, TimeRange.ALL, 10_000);

    private MadeUpEvents() {}

    public static Event at(EventKind kind, Instant time) {
        return new Event(
                kind,
                InstantTime.format(time, ZoneOffset.UTC),
                Action.COMMIT,
                time,
                null,
                "Title",
                "Text",
                null,
                null,
                null);
    }

    /** One a minute, the last of them at {@code START}. */
    public static List<Event> series(EventKind kind, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> at(kind, START.minusSeconds(60L * (count - 1 - i))))
                .toList();
    }
}
