package io.hudiexporter.fleet;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import io.hudiexporter.diagnosis.rules.SeverityThresholds;
import io.hudiexporter.discovery.DiscoveredTable;
import io.hudiexporter.discovery.SearchResult;
import io.hudiexporter.discovery.WatchedSource;
import io.hudiexporter.journal.Journal;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.state.SourceStatus;
import io.hudiexporter.model.state.Table;
import io.hudiexporter.model.state.TableSnapshot;
import io.hudiexporter.poll.PollMode;
import io.hudiexporter.poll.SharedReaders;
import io.hudiexporter.poll.WatchedTable;
import io.hudiexporter.query.TableQueries;
import io.hudiexporter.settings.GrafanaSettings;
import io.hudiexporter.settings.PollSettings;
import io.hudiexporter.settings.Settings;
import io.hudiexporter.settings.Shard;
import io.hudiexporter.settings.Source;
import io.hudiexporter.storage.Stores;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** All sources and their tables.  It does no scheduling. */
public final class Fleet {

    private final Shard shard;
    private final Stores stores;
    private final Clock clock;

    /** For deadlines and budgets, which need time to pass even when {@code clock} is set to a moment. */
    private final Clock runningClock;

    private final PollMode mode;
    private final SharedReaders shared;

    /** Replaced whole, so that a scrape never sees a table under two ids. */
    private volatile Roster roster = new Roster(Settings.DEFAULTS, List.of(), Map.of(), Map.of(), Map.of());

    private Fleet(
            Settings settings, Shard shard, Stores stores, Clock runningClock, Clock clock, @Nullable Journal journal) {
        this.shared = SharedReaders.keepingTo(journal);
        this.runningClock = runningClock;
        this.shard = shard;
        this.stores = stores;
        this.clock = clock;
        this.mode = journal == null ? PollMode.SINGLE_LOOK : PollMode.WATCHING;
        configure(settings);
    }

    public static Fleet forWatching(Settings settings, Shard shard, Stores stores, Journal journal, Clock clock) {
        return new Fleet(settings, shard, stores, clock, clock, journal);
    }

    public static Fleet forSingleLook(Settings settings, Shard shard, Stores stores, Clock clock, Instant judgedAt) {
        return new Fleet(settings, shard, stores, clock, Clock.fixed(judgedAt, ZoneOffset.UTC), null);
    }

    /** This shard's tables, by id. */
    public List<TableSnapshot> snapshots() {
        return roster.own().values().stream().map(WatchedTable::snapshot).toList();
    }

    /** This shard's tables, by id. */
    public List<Table> ownTables() {
        return roster.own().values().stream().map(WatchedTable::table).toList();
    }

    /** The tables of all shards, by id. */
    public List<Table> knownTables() {
        return roster.all().values().stream()
                .map(WatchedTable.Assignment::table)
                .toList();
    }

    /** A table of any shard. */
    public Optional<Table> table(String id) {
        return Optional.ofNullable(roster.all().get(id)).map(WatchedTable.Assignment::table);
    }

    /** A table of any shard, by the path that it was found at or the one that a link leads to. */
    public Optional<Table> tableAt(Location location) {
        return roster.all().values().stream()
                .filter(each -> each.claim().location().equals(location)
                        || each.claim().canonical().equals(location))
                .map(WatchedTable.Assignment::table)
                .findFirst();
    }

    public Shard shard() {
        return shard;
    }

    /** Empty for another shard's table. */
    public Optional<TableSnapshot> snapshot(String id) {
        return Optional.ofNullable(roster.own().get(id)).map(WatchedTable::snapshot);
    }

    /** A table of any shard. Another's is read afresh, as {@code check} would, which blocks and keeps nothing. */
    public Optional<TableQueries> view(String id) {
        Roster current = roster;
        return Optional.ofNullable(current.own().get(id))
                .or(() -> Optional.ofNullable(current.all().get(id)).map(assignment -> {
                    WatchedTable table =
                            new WatchedTable(assignment, shared.withoutJournal(), clock, PollMode.SINGLE_LOOK);
                    table.poll();
                    return table;
                }))
                .map(WatchedTable::view);
    }

    public GrafanaSettings grafanaSettings() {
        return roster.settings().grafana();
    }

    public List<SourceStatus> sourceStatuses() {
        Roster current = roster;
        Map<WatchedSource, Long> counts = current.own().values().stream()
                .filter(table -> !table.snapshot().isGone())
                .collect(Collectors.groupingBy(WatchedTable::source, Collectors.counting()));
        return current.sources().stream()
                .map(source -> source.status(counts.getOrDefault(source, 0L)))
                .toList();
    }

    /** The sources whose last search went well and found nothing. */
    public List<Source> emptySources() {
        return sources().stream()
                .filter(source -> {
                    SearchResult search = source.lastSearch();
                    return search != null
                            && search.problems().isEmpty()
                            && search.tables().isEmpty();
                })
                .map(WatchedSource::source)
                .toList();
    }

    /** The thresholds in force on one of this shard's tables. */
    public Map<FindingKind, SeverityThresholds> thresholds(Table table) {
        return requireNonNull(roster.own().get(table.id())).thresholds();
    }

    public PollSettings pollSettings() {
        return roster.settings().poll();
    }

    public List<WatchedSource> sources() {
        return roster.sources();
    }

    public Collection<WatchedTable> tables() {
        return roster.own().values();
    }

    public boolean watches(WatchedTable table) {
        return table.equals(roster.own().get(table.table().id()));
    }

    /** Blocks. */
    public SearchResult search(WatchedSource source, Executor helpers, Runnable onFolder) {
        Map<Location, WatchedTable> known = source.lastSearch() == null ? Map.of() : roster.ownByPath();
        return source.search(
                path -> known.containsKey(path)
                        && requireNonNull(known.get(path)).snapshot().isUp(),
                helpers,
                onFolder);
    }

    /** Applies settings. Tables that some source still reaches keep all that is known of them. */
    public synchronized void configure(Settings settings) {
        Map<String, WatchedSource> before = sources().stream()
                .collect(Collectors.toMap(source -> source.source().name(), source -> source));
        List<WatchedSource> sources = new ArrayList<>();
        for (Source source : settings.sources()) {
            WatchedSource kept = before.get(source.name());
            if (kept != null && kept.source().root().equals(source.root())) {
                kept.configure(settings, source, stores);
                sources.add(kept);
            } else {
                sources.add(new WatchedSource(settings, source, stores, runningClock));
            }
        }
        // A poll that still waits for a removed source's budget may belong to a table that lives on.
        Set<WatchedSource> remaining = Set.copyOf(sources);
        before.values().stream()
                .filter(source -> !remaining.contains(source))
                .forEach(source -> source.budget().limitTo(null));
        stores.closeUnused(settings);
        enrol(settings, sources, List.of(), assignment -> true);
    }

    /**
     * Takes in searches. A table that they did not find stays until its own polls have shown it gone. Another shard's
     * has no polls here, and goes when a search without problems has not found it.
     */
    public synchronized void admit(Map<WatchedSource, SearchResult> searches) {
        List<DiscoveredTable> found = new ArrayList<>();
        searches.forEach((source, result) -> result.tables()
                .forEach((canonical, location) -> found.add(new DiscoveredTable(source, location, canonical))));
        enrol(roster.settings(), roster.sources(), found, assignment -> {
            SearchResult search = searches.get(assignment.claim().source());
            if (search == null) {
                return true;
            }
            return !search.isBehindAlias(assignment.table().location())
                    && (!search.problems().isEmpty()
                            || roster.own().containsKey(assignment.table().id()));
        });
        searches.forEach(WatchedSource::record);
    }

    public synchronized void drop(Set<Location> tables) {
        enrol(
                roster.settings(),
                roster.sources(),
                List.of(),
                assignment -> !tables.contains(assignment.table().location()));
    }

    private void enrol(
            Settings settings,
            List<WatchedSource> sources,
            List<DiscoveredTable> found,
            Predicate<WatchedTable.Assignment> keep) {
        List<DiscoveredTable> known = roster.all().values().stream()
                .filter(keep)
                .map(WatchedTable.Assignment::claim)
                .toList();
        Map<Location, WatchedTable> watched = new HashMap<>();
        Map<String, WatchedTable.Assignment> all = new LinkedHashMap<>();
        Map<String, WatchedTable> own = new LinkedHashMap<>();
        DiscoveredTable.settle(sources, found, known).forEach((id, claim) -> {
            Source source = claim.source().source();
            WatchedTable.Assignment assignment = new WatchedTable.Assignment(
                    new Table(id, source.name(), claim.location(), settings.forTable(source, id)),
                    claim,
                    settings.poll(),
                    settings.grafana());
            all.put(id, assignment);
            if (shard.owns(id)) {
                WatchedTable table = requireNonNullElseGet(
                        roster.ownByPath().get(claim.location()),
                        () -> new WatchedTable(assignment, shared, clock, mode));
                watched.put(claim.location(), table);
                table.reassign(assignment);
                own.put(id, table);
            }
        });
        roster = new Roster(settings, List.copyOf(sources), all, own, watched);
    }

    /** The maps are never changed, and those by id are in that order. */
    private record Roster(
            Settings settings,
            List<WatchedSource> sources,
            Map<String, WatchedTable.Assignment> all,
            Map<String, WatchedTable> own,
            Map<Location, WatchedTable> ownByPath) {}
}
