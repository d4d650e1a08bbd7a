package io.hudiexporter.spark.embedded;

import io.hudiexporter.app.Exporter;
import io.hudiexporter.app.ExporterOptions;
import io.hudiexporter.app.WebAccessFile;
import io.hudiexporter.journal.StateFolder;
import io.hudiexporter.model.Hint;
import io.hudiexporter.model.Secrets;
import io.hudiexporter.settings.Shard;
import io.hudiexporter.settings.Source;
import io.hudiexporter.settings.parse.ListenAddress;
import io.hudiexporter.settings.parse.PathParser;
import io.hudiexporter.settings.parse.SettingsException;
import io.hudiexporter.spark.bridge.ExporterLaunch;
import io.hudiexporter.spark.bridge.LaunchException;
import io.hudiexporter.spark.bridge.RunningExporter;
import io.hudiexporter.spark.bridge.TableRow;
import io.hudiexporter.spark.bridge.UsedTable;
import io.hudiexporter.web.WebSettings;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The exporter as it runs inside a driver. The plugin makes it by reflection, in the exporter's class loader. */
public final class DriverExporter implements RunningExporter {
    private static final Set<String> ALL_ADDRESSES = Set.of("0.0.0.0", "::");

    private final PathParser paths =
            new PathParser(Path.of("").toAbsolutePath(), Path.of(System.getProperty("user.home")));
    private final ListenAddress address;
    private final DriverSettings settings;
    private final Exporter exporter;

    public DriverExporter(ExporterLaunch launch) {
        LogForwarder.install(launch.log());
        try {
            address = parse(launch.listenAddress());
            settings = new DriverSettings(launch, paths);
            exporter = new Exporter(
                    new ExporterOptions(
                            settings.current(),
                            settings::reload,
                            Shard.ALL,
                            new WebSettings(address.host(), address.port(), null, "", true),
                            () -> WebAccessFile.read(launch.webConfigFile(), paths),
                            StateFolder.NONE),
                    new DriverStores(launch.files()),
                    Clock.systemUTC());
        } catch (SettingsException e) {
            throw new LaunchException(Secrets.safeLine(String.valueOf(e.getMessage()))
                    .replace("--web.listen-address", "spark.hudi.timeline.listenAddress")
                    .replace("--web.config.file", "spark.hudi.timeline.webConfigFile")
                    .replace("--config.file", "spark.hudi.timeline.configFile"));
        }
        var unused = exporter.outOfMemory().thenRun(() -> launch.onFailure().accept("the driver ran out of memory"));
    }

    @Override
    public String url(String publicHost) {
        URI local = URI.create(exporter.url());
        return address.host() == null || ALL_ADDRESSES.contains(address.host())
                ? local.getScheme() + "://" + publicHost + exporter.url().replaceFirst(".*:", ":")
                : exporter.url();
    }

    @Override
    public void watch(List<UsedTable> tables) {
        exporter.reconfigure(() -> settings.withUsed(tables));
    }

    @Override
    public void pollSoon(String path) {
        exporter.hint(new Hint(path, Hint.Change.COMMIT));
    }

    @Override
    public List<TableRow> tables() {
        return TableRows.of(exporter.fleet().snapshots());
    }

    @Override
    public List<String> problems() {
        return Stream.concat(
                        exporter.fleet().sourceStatuses().stream().flatMap(source -> source.problems().stream()),
                        exporter.fleet().emptySources().stream().map(Source::holdsNoTable))
                .map(Secrets::safeLine)
                .toList();
    }

    @Override
    public void close() {
        exporter.close();
    }

    private static ListenAddress parse(String listenAddress) {
        try {
            return ListenAddress.parse(listenAddress);
        } catch (SettingsException e) {
            throw e.at("spark.hudi.timeline.listenAddress");
        }
    }
}
