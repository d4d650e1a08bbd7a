package io.hudiexporter.cli;

import io.hudiexporter.app.Exporter;
import io.hudiexporter.app.ExporterOptions;
import io.hudiexporter.journal.StateFolder;
import io.hudiexporter.model.Location;
import io.hudiexporter.settings.PollSettings;
import io.hudiexporter.settings.Settings;
import io.hudiexporter.settings.Shard;
import io.hudiexporter.settings.Source;
import io.hudiexporter.settings.WebAccess;
import io.hudiexporter.storage.AllStores;
import io.hudiexporter.storage.Stores;
import io.hudiexporter.testing.Http;
import io.hudiexporter.web.WebSettings;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** The whole exporter in this JVM, on a free port. */
public final class TestExporter implements AutoCloseable {
    public static final PollSettings FAST = new PollSettings(
            Duration.ofMillis(100), Duration.ofMillis(100), Duration.ofMillis(100), Duration.ofMinutes(1), 4);
    public static final WebSettings ANY_PORT = new WebSettings("127.0.0.1", 0, null, "", true);

    public final Http http;
    private final Exporter exporter;

    public TestExporter(Settings settings, WebSettings web, Stores stores, Clock clock) {
        this(settings, web, WebAccess.OPEN, stores, clock);
    }

    public TestExporter(Settings settings, WebSettings web, WebAccess access, Stores stores, Clock clock) {
        this(
                new ExporterOptions(settings, () -> settings, Shard.ALL, web, () -> access, StateFolder.NONE),
                stores,
                clock);
    }

    public TestExporter(ExporterOptions plan, Stores stores, Clock clock) {
        exporter = new Exporter(plan, stores, clock);
        http = new Http(exporter.url());
    }

    /** An exporter that asks for its settings again at each reload. */
    public static TestExporter reloading(Supplier<Settings> settings, Clock clock) {
        return new TestExporter(
                new ExporterOptions(
                        settings.get(), settings, Shard.ALL, ANY_PORT, () -> WebAccess.OPEN, StateFolder.NONE),
                new AllStores(Map.of()),
                clock);
    }

    public static Settings watching(Path lake, PollSettings poll) {
        return Settings.DEFAULTS.withPoll(poll).withSources(List.of(Source.of("lake", new Location(lake.toString()))));
    }

    public CompletableFuture<String> outOfMemory() {
        return exporter.outOfMemory();
    }

    @Override
    public void close() {
        exporter.close();
    }
}
