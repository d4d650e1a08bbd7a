package io.hudiexporter.journal;

import io.hudiexporter.journal.stored.StoredJson;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.state.TableState;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decodes rows. One that cannot be decoded is logged and skipped, and costs no other row. */
final class RowDecoder {
    private static final Logger LOG = LoggerFactory.getLogger(RowDecoder.class);
    private static final int MAX_REASON_LENGTH = 200;

    private final StoredJson json;

    /** A dashboard asks for the same events at every refresh, and each is logged only once. */
    private final Set<Long> loggedEventRows = ConcurrentHashMap.newKeySet();

    RowDecoder(StoredJson json) {
        this.json = json;
    }

    Optional<TableState> state(Location table, String text) {
        try {
            return Optional.of(json.decodeState(text));
        } catch (IOException e) {
            LOG.atWarn()
                    .addKeyValue("path", table)
                    .addKeyValue("reason", reasonOf(e))
                    .log("a table's state in the journal cannot be decoded, so the table is read afresh");
            return Optional.empty();
        }
    }

    Optional<Event> event(long row, String tableId, String text) {
        try {
            return Optional.of(json.decodeEvent(text));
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
