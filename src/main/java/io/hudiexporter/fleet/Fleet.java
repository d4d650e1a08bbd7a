package io.hudiexporter.fleet;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import io.hudiexporter.diagnosis.rules.SeverityThresholds;
import io.hudiexporter.discovery.DiscoveredTable;
import io.hudiexporter.discovery.SearchResult;
import io.hudiexporter.discovery.WatchedSource;
import io.hudiexporter.journal.Journal;
import io.hudiexporter.model.Hint;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.state.SourceStatus;
import io.hudiexporter.model.state.Table;
import io.hudiexporter.model.state.TableSnapshot;
import io.hudiexporter.pipeline.Needs;
import io.hudiexporter.poll.PollMode;
import io.hudiexporter.poll.SharedServices;
import io.hudiexporter.poll.TableAssignment;
import io.hudiexporter.poll.TablePoller;
import io.hudiexporter.query.TableQueries;
import io.hudiexporter.schedule.ConcurrencyLimit;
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
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All sources and their tables. It does no scheduling. */
public final class Fleet implements AutoCloseable {

    private final Shard shard;
    private final Stores stores;
    private final Clock clock;

    /** For deadlines and budgets, which need time to pass even when {@code clock} is set to a moment. */
    private final Clock runningClock;

    private final PollMode mode;
    private final SharedServices shared;
    private final FleetPipelines pipelines;

    /** Replaced whole, so that a scrape never sees a table under two ids. */
    private volatile TableIndex index = TableIndex.EMPTY;

    private Fleet(
            Settings settings, Shard shard, Stores stores, Clock runningClock, Clock clock, @Nullable Journal journal) {
        this.shared = SharedServices.withJournal(journal);
        this.runningClock = runningClock;
        this.shard = shard;
        this.stores = stores;
        this.clock = clock;
        this.mode = journal == null ? PollMode.SINGLE_LOOK : PollMode.WATCHING;
        this.pipelines = new FleetPipelines(() -> index, clock);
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
        return pipelines.snapshots(index.own().values());
    }

    /** This shard's tables, by id. */
    public List<Table> ownTables() {
        return index.own().values().stream()
                .map(poller -> poller.watchedTable().table())
                .toList();
    }

    /** The tables of all shards, by id. */
    public List<Table> knownTables() {
        return index.all().values().stream().map(TableAssignment::table).toList();
    }

    /** A table of any shard. */
    public Optional<Table> table(String id) {
        return Optional.ofNullable(index.all().get(id)).map(TableAssignment::table);
    }

    /** A table of any shard, by the path that it was found at or the one that a link leads to. */
    public Optional<Table> tableAt(Location location) {
        return Optional.ofNullable(index.allByPath().get(location)).map(TableAssignment::table);
    }

    /** The table that a hint is about, or the folder that may be a new one. */
    public Optional<HintedTable> resolve(Hint hint) {
        return HintedTable.of(hint, index);
    }

    /** Empty unless the table is polled here. */
    public Optional<TablePoller> poller(String id) {
        return index.poller(id);
    }

    public boolean hasSearchedAll() {
        return sources().stream().allMatch(source -> source.lastSearch() != null);
    }

    /** Adds tables that were found outside a search. */
    public synchronized void add(List<DiscoveredTable> found) {
        rebuildIndex(index.settings(), index.sources(), found, assignment -> true);
    }

    public Shard shard() {
        return shard;
    }

    /** Empty for another shard's table. */
    public Optional<TableSnapshot> snapshot(String id) {
        return Optional.ofNullable(index.own().get(id)).map(this::snapshotOf);
    }

    private TableSnapshot snapshotOf(TablePoller poller) {
        return pipelines.snapshots(List.of(poller)).get(0);
    }

    /** A table of any shard. Another's is read anew, as {@code check} would, which blocks and keeps nothing. */
    public Optional<TableQueries> view(String id) {
        TableIndex current = index;
        return Optional.ofNullable(current.own().get(id))
                .map(TablePoller::queries)
                .or(() -> Optional.ofNullable(current.all().get(id)).map(assignment -> {
                    TablePoller poller =
                            new TablePoller(assignment, shared.withoutJournal(), PollMode.SINGLE_LOOK, clock);
                    poller.poll();
                    return poller.queries(snapshot -> FleetPipelines.withUnmeasuredInputs(snapshot, current));
                }));
    }

    public CompletableFuture<String> outOfMemory() {
        return shared.outOfMemory();
    }

    public Settings settings() {
        return index.settings();
    }

    public List<SourceStatus> sourceStatuses() {
        TableIndex current = index;
        Map<WatchedSource, Long> counts = current.own().values().stream()
                .filter(poller -> !poller.snapshot().isGone())
                .collect(Collectors.groupingBy(TablePoller::source, Collectors.counting()));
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
        TablePoller poller = requireNonNull(index.own().get(table.id()));
        return poller.watchedTable().thresholds(snapshotOf(poller).links().inputs());
    }

    /** While there are several sources, none gets the last quarter of the places, so a dead store leaves room. */
    public ConcurrencyLimit.Limits pollLimits() {
        int total = settings().poll().concurrency();
        return new ConcurrencyLimit.Limits(total, sources().size() > 1 ? Math.max(1, total * 3 / 4) : total, true);
    }

    public List<WatchedSource> sources() {
        return index.sources();
    }

    /** This shard's tables, and those of others that its pipelines need. */
    public Collection<TablePoller> pollers() {
        return index.pollers().toList();
    }

    public boolean contains(TablePoller poller) {
        return index.poller(poller.id()).filter(poller::equals).isPresent();
    }

    /**
     * What the pipelines need next.
     *
     * @param polls the tables that should be polled soon, including any that have just been added
     * @param changedPollers whether {@link #pollers} has changed
     */
    public record FollowUp(List<TablePoller> polls, boolean changedPollers) {}

    /** Passes on what linking the tables has shown to be missing. It makes no request, but may go over every timeline. */
    public FollowUp followPipelines() {
        Needs needs = pipelines.follow(mode == PollMode.SINGLE_LOOK);
        Set<String> wanted = FleetPipelines.tablesToBorrow(index, needs.causes());
        Map<String, TablePoller> before = index.borrowed();
        boolean changed = !wanted.equals(before.keySet());
        if (changed) {
            borrow(wanted);
        }
        TableIndex current = index;
        return new FollowUp(
                Stream.of(
                                needs.unreadArchives().stream(),
                                needs.checkpoints().stream(),
                                needs.duePolls().entrySet().stream()
                                        .filter(due -> !clock.instant().isBefore(due.getValue()))
                                        .map(Map.Entry::getKey),
                                wanted.stream().filter(id -> !before.containsKey(id)))
                        .flatMap(ids -> ids)
                        .distinct()
                        .flatMap(id -> current.poller(id).stream())
                        .toList(),
                changed);
    }

    /** What is wrong with the declared inputs, as sentences without their full stops. */
    public Set<String> inputMistakes() {
        return pipelines.mistakes();
    }

    /** Returns when Kafka has answered or failed for every topic that the pipelines need. */
    public void awaitKafka() throws InterruptedException {
        pipelines.awaitKafka();
    }

    /** Stops asking Kafka. The snapshots can still be read. */
    @Override
    public void close() {
        pipelines.close();
    }

    private synchronized void borrow(Set<String> ids) {
        index = index.withBorrowed(borrowedPollers(ids, index.all()));
    }

    /** Their events are their own shards' business, so they have no journal. */
    private Map<String, TablePoller> borrowedPollers(Set<String> ids, Map<String, TableAssignment> all) {
        Map<String, TablePoller> borrowed = new HashMap<>();
        for (String id : ids) {
            TableAssignment table = all.get(id);
            if (table != null) {
                TableAssignment assignment = new TableAssignment(table.table(), table.discovered(), table.poll(), null);
                TablePoller poller = Optional.ofNullable(index.borrowed().get(id))
                        .filter(known -> known.watchedTable()
                                .table()
                                .location()
                                .equals(table.table().location()))
                        .orElseGet(() -> new TablePoller(assignment, shared.withoutJournal(), mode, clock));
                poller.watchedTable().reassign(assignment);
                borrowed.put(id, poller);
            }
        }
        return borrowed;
    }

    /** Blocks. */
    public SearchResult search(WatchedSource source, Executor helpers, Runnable onFolder) {
        Map<Location, TablePoller> known = source.lastSearch() == null ? Map.of() : index.ownByPath();
        return source.search(
                path -> known.containsKey(path)
                        && requireNonNull(known.get(path)).isUp(),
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
        rebuildIndex(settings, sources, List.of(), assignment -> true);
    }

    /**
     * Adds the tables that searches have found. A table that they did not find stays until its own polls show it gone.
     * Another shard's table is not polled here, so it is dropped when a search without problems has not found it.
     */
    public synchronized void addSearches(Map<WatchedSource, SearchResult> searches) {
        List<DiscoveredTable> found = new ArrayList<>();
        searches.forEach((source, result) -> result.tables()
                .forEach((canonical, location) -> found.add(new DiscoveredTable(source, location, canonical))));
        rebuildIndex(index.settings(), index.sources(), found, assignment -> {
            SearchResult search = searches.get(assignment.discovered().source());
            if (search == null) {
                return true;
            }
            return !search.isBehindAlias(assignment.table().location())
                    && (!search.problems().isEmpty()
                            || index.own().containsKey(assignment.table().id()));
        });
        searches.forEach(WatchedSource::recordSearch);
    }

    public synchronized void drop(Set<Location> tables) {
        rebuildIndex(
                index.settings(),
                index.sources(),
                List.of(),
                assignment -> !tables.contains(assignment.table().location()));
    }

    private void rebuildIndex(
            Settings settings,
            List<WatchedSource> sources,
            List<DiscoveredTable> found,
            Predicate<TableAssignment> keep) {
        List<DiscoveredTable> known = index.all().values().stream()
                .filter(keep)
                .map(TableAssignment::discovered)
                .toList();
        Map<Location, TablePoller> watched = new HashMap<>();
        Map<String, TableAssignment> all = new LinkedHashMap<>();
        Map<String, TablePoller> own = new LinkedHashMap<>();
        DiscoveredTable.assignIds(sources, found, known).forEach((id, discovered) -> {
            Source source = discovered.source().source();
            TableAssignment assignment = new TableAssignment(
                    new Table(id, source.name(), discovered.location(), settings.forTable(source, id)),
                    discovered,
                    settings.poll(),
                    settings.eventBackfill());
            all.put(id, assignment);
            if (shard.owns(id)) {
                TablePoller table = requireNonNullElseGet(
                        index.ownByPath().get(discovered.location()),
                        () -> new TablePoller(assignment, shared, mode, clock));
                watched.put(discovered.location(), table);
                table.watchedTable().reassign(assignment);
                own.put(id, table);
            }
        });
        index = TableIndex.of(settings, sources, all, own, watched)
                .withBorrowed(borrowedPollers(index.borrowed().keySet(), all));
    }
}
