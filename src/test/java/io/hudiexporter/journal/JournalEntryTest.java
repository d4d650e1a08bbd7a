package io.hudiexporter.journal;

import static io.hudiexporter.testing.MadeUpTable.START;
import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.model.Location;
import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.event.EventKind;
import io.hudiexporter.model.event.TableEvent;
import io.hudiexporter.testing.MadeUpEvents;
import io.hudiexporter.testing.TestClock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class JournalEntryTest {
    private static final Location TABLE = new Location("/lake/t");

    @Test
    void eventsWaitOutAFullDiskAndRoutineOnesGiveWayFirst() throws Exception {
        JournalRoom room = new JournalRoom(new TestClock(START));
        JournalEntry entry = new JournalEntry(room.journal, TABLE);
        Event old = MadeUpEvents.at(EventKind.SCHEMA_CHANGE, START.minus(Duration.ofDays(1)));
        room.setFull(true);
        for (List<Event> events : List.of(List.of(old), MadeUpEvents.series(EventKind.INGESTION, 300))) {
            entry.add(MadeUpEvents.NO_MEMORY, events, false, START);
            entry.write("lake.t", START.plusSeconds(60));
        }
        assertThat(entry.recall()).isEmpty();

        room.setFull(false);
        entry.write("lake.t", START.plusSeconds(120));
        assertThat(room.journal.events(MadeUpEvents.EVERYTHING, Map.of(TABLE, "lake.t")))
                .hasSize(200)
                .first()
                .extracting(TableEvent::event)
                .isEqualTo(old);
        assertThat(room.journal.completeFrom(TABLE)).contains(START.plusSeconds(60));
    }
}
