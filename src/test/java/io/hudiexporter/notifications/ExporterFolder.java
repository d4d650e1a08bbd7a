package io.hudiexporter.notifications;

import io.hudiexporter.app.ExporterOptions;
import io.hudiexporter.cli.TestExporter;
import io.hudiexporter.journal.StateFolder;
import io.hudiexporter.settings.PollSettings;
import io.hudiexporter.settings.Settings;
import io.hudiexporter.settings.Shard;
import io.hudiexporter.settings.WebAccess;
import io.hudiexporter.settings.parse.ConfigFile;
import io.hudiexporter.settings.parse.PathParser;
import io.hudiexporter.testing.Daemon;
import io.hudiexporter.testing.FaultyStorage;
import io.hudiexporter.web.WebSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import java.util.function.Supplier;

/** A folder with a settings file and a journal, from which exporters are started. */
record ExporterFolder(Path path) {
    static final String SETTINGS_FILE = "hudi.yml";
    static final String OFTEN = "poll: {interval: 100ms, idle_interval: 100ms}\nsources: [lake]\n";

    void configure(String settings) throws IOException {
        Files.writeString(path.resolve(SETTINGS_FILE), settings);
    }

    /** In this JVM, and ready. */
    TestExporter start() {
        return start(TestExporter.ANY_PORT);
    }

    TestExporter start(WebSettings web) {
        TestExporter exporter = start(web, Shard.ALL, WebAccess.OPEN, new FaultyStorage());
        exporter.http.whenReady();
        return exporter;
    }

    TestExporter start(WebSettings web, Shard shard, WebAccess access, FaultyStorage storage) {
        Supplier<Settings> settings =
                () -> ConfigFile.read(SETTINGS_FILE, PollSettings.DEFAULTS, new PathParser(path, path), Map.of());
        StateFolder state = new StateFolder(path.resolve("state" + shard.index()), true);
        return new TestExporter(
                new ExporterOptions(settings.get(), settings, shard, web, () -> access, state),
                storage,
                Clock.systemUTC());
    }

    Daemon startPackaged(Map<String, String> environment, String logLevel) throws IOException {
        return Daemon.exporter(
                environment,
                Daemon.packagedJar(),
                path,
                "--config.file=" + SETTINGS_FILE,
                "--state.dir=state",
                "--log.level=" + logLevel);
    }
}
