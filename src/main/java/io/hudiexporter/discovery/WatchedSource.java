package io.hudiexporter.discovery;

import io.hudiexporter.hudi.listing.TableDetector;
import io.hudiexporter.model.Faults;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.state.SourceStatus;
import io.hudiexporter.schedule.ConcurrencyLimit;
import io.hudiexporter.settings.Settings;
import io.hudiexporter.settings.Source;
import io.hudiexporter.storage.Deadline;
import io.hudiexporter.storage.MeteredStorage;
import io.hudiexporter.storage.RequestBudget;
import io.hudiexporter.storage.RequestMeter;
import io.hudiexporter.storage.Storage;
import io.hudiexporter.storage.StorageException;
import io.hudiexporter.storage.Stores;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One source: its store, its request counts and its last search. It outlives a reload that keeps its name and path. */
public final class WatchedSource implements ConcurrencyLimit.Group {
    /** The first request to a remote store loads its client, which takes seconds that are not the store's fault. */
    private static final Duration TIME_TO_LOAD_A_CLIENT = Duration.ofSeconds(30);

    private final Clock clock;
    private final RequestMeter meter = new RequestMeter();
    private final RequestBudget budget;
    private final SourceNotifications notifications;
    private final MountCheck mount = new MountCheck();
    private volatile Setup setup;
    private volatile @Nullable SearchResult lastSearch;
    private volatile @Nullable Deadline searchingUntil;

    /** Why the store failed the last poll of any of its tables; null if it answered that poll. */
    private volatile @Nullable String lastFailure;

    private volatile Instant lastAnswerAt = Instant.MIN;

    public WatchedSource(Settings settings, Source source, Stores stores, Clock clock) {
        this.clock = clock;
        this.notifications = new SourceNotifications(source.name(), clock);
        this.budget = new RequestBudget(meter, clock);
        this.setup = setUp(settings, source, stores, budget);
    }

    public void configure(Settings settings, Source source, Stores stores) {
        setup = setUp(settings, source, stores, budget);
    }

    private static Setup setUp(Settings settings, Source source, Stores stores, RequestBudget budget) {
        budget.limitTo(source.store().maxRequestsPerMinute());
        return new Setup(
                source,
                stores.open(settings, source),
                path -> stores.open(settings, source.at(path)),
                settings.poll().timeout());
    }

    public Source source() {
        return setup.source();
    }

    public RequestBudget budget() {
        return budget;
    }

    @Override
    public boolean isLocal() {
        return source().root().isLocal();
    }

    @Override
    public Duration pauseAfterStart() {
        return budget.spacing().isZero() ? Duration.ZERO : budget.backlog().plus(budget.spacing());
    }

    /** Its requests are counted and kept within the budget, and its deadline starts now. */
    public MeteredStorage storage() {
        return storage(setup.timeout());
    }

    /** For a path outside the source, such as a checkpoint. It gets the source's credentials, counts and budget. */
    public Storage storageFor(Location path, Deadline deadline) {
        return new MeteredStorage(
                path.isLocal() == isLocal() ? setup.store() : setup.otherStore().apply(path), meter, budget, deadline);
    }

    private MeteredStorage storage(Duration timeout) {
        return new MeteredStorage(setup.store(), meter, budget, new Deadline(clock, timeout));
    }

    /** Blocks, and never throws. */
    public SearchResult search(Predicate<Location> isKnownTable, Executor helpers, Runnable onFolder) {
        AtomicBoolean firstRequest = new AtomicBoolean(lastSearch == null && !isLocal());
        Supplier<Storage> forNextFolder = () -> {
            MeteredStorage storage = storage(
                    firstRequest.getAndSet(false) ? setup.timeout().plus(TIME_TO_LOAD_A_CLIENT) : setup.timeout());
            searchingUntil = storage.deadline();
            return storage;
        };
        try {
            TableFinder finder = new FolderSearch(source(), forNextFolder, isKnownTable);
            return finder.find(helpers, onFolder);
        } catch (RuntimeException | Error e) {
            return SearchResult.failed("cannot search " + source().root() + ": " + Faults.describe(e));
        } finally {
            searchingUntil = null;
        }
    }

    /** The result to report if the running search has overrun its deadline in one folder. */
    public Optional<SearchResult> overdueSearch() {
        return Optional.ofNullable(searchingUntil)
                .filter(Deadline::hasPassed)
                .map(deadline -> SearchResult.failed(
                        "cannot search " + source().root() + ": " + deadline.describeTimeout() + "; check the store"));
    }

    public void recordSearch(SearchResult result) {
        lastSearch = result;
    }

    public @Nullable SearchResult lastSearch() {
        return lastSearch;
    }

    public SourceNotifications notifications() {
        return notifications;
    }

    /** Looks whether a folder that a search could reach is a table. It blocks, and takes one request. */
    public Optional<DiscoveredTable> lookAt(Location folder) {
        Storage store = storage();
        try {
            return TableDetector.hasProperties(store, folder)
                    ? Optional.of(new DiscoveredTable(this, folder, store.canonical(folder)))
                    : Optional.empty();
        } catch (StorageException | RuntimeException e) {
            // The next search reports what is wrong.
            return Optional.empty();
        }
    }

    public MountCheck mount() {
        return mount;
    }

    /** With a null {@code failure}, the store has answered the poll. */
    public void recordPoll(@Nullable String failure) {
        lastFailure = failure;
        if (failure == null) {
            lastAnswerAt = clock.instant();
        }
    }

    public boolean isFailing() {
        return lastFailure != null;
    }

    /** Why the store fails, if it has answered no poll since then. */
    public Optional<String> failureSince(Instant since) {
        return lastAnswerAt.isAfter(since) ? Optional.empty() : Optional.ofNullable(lastFailure);
    }

    public SourceStatus status(long tables) {
        SearchResult search = lastSearch;
        return new SourceStatus(
                source().name(),
                search != null,
                search == null || search.problems().isEmpty()
                        ? mount.problem().stream().toList()
                        : search.problems(),
                tables,
                meter.requests(),
                meter.bytesRead(),
                notifications.status(source().store().queueUrl() != null));
    }

    private record Setup(Source source, Storage store, Function<Location, Storage> otherStore, Duration timeout) {}
}
