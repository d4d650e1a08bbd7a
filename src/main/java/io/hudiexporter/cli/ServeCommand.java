package io.hudiexporter.cli;

import io.hudiexporter.app.ExporterOptions;
import io.hudiexporter.journal.StateFolder;
import io.hudiexporter.model.Location;
import io.hudiexporter.settings.PollSettings;
import io.hudiexporter.settings.Settings;
import io.hudiexporter.settings.parse.PathArgument;
import io.hudiexporter.settings.parse.SettingsException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "serve", description = "Watch tables, and serve their metrics and the API.")
final class ServeCommand implements Callable<Integer> {
    private final ProcessEnvironment process;

    @Parameters(
            paramLabel = "[NAME=]PATH",
            description = "A table, or a folder that is searched for tables: local, s3://, hdfs://, abfss:// or gs://.")
    private final List<String> paths = new ArrayList<>();

    @Mixin
    private final CommonOptions common = new CommonOptions();

    @Mixin
    private final WebOptions webOptions = new WebOptions();

    @Mixin
    private final EventOptions events = new EventOptions();

    ServeCommand(ProcessEnvironment process) {
        this.process = process;
    }

    @Override
    public Integer call() throws IOException {
        common.startLogging();
        List<PathArgument> arguments = paths.stream()
                .map(path -> PathArgument.parse(path, process.paths()))
                .toList();
        arguments.forEach(argument -> requireExisting(argument.location()));
        ExporterOptions options = webOptions.exporterOptions(process, common, () -> load(arguments));
        StateFolder state = events.chosenFolder(process)
                .orElseGet(
                        () -> EventOptions.defaultFolder(process, options.web().port()));
        if (common.reportIfOnlyChecking(process, options.settings())) {
            return 0;
        }
        return Shutdown.serveUntilSignal(shutdown -> shutdown.serve(options.keepingStateIn(state), process));
    }

    /** A reload requires sources too, so that a half-written file does not drop every table. */
    private Settings load(List<PathArgument> arguments) {
        Settings loaded = common.load(process, PollSettings.DEFAULTS);
        Settings settings = loaded.withSources(PathArgument.addTo(loaded.sources(), arguments));
        common.requireSources(settings);
        return events.applyTo(settings, process);
    }

    /** A missing local path on the command line is far more likely a typing mistake than an outage. */
    private static void requireExisting(Location location) {
        if (location.isLocal() && Files.notExists(Path.of(location.text()))) {
            throw new SettingsException(location + " does not exist; check the path");
        }
    }
}
