package io.hudiexporter.discovery;

import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.app.OneTimePoll;
import io.hudiexporter.fleet.Fleet;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.state.Table;
import io.hudiexporter.model.state.TableSnapshot;
import io.hudiexporter.model.timeline.StoredFile;
import io.hudiexporter.schedule.Ticker;
import io.hudiexporter.settings.Glob;
import io.hudiexporter.settings.PollSettings;
import io.hudiexporter.settings.Settings;
import io.hudiexporter.settings.Shard;
import io.hudiexporter.settings.Source;
import io.hudiexporter.settings.StoreSettings;
import io.hudiexporter.settings.TableSettings;
import io.hudiexporter.storage.AllStores;
import io.hudiexporter.storage.Entry;
import io.hudiexporter.storage.ListedEntry;
import io.hudiexporter.storage.Storage;
import io.hudiexporter.storage.StorageException;
import io.hudiexporter.storage.Stores;
import io.hudiexporter.testing.FaultyStorage;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.testing.TestClock;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiscoveryTest {
    private final FaultyStorage storage = new FaultyStorage();

    private final TestClock clock = new TestClock(MadeUpTable.START);

    @TempDir
    Path folder;

    @Test
    void tablesAreFoundAtAnyDepthAndNeverInsideATableOrAHiddenFolder() throws Exception {
        tables(
                "lake/sales.db/orders",
                "lake/sales.db/orders/.hoodie/metadata",
                "lake/sales.db/orders/inner",
                "lake/a/b/c/deep",
                "lake/.Trash/old");
        Files.writeString(folder.resolve("lake/readme.txt"), "not a folder");

        assertThat(ids(source("lake"))).containsExactly("lake.a.b.c.deep", "lake.sales.db.orders");
        assertThat(storage.drainRequests()).doesNotContain("list " + folder.resolve("lake/sales.db/orders"));
        assertThat(ids(source("lake/sales.db/orders"))).containsExactly("orders");
    }

    @Test
    void aStrayHoodieFolderHidesNothingAndATableNeedsNoProperties() throws Exception {
        tables("lake/sales/orders", "lake/bare");
        Files.createDirectories(folder.resolve("lake/sales/.hoodie/.temp"));
        Files.delete(folder.resolve("lake/bare/.hoodie/hoodie.properties"));

        assertThat(ids(source("lake"))).containsExactly("lake.bare", "lake.sales.orders");
    }

    @Test
    void aSearchStopsAtItsDepthAndAtADeltaTable() throws Exception {
        tables("lake/1/2/3/4/5/six", "lake/1/2/3/4/5/6/seven", "lake/delta/day=1/t");
        Files.createDirectory(folder.resolve("lake/delta/_delta_log"));

        assertThat(ids(source("lake"))).containsExactly("lake.1.2.3.4.5.six");
        assertThat(storage.drainRequests()).noneMatch(request -> request.endsWith("/5/6") || request.contains("day=1"));
    }

    @Test
    void aLaterSearchAsksNothingOfKnownTablesAndKeepsThemWhenItFails() throws Exception {
        tables("lake/a", "lake/b");
        Fleet fleet = look(source("lake"));
        storage.drainRequests();

        searchAgain(fleet);
        assertThat(storage.drainRequests())
                .containsExactly("stat " + folder + "/lake/.hoodie/hoodie.properties", "list " + folder + "/lake");

        storage.fail(StorageException.Reason.FAILED, request -> true);
        searchAgain(fleet);
        assertThat(fleet.snapshots()).hasSize(2).allMatch(TableSnapshot::isUp);
        assertThat(fleet.sourceStatuses().get(0).problems()).hasSize(1);
    }

    @Test
    void aSearchStopsAtItsLimitOfTablesAndKeepsThoseItFound() throws Exception {
        Storage endless = new Storage() {
            @Override
            public List<Entry> list(Location lake) {
                return IntStream.range(0, 20_001)
                        .<Entry>mapToObj(
                                i -> new ListedEntry("t" + i, new Entry.Attributes(true, false, 0, Instant.EPOCH)))
                        .toList();
            }

            @Override
            public InputStream openAt(StoredFile file, long offset) {
                throw new UnsupportedOperationException("a search reads nothing");
            }

            @Override
            public boolean exists(Location properties) {
                return properties.text().startsWith("/lake/t");
            }

            @Override
            public Location canonical(Location location) {
                return location;
            }
        };

        SearchResult result = new FolderSearch(Source.of("lake", new Location("/lake")), () -> endless, table -> false)
                .find(Runnable::run, () -> {});
        assertThat(result.tables()).hasSize(20_000);
        assertThat(result.problems()).singleElement().asString().contains("limit of 20000 tables");
    }

    @Test
    void aSingleLookEndsEvenIfASearchAndAPollHang() throws Exception {
        tables("mount/a", "lake/b");
        Semaphore store = new Semaphore(0);
        storage.inject(request -> {
            if (request.contains("/mount") || request.matches("list .*/b/.*")) {
                clock.advance(Duration.ofMinutes(2));
                store.acquireUninterruptibly();
            }
        });

        Fleet fleet = look(source("mount"), source("lake"));
        assertThat(fleet.sourceStatuses().get(0).problems())
                .singleElement()
                .asString()
                .contains("has not answered in 1m");
        assertThat(fleet.snapshots())
                .singleElement()
                .matches(table -> table.failure().message().contains("has not answered in 1m"));
        store.release(100);
    }

    @Test
    void aSingleLookEndsHoweverManyPollsHang() throws Exception {
        for (int i = 0; i < 12; i++) {
            tables("lake/t" + i);
        }
        Semaphore store = new Semaphore(0);
        storage.inject(request -> {
            if (request.matches("list .*/lake/t.*")) {
                clock.advance(Duration.ofMinutes(2));
                store.acquireUninterruptibly();
            }
        });
        Duration minute = Duration.ofMinutes(1);
        Settings settings = Settings.DEFAULTS
                .withPoll(new PollSettings(minute, minute, minute, minute, 1))
                .withSources(List.of(source("lake")));
        Fleet fleet = Fleet.forSingleLook(settings, Shard.ALL, storage, clock, MadeUpTable.START);

        OneTimePoll.run(fleet, new OneTimePoll.Progress() {});

        assertThat(fleet.snapshots())
                .hasSize(12)
                .allMatch(table -> table.failure().message().contains("has not answered"));
        store.release(100);
    }

    @Test
    void loadingARemoteStoresClientIsNotHeldAgainstIt() throws Exception {
        tables("lake/a");
        Stores slowToStart = (settings, source) -> {
            Storage hadoop = new AllStores(Map.of()).open(settings, source);
            AtomicBoolean loaded = new AtomicBoolean();
            return (Storage) Proxy.newProxyInstance(
                    getClass().getClassLoader(), new Class<?>[] {Storage.class}, (proxy, method, args) -> {
                        clock.advance(Duration.ofSeconds(loaded.getAndSet(true) ? 0 : 80));
                        try {
                            return method.invoke(hadoop, args);
                        } catch (InvocationTargetException e) {
                            throw e.getCause();
                        }
                    });
        };
        Settings settings =
                Settings.DEFAULTS.withSources(List.of(Source.of("lake", new Location("file://" + folder + "/lake"))));
        Fleet fleet = Fleet.forSingleLook(settings, Shard.ALL, slowToStart, clock, MadeUpTable.START);

        OneTimePoll.run(fleet, new OneTimePoll.Progress() {});
        assertThat(fleet.snapshots()).singleElement().matches(TableSnapshot::isUp);
    }

    @Test
    void aStoreThatKeepsFailingIsNotAskedForEveryFolder() throws Exception {
        tables("lake/a", "lake/b", "lake/c", "lake/d", "lake/e");
        storage.fail(StorageException.Reason.FAILED, request -> request.matches(".*/lake/\\w/.*"));

        assertThat(look(source("lake")).sourceStatuses().get(0).problems()).hasSize(3);
    }

    @Test
    void aTableThatMovesAndLeavesALinkIsStillOneTable() throws Exception {
        tables("lake/old");
        Fleet fleet = look(source("lake"));
        Files.createSymbolicLink(
                folder.resolve("lake/old"), Files.move(folder.resolve("lake/old"), folder.resolve("lake/new")));

        searchAgain(fleet);
        assertThat(fleet.knownTables()).map(Table::id).containsExactly("lake.new");
    }

    @Test
    void excludedFoldersAreNotEvenListed() throws Exception {
        tables("lake/tmp/a", "lake/tmp2", "lake/db/x_old", "lake/db/x", "lake/y_old");
        Source lake = source("lake");

        assertThat(ids(new Source(
                        "lake",
                        lake.root(),
                        lake.searched(),
                        List.of(new Glob("tmp/**"), new Glob("**/*_old")),
                        6,
                        StoreSettings.NONE,
                        TableSettings.NONE)))
                .containsExactly("lake.db.x", "lake.tmp2");
        assertThat(storage.drainRequests())
                .noneMatch(request -> request.contains("/lake/tmp/") || request.endsWith("/lake/tmp"));
    }

    @Test
    void linksAreFollowedOnceAndNeverUpwards() throws Exception {
        tables("lake/real", "outside/linked", "beside");
        Files.createSymbolicLink(folder.resolve("lake/alias"), folder.resolve("lake/real"));
        Files.createSymbolicLink(folder.resolve("lake/mounted"), folder.resolve("outside"));
        Files.createSymbolicLink(folder.resolve("lake/up"), folder);
        Files.createSymbolicLink(folder.resolve("lake/loop"), folder.resolve("lake/loop"));

        assertThat(ids(source("lake"))).containsExactly("lake.mounted.linked", "lake.real");
    }

    @Test
    void aTableUnderTwoSourcesBelongsToTheFirst() throws Exception {
        tables("lake/db/orders", "lake/other");

        assertThat(ids(source("lake/db"), source("lake"))).containsExactly("db.orders", "lake.other");
        assertThat(ids(source("lake"), source("lake/db"))).containsExactly("lake.db.orders", "lake.other");
    }

    @Test
    void aFolderThatCannotBeListedHidesNoOther() throws Exception {
        tables("lake/closed/a", "lake/open/b");
        storage.fail(StorageException.Reason.ACCESS_DENIED, request -> request.contains("closed"));

        Fleet fleet = look(source("lake"));
        assertThat(fleet.snapshots()).map(snapshot -> snapshot.table().id()).containsExactly("lake.open.b");
        assertThat(fleet.sourceStatuses().get(0).problems())
                .containsExactly("the store said no; let the exporter list and read it, or exclude it");
    }

    /** The hashes are from {@code printf %s PATH | sha256sum}. */
    @Test
    void anIdThatWouldLoseSomethingGainsAHash() {
        String tooLong = "lake/" + "x".repeat(96);

        assertThat(TableIds.assign(List.of(
                        "lake/a b", "lake/a_b", "lake/c.d", "lake/c/d", "lake/注文", "lake/" + "x".repeat(95), tooLong)))
                .containsOnly(
                        Map.entry("lake/a b", "lake.a_b-6cdd4403"),
                        Map.entry("lake/a_b", "lake.a_b"),
                        Map.entry("lake/c.d", "lake.c.d-1d9a935f"),
                        Map.entry("lake/c/d", "lake.c.d-8795903a"),
                        Map.entry("lake/注文", "lake.__-afe681f4"),
                        Map.entry("lake/" + "x".repeat(95), "lake." + "x".repeat(95)),
                        Map.entry(tooLong, "lake." + "x".repeat(86) + "-3ff0cd6d"));
    }

    @Test
    void pollsAreSpreadOverTheInterval() {
        Map<Long, Long> perTenth = IntStream.range(0, 2_000)
                .mapToObj(i -> Ticker.phaseMillis("lake.table_" + i, 60_000))
                .collect(Collectors.groupingBy(phase -> phase / 6_000, Collectors.counting()));

        assertThat(perTenth)
                .hasSize(10)
                .allSatisfy((tenth, tables) -> assertThat(tables).isBetween(150L, 250L));
    }

    private static void searchAgain(Fleet fleet) {
        WatchedSource source = fleet.sources().get(0);
        fleet.addSearches(Map.of(source, fleet.search(source, Runnable::run, () -> {})));
    }

    private void tables(String... paths) throws IOException {
        for (String path : paths) {
            new MadeUpTable(folder.resolve(path), 9).upsert(MadeUpTable.START, 1);
        }
    }

    private Source source(String path) {
        Location root = new Location(folder.resolve(path).toString());
        return Source.of(root.name(), root);
    }

    private Fleet look(Source... sources) throws InterruptedException {
        Fleet fleet = Fleet.forSingleLook(
                Settings.DEFAULTS.withSources(List.of(sources)), Shard.ALL, storage, clock, MadeUpTable.START);
        OneTimePoll.run(fleet, new OneTimePoll.Progress() {});
        return fleet;
    }

    private List<String> ids(Source... sources) throws InterruptedException {
        return look(sources).snapshots().stream()
                .map(snapshot -> snapshot.table().id())
                .toList();
    }
}
