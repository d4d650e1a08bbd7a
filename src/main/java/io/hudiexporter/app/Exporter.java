package io.hudiexporter.app;

import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.fleet.Fleet;
import io.hudiexporter.journal.Journal;
import io.hudiexporter.journal.JournalException;
import io.hudiexporter.model.BuildInfo;
import io.hudiexporter.model.Hint;
import io.hudiexporter.model.state.Table;
import io.hudiexporter.query.EventFinder;
import io.hudiexporter.schedule.ConcurrencyLimit;
import io.hudiexporter.settings.Settings;
import io.hudiexporter.settings.WebAccess;
import io.hudiexporter.settings.parse.SettingsException;
import io.hudiexporter.sinks.grafana.GrafanaSink;
import io.hudiexporter.sinks.webhook.Webhooks;
import io.hudiexporter.storage.Stores;
import io.hudiexporter.web.WebServer;
import io.hudiexporter.web.WebSettings;
import io.hudiexporter.web.api.EventJson;
import io.hudiexporter.web.api.RouteDependencies;
import io.hudiexporter.web.api.TableAccess;
import io.hudiexporter.web.http.Json;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import java.net.UnknownHostException;
import java.time.Clock;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running exporter. It shares no state with another in the same JVM, and closing it also closes its stores. */
public final class Exporter implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Exporter.class);

    /** A request that hangs must not hold up the exit. */
    private static final int SECONDS_TO_CLOSE = 3;

    private static final int ACCESS_CHECK_MILLIS = 5_000;
    private static final int PRUNING_MILLIS = 300_000;

    /** The default is two for each core, however few are used. */
    private static final int EVENT_LOOPS = 4;

    /** One each for the pruning, the access files and the pipelines. A pool starts all its threads in time. */
    private static final int WORKERS = 3;

    private final Vertx vertx;
    private final Stores stores;
    private final Fleet fleet;
    private final ConcurrencyLimit queryLimit = new ConcurrencyLimit(
            "query", () -> TableAccess.readsAtATime(Runtime.getRuntime().maxMemory()));
    private final FleetScheduler scheduler;
    private final Reloader reloader;
    private final Journal journal;
    private final GrafanaSink grafana;
    private final Webhooks webhooks;
    private final CompletableFuture<WebServer> server = new CompletableFuture<>();

    /** Binds the port first, so that a start that fails has touched neither storage nor the journal. */
    public Exporter(ExporterOptions options, Stores stores, Clock clock) {
        WebAccess access = options.access().get();
        this.stores = stores;
        journal = new Journal(clock);
        fleet = Fleet.forWatching(options.settings(), options.shard(), stores, journal, clock);
        // Vert.x would otherwise make a cache folder, which a read-only container refuses.
        vertx = Vertx.vertx(new VertxOptions()
                .setUseDaemonThread(true)
                .setEventLoopPoolSize(EVENT_LOOPS)
                .setWorkerPoolSize(WORKERS)
                .setInternalBlockingPoolSize(WORKERS)
                .setFileSystemOptions(new FileSystemOptions()
                        .setClassPathResolvingEnabled(false)
                        .setFileCachingEnabled(false)));
        grafana = new GrafanaSink(
                journal,
                () -> fleet.settings().grafana(),
                event -> options.web().serveApi() ? server.join().links().event(event) : null,
                clock);
        webhooks = new Webhooks(
                journal,
                event -> Json.oneLine(EventJson.of(
                        event, options.web().serveApi() ? server.join().links() : null)),
                clock);
        scheduler = new FleetScheduler(vertx, fleet, clock);
        reloader = new Reloader(options, scheduler, webhooks, server::join, clock);
        BuildInfo build = Build.info();
        try {
            server.complete(WebServer.start(
                            vertx,
                            options.web(),
                            access,
                            new RouteDependencies(
                                    fleet,
                                    queryLimit,
                                    scheduler.ready()::isComplete,
                                    scheduler::status,
                                    new EventFinder(journal, fleet::ownTables),
                                    journal.feed(),
                                    tables -> scheduler.hint(tables, false),
                                    () -> grafana.status().withWebhooks(webhooks.statuses()),
                                    reloader,
                                    build,
                                    clock))
                    .toCompletionStage()
                    .toCompletableFuture()
                    .join());
            journal.open(options.state());
        } catch (JournalException e) {
            close();
            throw new SettingsException(e.describe());
        } catch (CompletionException e) {
            close();
            throw cannotListen(options.web(), requireNonNullElse(e.getCause(), e));
        }
        LOG.atInfo()
                .addKeyValue("version", build.version())
                .addKeyValue("url", url())
                .log("listening");
        webhooks.configure(options.settings().webhooks());
        scheduler.start();
        grafana.start();
        vertx.setPeriodic(PRUNING_MILLIS, id -> vertx.executeBlocking(this::prune, false));
        if (!access.equals(WebAccess.OPEN)) {
            vertx.setPeriodic(
                    ACCESS_CHECK_MILLIS, id -> vertx.executeBlocking(Executors.callable(reloader::followAccessFiles)));
        }
    }

    public String url() {
        return server.join().localUrl();
    }

    public Future<Void> ready() {
        return scheduler.ready();
    }

    /** Completes with a message when a poll or a request runs out of memory. Any thread may have been hit. */
    public CompletableFuture<String> outOfMemory() {
        return fleet.outOfMemory();
    }

    /** Blocks. */
    public void reload() {
        reloader.reload();
    }

    /** Applies settings without reading any file. It blocks, and asks for them when no reload is running. */
    public void reconfigure(Supplier<Settings> settings) {
        reloader.reconfigure(settings);
    }

    /** Has the table polled soon, if a source reaches it. */
    public void hint(Hint hint) {
        scheduler.hint(fleet.resolve(hint).stream().toList(), false);
    }

    public Fleet fleet() {
        return fleet;
    }

    @Override
    public void close() {
        try {
            vertx.close().await(SECONDS_TO_CLOSE, TimeUnit.SECONDS);
        } catch (TimeoutException e) {
            LOG.debug("stopping with requests still open");
        }
        grafana.close();
        webhooks.close();
        // A poll that is interrupted may misjudge its table, so the journal closes first.
        journal.close();
        scheduler.close();
        fleet.close();
        queryLimit.close();
        if (server.isDone()) {
            server.join().close();
        }
        stores.close();
    }

    /** The journal logs its own failures. */
    private boolean prune() throws JournalException {
        journal.prune(fleet.ownTables().stream().map(Table::location).toList());
        return true;
    }

    private static SettingsException cannotListen(WebSettings web, Throwable cause) {
        String reason = cause instanceof UnknownHostException ? "unknown host" : String.valueOf(cause.getMessage());
        return new SettingsException("cannot listen on " + Objects.toString(web.host(), "") + ":" + web.port() + " ("
                + reason + "); choose another address with --web.listen-address");
    }
}
