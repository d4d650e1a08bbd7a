package io.hudiexporter.app;

import io.hudiexporter.model.state.ReloadStatus;
import io.hudiexporter.settings.Settings;
import io.hudiexporter.settings.WebAccess;
import io.hudiexporter.settings.parse.SettingsException;
import io.hudiexporter.sinks.webhook.Webhooks;
import io.hudiexporter.web.WebServer;
import io.hudiexporter.web.api.Reloadable;
import java.time.Clock;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Loads the settings again. All files are read in full before anything changes, so a bad one changes nothing. */
final class Reloader implements Reloadable {
    private static final Logger LOG = LoggerFactory.getLogger(Reloader.class);

    private final ExporterOptions options;
    private final FleetScheduler scheduler;
    private final Webhooks webhooks;
    private final Supplier<WebServer> server;
    private final Clock clock;
    private volatile ReloadStatus status;
    private boolean accessIsBroken;

    Reloader(
            ExporterOptions options,
            FleetScheduler scheduler,
            Webhooks webhooks,
            Supplier<WebServer> server,
            Clock clock) {
        this.options = options;
        this.scheduler = scheduler;
        this.webhooks = webhooks;
        this.server = server;
        this.clock = clock;
        this.status = new ReloadStatus(true, clock.instant());
    }

    @Override
    public synchronized Optional<String> reload() {
        try {
            Settings settings = options.reloadSettings().get();
            applyAccess(options.access().get());
            apply(settings);
            status = new ReloadStatus(true, clock.instant());
            LOG.info("settings reloaded");
            return Optional.empty();
        } catch (SettingsException | CompletionException e) {
            status = new ReloadStatus(false, status.loadedAt());
            LOG.atError()
                    .addKeyValue("reason", e.getMessage())
                    .log("reload failed, and the old settings stay in force");
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }

    synchronized void reconfigure(Supplier<Settings> settings) {
        apply(settings.get());
    }

    @Override
    public ReloadStatus status() {
        return status;
    }

    /** Certificates are renewed by programs that send no signal. */
    synchronized void followAccessFiles() {
        try {
            applyAccess(options.access().get());
            accessIsBroken = false;
        } catch (SettingsException | CompletionException e) {
            if (!accessIsBroken) {
                LOG.atWarn()
                        .addKeyValue("reason", e.getMessage())
                        .log("the web settings cannot be used, and the old ones stay in force");
            }
            accessIsBroken = true;
        }
    }

    private void apply(Settings settings) {
        webhooks.configure(settings.webhooks());
        scheduler
                .reconfigure(settings)
                .toCompletionStage()
                .toCompletableFuture()
                .join();
    }

    private void applyAccess(WebAccess access) {
        if ((access.tls() == null) != (server.get().access().tls() == null)) {
            throw new SettingsException("turning TLS on or off needs a restart");
        }
        server.get().update(access).toCompletionStage().toCompletableFuture().join();
    }
}
