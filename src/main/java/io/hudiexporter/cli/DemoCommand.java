package io.hudiexporter.cli;

import io.hudiexporter.app.Exporter;
import io.hudiexporter.app.ExporterOptions;
import io.hudiexporter.demo.DemoLake;
import io.hudiexporter.journal.StateFolder;
import io.hudiexporter.model.Location;
import io.hudiexporter.settings.PollSettings;
import io.hudiexporter.settings.Settings;
import io.hudiexporter.settings.parse.PathArgument;
import io.hudiexporter.settings.parse.SettingsException;
import io.hudiexporter.web.WebSettings;
import java.io.Closeable;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.file.PathUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "demo", description = "Serve a small sample lake, in which some tables have problems.")
final class DemoCommand implements Callable<Integer> {
    private static final String SOURCE = "demo";
    private static final Duration INTERVAL = Duration.ofSeconds(2);
    private static final int REPLAY_STEP_MILLIS = 250;

    private final ProcessEnvironment process;

    @Mixin
    private final CommonOptions common = new CommonOptions();

    @Mixin
    private final WebOptions webOptions = new WebOptions();

    @Mixin
    private final EventOptions events = new EventOptions();

    /** The launcher and the image run this to record which classes a start loads. */
    @Option(names = "--exit-when-ready", hidden = true)
    private boolean exitWhenReady;

    DemoCommand(ProcessEnvironment process) {
        this.process = process;
    }

    @Override
    public Integer call() throws IOException {
        common.startLogging();
        if (common.reportIfOnlyChecking(
                process,
                webOptions
                        .exporterOptions(process, common, () -> load(List.of()))
                        .settings())) {
            return 0;
        }
        return Shutdown.serveUntilSignal(shutdown -> {
            Path folder = temporaryFolder();
            shutdown.<Closeable>closeOnExit(() -> PathUtils.deleteDirectory(folder));
            Path lake = folder.resolve(SOURCE);
            shutdown.closeOnExit(
                    replayInBackground(new DemoLake(lake, process.clock().instant())));
            ExporterOptions options = webOptions.exporterOptions(
                    process, common, () -> load(List.of(new PathArgument(SOURCE, new Location(lake.toString())))));
            Exporter exporter = shutdown.serve(
                    options.keepingStateIn(
                            events.chosenFolder(process).orElse(new StateFolder(folder.resolve("state"), false))),
                    process);
            exporter.ready().onSuccess(nothing -> printIntroduction(exporter.url(), lake, options.web()));
            if (exitWhenReady) {
                exporter.ready().onSuccess(nothing -> shutdown.exit());
            }
        });
    }

    private Settings load(List<PathArgument> lake) {
        Settings loaded = common.load(process, PollSettings.DEFAULTS.withInterval(INTERVAL));
        return events.applyTo(loaded.withSources(PathArgument.addTo(loaded.sources(), lake)), process);
    }

    private static Path temporaryFolder() {
        try {
            return Files.createTempDirectory("hudi-lake-").toAbsolutePath();
        } catch (IOException e) {
            throw new SettingsException("cannot create the demo's lake in " + System.getProperty("java.io.tmpdir")
                    + "; name a writable folder with -Djava.io.tmpdir in JAVA_OPTS");
        }
    }

    private AutoCloseable replayInBackground(DemoLake lake) {
        ScheduledExecutorService writer = Executors.newSingleThreadScheduledExecutor();
        var unused = writer.scheduleWithFixedDelay(
                () -> {
                    try {
                        lake.advanceTo(process.clock().instant());
                    } catch (IOException e) {
                        process.printError("the demo's lake has stopped moving: " + e);
                        writer.shutdown();
                    }
                },
                0,
                REPLAY_STEP_MILLIS,
                TimeUnit.MILLISECONDS);
        return () -> {
            writer.shutdown();
            writer.awaitTermination(1, TimeUnit.SECONDS);
        };
    }

    private void printIntroduction(String url, Path lake, WebSettings web) {
        PrintWriter out = process.out();
        out.printf("%nThese tables are replayed: timelines that Hudi really wrote, played again at today's times.%n%n");
        DemoLake.descriptions()
                .forEach((path, description) ->
                        out.printf("  %-23s %s%n", SOURCE + "." + path.replace('/', '.'), description));
        out.printf("%nOpen:%n");
        if (web.serveApi()) {
            out.printf("  %-15s %s/ui%n", "all tables", url);
            out.printf("  %-15s %s/ui?table=%s.web.clicks%n", "the stuck one", url, SOURCE);
            out.printf("  %-15s %s/ui?table=%s.web.sessions%n", "the cascade", url, SOURCE);
            out.printf("  %-15s %s/ui?table=%s.crm.customers&tab=schema%n", "schema changes", url, SOURCE);
            out.printf("  %-15s %s/ui?table=%s.trips.raw&tab=pipeline%n", "a pipeline", url, SOURCE);
            out.printf("  %-15s %s/api/v1/tables%n", "as JSON", url);
        }
        out.printf("  %-15s %s/metrics%n", "metrics", url);
        out.printf(
                "%nOr, in another terminal:%n  bin/%s check %s%n%nCtrl-C stops the demo and deletes its lake.%n",
                Main.NAME, lake);
    }
}
