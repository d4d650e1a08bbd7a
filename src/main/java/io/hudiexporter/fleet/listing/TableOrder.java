package io.hudiexporter.fleet.listing;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.model.Labelled;
import io.hudiexporter.model.state.PollResult;
import io.hudiexporter.model.state.TableSnapshot;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.TimelineInstant;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An order of the list. Tables without a value come last and ties go by id, whichever way the column is sorted. */
public record TableOrder(Column column, boolean reversed) {

    public static final TableOrder WORST_FIRST = new TableOrder(Column.WORST, false);

    /** Unless it is reversed, each column starts with the table that most needs attention. */
    public enum Column implements Labelled {
        WORST,
        TABLE,
        FINDINGS,
        DATA,
        COMPACTION
    }

    /**
     * All that decides a table's place. Shards send these to each other, so the values must keep their meaning.
     *
     * @param value the lowest comes first; null if the table has none
     */
    public record Key(String table, @Nullable Long value) {
        public Key {
            requireNonNull(table);
        }
    }

    public Key keyOf(TableSnapshot table) {
        Optional<PollResult> poll = Optional.ofNullable(table.lastPoll());
        Optional<Long> value = switch (column) {
            case WORST -> Optional.of(rank(table));
            case TABLE -> Optional.empty();
            case FINDINGS -> Optional.of(-(long) table.findings().size()).filter(count -> count != 0);
            case DATA ->
                poll.map(last -> last.history().ingestion().lastDataAt()).map(Instant::toEpochMilli);
            case COMPACTION ->
                poll.flatMap(last -> last.timeline().oldestPending(Action.COMPACTION))
                        .map(TimelineInstant::pendingSince)
                        .map(Instant::toEpochMilli);
        };
        return new Key(table.table().id(), value.orElse(null));
    }

    public Comparator<Key> comparator() {
        Comparator<Key> byId = Comparator.comparing(Key::table);
        if (column == Column.TABLE) {
            return reversed ? byId.reversed() : byId;
        }
        Comparator<Long> values = reversed ? Comparator.reverseOrder() : Comparator.naturalOrder();
        return Comparator.comparing(Key::value, Comparator.nullsLast(values)).thenComparing(byId);
    }

    /** A table that cannot be read keeps the rank that it had when it was last read, and comes first within it. */
    private static long rank(TableSnapshot table) {
        Set<TableStatus> statuses = EnumSet.copyOf(TableStatus.of(table));
        if (table.severityWhenLastRead() != null) {
            statuses.add(TableStatus.of(table.severityWhenLastRead()));
        }
        int worst = switch (Collections.min(statuses)) {
            case CRITICAL -> 10;
            case WARNING -> 20;
            case UNREADABLE -> 30;
            case INFO -> 40;
            case UNREAD -> 50;
            case DORMANT -> 60;
            case FINE -> 70;
        };
        return table.failure() == null ? worst + 1 : worst;
    }
}
