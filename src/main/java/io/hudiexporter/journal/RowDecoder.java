package io.hudiexporter.journal;

import io.hudiexporter.journal.stored.StoredEvent;
import io.hudiexporter.journal.stored.StoredState;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.state.TableState;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decodes rows. One that cannot be decoded is logged and skipped, and costs no other row. */
final class RowDecoder {
    private static final Logger LOG = LoggerFactory.getLogger(RowDecoder.class);
    private static final int MAX_REASON_LENGTH = 200;

    private final StoredState states = new StoredState();

    /** A dashboard asks for the same events at every refresh, and each is logged only once. */
    private final Set<Long> loggedEventRows = ConcurrentHashMap.newKeySet();

    Optional<TableState> state(Location table, SortedMap<String, byte[]> parts) {
        try {
            return Optional.of(states.decode(parts));
        } catch (IOException e) {
            LOG.atWarn()
                    .addKeyValue("path", table)
                    .addKeyValue("reason", reasonOf(e))
                    .log("a table's state in the journal cannot be decoded, so the table is read afresh");
            return Optional.empty();
        }
    }

    Optional<Event> event(long row, @Nullable String tableId, byte[] body) {
        try {
            if (tableId == null) {
                throw new IOException("its row names no table");
            }
            return Optional.of(StoredEvent.decode(body));
        } catch (IOException e) {
            if (loggedEventRows.add(row)) {
                LOG.atWarn()
                        .addKeyValue("table", tableId)
                        .addKeyValue("row", row)
                        .addKeyValue("reason", reasonOf(e))
                        .log("an event in the journal cannot be decoded, and is left out");
            }
            return Optional.empty();
        }
    }

    private static String reasonOf(IOException failure) {
        return Text.cut(Text.oneLine(String.valueOf(failure.getMessage())), MAX_REASON_LENGTH);
    }
}
