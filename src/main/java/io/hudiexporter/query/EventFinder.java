package io.hudiexporter.query;

import io.hudiexporter.journal.FoundEvents;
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
 * @param ownTables this shard's tables; its journal is not up to date on any other
 */
public record EventFinder(Journal journal, Supplier<List<Table>> ownTables) {
    /** With a wrong time zone, an instant from before the journal began can seem to be this much later. */
    private static final Duration MAX_ZONE_ERROR = Duration.ofDays(1);

    /** The events of all this shard's tables. */
    public Page<TableEvent> ofAll(EventQuery query) throws JournalException {
        Map<Location, String> ids = ownTables.get().stream().collect(Collectors.toMap(Table::location, Table::id));
        FoundEvents found = journal.events(query, ids);
        return Page.ofNewest(found.events(), query.limit(), found.notes());
    }

    /** It is empty when the journal alone cannot answer. */
    public Optional<Page<TableEvent>> fromJournal(Table table, EventQuery query) {
        Recorded recorded = recorded(table, query);
        Instant completeFrom = recorded.completeFrom();
        if (completeFrom == null) {
            return Optional.empty();
        }
        boolean fillsThePage = recorded.events().size() > query.limit()
                && recorded.events().get(0).event().time().isAfter(completeFrom);
        Instant from = query.range().from();
        boolean enough = !mayNeedArchive(query) || fillsThePage || (from != null && !from.isBefore(completeFrom));
        return enough
                ? Optional.of(Page.ofNewest(recorded.events(), query.limit(), recorded.notes()))
                : Optional.empty();
    }

    /** Where both have an event, the journal's version wins, since the archive keeps fewer details. */
    public Page<TableEvent> fromJournalAndStorage(TableQueries view, EventQuery query) throws QueryFailedException {
        Table table = view.snapshot().table();
        Recorded recorded = recorded(table, query);
        Instant to = Stream.concat(
                        Stream.ofNullable(query.range().to()),
                        Stream.ofNullable(recorded.completeFrom()).map(moment -> moment.plus(MAX_ZONE_ERROR)))
                .min(Comparator.naturalOrder())
                .orElse(null);
        Page<Event> stored = view.events(new TimeRange(query.range().from(), to), mayNeedArchive(query));
        Map<String, TableEvent> byId = new HashMap<>();
        Stream.concat(
                        stored.items().stream().filter(query::matches).map(event -> new TableEvent(table.id(), event)),
                        recorded.events().stream())
                .forEachOrdered(event -> byId.put(event.id(), event));
        List<String> notes = Stream.concat(stored.notes().stream(), recorded.notes().stream())
                .toList();
        return Page.ofNewest(
                byId.values().stream().sorted(TableEvent.OLDEST_FIRST).toList(), query.limit(), notes);
    }

    /** A query for a column covers the column's whole history. */
    private static boolean mayNeedArchive(EventQuery query) {
        return query.range().from() != null || query.field() != null;
    }

    private Recorded recorded(Table table, EventQuery query) {
        if (ownTables.get().stream().noneMatch(own -> own.id().equals(table.id()))) {
            return new Recorded(List.of(), List.of(), null);
        }
        List<TableEvent> events = List.of();
        try {
            FoundEvents found = journal.events(query, Map.of(table.location(), table.id()));
            events = found.events();
            return new Recorded(
                    events,
                    found.notes(),
                    journal.completeFrom(table.location()).orElse(null));
        } catch (JournalException e) {
            return new Recorded(events, List.of(FoundEvents.noteOn(e)), null);
        }
    }

    private record Recorded(
            List<TableEvent> events,
            List<String> notes,
            @Nullable Instant completeFrom) {}
}
