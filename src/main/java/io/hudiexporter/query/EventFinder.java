package io.hudiexporter.query;

import io.hudiexporter.journal.Journal;
import io.hudiexporter.journal.JournalException;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.Page;
import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.event.EventQuery;
import io.hudiexporter.model.event.TableEvent;
import io.hudiexporter.model.state.Table;
import io.hudiexporter.model.timeline.TimeRange;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds events: in the journal, and for one table in its archive too. Every method blocks.
 *
 * @param ownTables those of this shard, which are all that its journal is up to date on
 */
public record EventFinder(Journal journal, Supplier<List<Table>> ownTables) {
    /** A wrong zone can put what was archived before the journal began after that moment. */
    private static final Duration ZONE_ERROR = Duration.ofDays(1);

    /** Those of this shard's tables. */
    public Page<TableEvent> ofAll(EventQuery query) throws JournalException {
        Map<Location, String> ids = ownTables.get().stream().collect(Collectors.toMap(Table::location, Table::id));
        return Page.ofNewest(journal.events(query, ids), query.limit(), List.of());
    }

    /** Empty when the journal alone cannot answer. */
    public Optional<Page<TableEvent>> fromJournal(Table table, EventQuery query) {
        Recorded recorded = recorded(table, query);
        Instant completeFrom = recorded.completeFrom();
        if (completeFrom == null) {
            return Optional.empty();
        }
        boolean fillsThePage = recorded.events().size() > query.limit()
                && recorded.events().get(0).event().time().isAfter(completeFrom);
        Instant from = query.range().from();
        boolean enough = !reachesBack(query) || fillsThePage || (from != null && !from.isBefore(completeFrom));
        return enough ? Optional.of(Page.ofNewest(recorded.events(), query.limit(), List.of())) : Optional.empty();
    }

    /** The journal's word stands where both have an event, since it saw more than the archive keeps. */
    public Page<TableEvent> fromJournalAndStorage(TableQueries view, EventQuery query) throws QueryFailedException {
        Table table = view.snapshot().table();
        Recorded recorded = recorded(table, query);
        Instant to = Stream.concat(
                        Stream.ofNullable(query.range().to()),
                        Stream.ofNullable(recorded.completeFrom()).map(moment -> moment.plus(ZONE_ERROR)))
                .min(Comparator.naturalOrder())
                .orElse(null);
        Page<Event> stored = view.events(new TimeRange(query.range().from(), to), reachesBack(query));
        Map<String, TableEvent> byId = new HashMap<>();
        Stream.concat(
                        stored.items().stream().filter(query::matches).map(event -> new TableEvent(table.id(), event)),
                        recorded.events().stream())
                .forEachOrdered(event -> byId.put(event.id(), event));
        return Page.ofNewest(
                byId.values().stream().sorted(TableEvent.OLDEST_FIRST).toList(), query.limit(), stored.notes());
    }

    /** Whoever asks about a column means its whole past. */
    private static boolean reachesBack(EventQuery query) {
        return query.range().from() != null || query.field() != null;
    }

    private Recorded recorded(Table table, EventQuery query) {
        try {
            return ownTables.get().stream().noneMatch(own -> own.id().equals(table.id()))
                    ? Recorded.NOTHING
                    : new Recorded(
                            journal.events(query, Map.of(table.location(), table.id())),
                            journal.completeFrom(table.location()).orElse(null));
        } catch (JournalException logged) {
            return Recorded.NOTHING;
        }
    }

    private record Recorded(
            List<TableEvent> events, @Nullable Instant completeFrom) {
        static final Recorded NOTHING = new Recorded(List.of(), null);
    }
}
