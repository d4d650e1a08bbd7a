package io.hudiexporter.cli;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.app.OneTimePoll;
import io.hudiexporter.fleet.Fleet;
import io.hudiexporter.metrics.Exposition;
import io.hudiexporter.model.Labelled;
import io.hudiexporter.model.state.SourceStatus;
import io.hudiexporter.model.state.Table;
import io.hudiexporter.model.state.TableSnapshot;
import io.hudiexporter.settings.PollSettings;
import io.hudiexporter.settings.Settings;
import io.hudiexporter.settings.Shard;
import io.hudiexporter.settings.TableOverride;
import io.hudiexporter.settings.parse.PathArgument;
import io.hudiexporter.settings.parse.SettingsException;
import io.hudiexporter.settings.parse.TimeParser;
import io.hudiexporter.storage.Stores;
import io.hudiexporter.web.api.TableJson;
import io.hudiexporter.web.http.Json;
import io.hudiexporter.web.http.Links;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = CheckCommand.NAME,
        description = "Read tables once, and print the findings, worst first.",
        footer = "%nExit codes: 0 fine, 1 warning, 2 critical, 3 bad usage or something could not be read.")
final class CheckCommand implements Callable<Integer> {
    static final String NAME = "check";

    private enum Format implements Labelled {
        TEXT,
        JSON,
        PROMETHEUS
    }

    private final ProcessEnvironment process;

    @Option(names = "--no-web.ui", description = "Give findings no link, as for an exporter that serves no page.")
    private boolean withoutUi;

    @Parameters(
            paramLabel = "[NAME=]PATH",
            description = "A table, or a folder that is searched for tables (default: the configured sources).")
    private final List<String> paths = new ArrayList<>();

    @Option(names = "--format", paramLabel = "FORMAT", description = "text, json or prometheus (default: text).")
    private @Nullable String formatName;

    @Option(
            names = "--at",
            paramLabel = "TIME",
            description = "Use this as the current time, such as 2026-03-07T22:30:00Z.")
    private @Nullable String at;

    @Option(
            names = {"-v", "--verbose"},
            description = "Also list every table, with the thresholds in force.")
    private boolean verbose;

    @Mixin
    private final CommonOptions common = new CommonOptions();

    CheckCommand(ProcessEnvironment process) {
        this.process = process;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        common.startLogging();
        Settings loaded = common.load(process, PollSettings.DEFAULTS);
        Shard shard = common.shard();
        Format format =
                Flags.parse("--format", formatName, Flags.oneOf(Format.class)).orElse(Format.TEXT);
        Instant now = Flags.parse("--at", at, TimeParser::moment)
                .orElse(process.clock().instant());
        Links links =
                common.externalUrl().filter(url -> !withoutUi).map(Links::new).orElse(null);
        Settings settings = loaded.withSources(PathArgument.replace(
                loaded.sources(),
                paths.stream()
                        .map(path -> PathArgument.parse(path, process.paths()))
                        .toList()));
        if (common.reportIfOnlyChecking(process, settings)) {
            return CheckStatus.OK.exitCode();
        }
        common.requireSources(settings);

        Fleet fleet;
        try (Stores stores = process.stores();
                ProgressLine progress = ProgressLine.on(process)) {
            fleet = Fleet.forSingleLook(settings, shard, stores, process.clock(), now);
            OneTimePoll.run(fleet, progress);
        }
        List<TableSnapshot> tables = fleet.snapshots();
        List<SourceStatus> sources = fleet.sourceStatuses();
        sources.stream().flatMap(source -> source.problems().stream()).forEachOrdered(process::printError);
        tables.stream()
                .filter(TableSnapshot::ranOutOfMemory)
                .forEachOrdered(table -> process.printError(table.table().id() + ": "
                        + requireNonNull(table.failure()).message()));
        fleet.emptySources().forEach(source -> process.printError(source.holdsNoTable()));
        if (tables.stream().filter(TableSnapshot::isGone).count()
                == fleet.knownTables().size()) {
            tables.forEach(table -> process.printError("no Hudi table was found: "
                    + requireNonNull(table.failure()).message() + "; check the path"));
            return CheckStatus.UNKNOWN.exitCode();
        }
        warnOfUnmatchedOverrides(settings, fleet.knownTables());
        fleet.inputMistakes().forEach(process::printError);

        CheckStatus status = CheckStatus.of(tables, sources);
        // The report is written in one piece, so that a reader such as head does not close the pipe halfway.
        StringWriter report = new StringWriter();
        PrintWriter out = new PrintWriter(report);
        switch (format) {
            case TEXT -> new TextReport(out, links).print(status, tables, sources, now);
            case JSON -> out.println(Json.pretty(TableJson.list(tables, links)));
            case PROMETHEUS -> Exposition.writeTables(out, settings.series(), tables, now);
        }
        if (verbose) {
            ThresholdReport.print(format == Format.TEXT ? out : process.err(), fleet);
        }
        process.out().print(report);
        if (process.out().checkError()) {
            throw new SettingsException("the report could not be written; check where the output goes");
        }
        return status.exitCode();
    }

    private void warnOfUnmatchedOverrides(Settings settings, List<Table> tables) {
        for (TableOverride override : settings.overrides()) {
            if (tables.stream().noneMatch(table -> override.match().matches(table.id()))) {
                process.printError(
                        "the override \"" + override.match() + "\" matches no table that was checked; ids look like "
                                + tables.get(0).id());
            }
        }
    }
}
