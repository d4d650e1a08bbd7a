package io.hudiexporter.spark;

import io.hudiexporter.spark.host.DriverFileSystems;
import io.hudiexporter.spark.host.EmbeddedExporter;
import io.hudiexporter.spark.host.PluginLog;
import io.hudiexporter.spark.host.PluginThreads;
import io.hudiexporter.spark.tab.SparkUiAdapter;
import io.hudiexporter.spark.tab.TabHtml;
import io.hudiexporter.spark.tables.UsageListener;
import io.hudiexporter.spark.tables.UsedTables;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadFactory;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkFiles;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.PluginContext;

/** Starts the plugin's parts with the context, and ends them with it. Nothing here waits for storage or the exporter. */
public final class TimelineDriverPlugin implements DriverPlugin {
    private static final Duration WAIT_FOR_EXPORTER = Duration.ofSeconds(5);
    private static final Duration WAIT_FOR_STORAGE = Duration.ofSeconds(1);

    private static final String USE_THE_UI = "use this Spark's UI";

    private final PluginLog log = new PluginLog();
    private final PluginThreads threads = new PluginThreads(log);
    private final ThreadFactory lookupThread = threads.named("tables");

    /** They run in the reverse order of the start. */
    private final Deque<PluginLog.Step> stops = new ArrayDeque<>();

    @Override
    public synchronized Map<String, String> init(SparkContext context, PluginContext plugin) {
        log.attempt("start", () -> start(context));
        return Map.of();
    }

    @Override
    public synchronized void shutdown() {
        log.close();
        // Spark's own threads stop a context while they are interrupted, and must stay so.
        boolean wasInterrupted = Thread.interrupted();
        while (!stops.isEmpty()) {
            log.attempt("stop", stops.pop());
        }
        if (wasInterrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private void start(SparkContext context) throws IOException {
        PluginSettings settings = new PluginSettings(context.getConf());
        settings.unknownKeys()
                .forEach(key -> log.warn("Hudi Timeline ignores " + key + "; its settings are "
                        + String.join(", ", PluginSettings.NAMES)));
        Optional<String> central = settings.url();
        DriverFileSystems files = new DriverFileSystems(context.hadoopConfiguration());
        stops.push(() -> closeInBackground(files));
        Callable<String> content =
                central.isPresent() ? linkTo(central.get(), settings, context, files) : embed(settings, context, files);
        log.attempt(USE_THE_UI, () -> {
            Optional<SparkUiAdapter> ui = SparkUiAdapter.of(context);
            if (ui.isPresent()) {
                ui.get().addTab(orNotice(content));
            }
        });
    }

    private Callable<String> linkTo(
            String url, PluginSettings settings, SparkContext context, DriverFileSystems files) {
        UsedTables tables = new UsedTables(files, used -> {}, path -> {}, lookupThread, log);
        if (context.uiWebUrl().isDefined()) {
            follow(context, tables);
        }
        log.info("Hudi Timeline links to " + url + "/ui");
        return () -> TabHtml.central(url, settings.paths(), tables.current());
    }

    private Callable<String> embed(PluginSettings settings, SparkContext context, DriverFileSystems files) {
        Binding binding = Binding.choose(settings, boundUi(context));
        List<String> notices = Stream.ofNullable(binding.notice()).toList();
        notices.forEach(log::warn);
        EmbeddedExporter exporter = new EmbeddedExporter(
                new EmbeddedExporter.Options(
                        binding.address(),
                        publicHost(context),
                        settings.paths(),
                        settings.configFile(),
                        settings.webConfigFile(),
                        Path.of(SparkFiles.getRootDirectory())),
                threads,
                log);
        stops.push(() -> exporter.stop(WAIT_FOR_EXPORTER));
        exporter.start(files);
        UsedTables tables = new UsedTables(files, exporter::watch, exporter::pollSoon, lookupThread, log);
        follow(context, tables);
        return () -> TabHtml.embedded(exporter.status(), tables.current(), notices);
    }

    private void follow(SparkContext context, UsedTables tables) {
        stops.push(() -> tables.stop(WAIT_FOR_STORAGE));
        log.attempt("follow this Spark's queries", () -> context.addSparkListener(new UsageListener(tables, log)));
    }

    /** A client of a dead store can take long to close. */
    private void closeInBackground(DriverFileSystems files) throws InterruptedException {
        Thread closer = threads.named("closer").newThread(files::close);
        closer.start();
        closer.join(WAIT_FOR_STORAGE.toMillis());
    }

    /** Empty if there is none, or if this Spark does not say. The exporter then stays on loopback. */
    private Optional<Binding.SparkUi> boundUi(SparkContext context) {
        try {
            Optional<SparkUiAdapter> ui = SparkUiAdapter.of(context);
            return ui.isEmpty()
                    ? Optional.empty()
                    : Optional.of(
                            new Binding.SparkUi(ui.get().boundHost(), ui.get().usesTls()));
        } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
            log.failure(USE_THE_UI, e);
            return Optional.empty();
        }
    }

    /** The name that Spark gives its own UI. */
    private static String publicHost(SparkContext context) {
        return Binding.inUrl(System.getenv()
                .getOrDefault("SPARK_PUBLIC_DNS", context.getConf().get("spark.driver.host", "localhost")));
    }

    private Supplier<String> orNotice(Callable<String> content) {
        return () -> {
            try {
                return content.call();
            } catch (Exception | LinkageError e) {
                log.failure("list its tables", e);
                return TabHtml.notice("The tables cannot be listed just now. Reload this page.");
            }
        };
    }
}
