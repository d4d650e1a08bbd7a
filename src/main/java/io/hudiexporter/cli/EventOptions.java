package io.hudiexporter.cli;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.journal.StateFolder;
import io.hudiexporter.settings.GrafanaSettings;
import io.hudiexporter.settings.Settings;
import io.hudiexporter.settings.parse.GrafanaSettingsParser;
import io.hudiexporter.settings.parse.SettingsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say where events are kept and sent. */
final class EventOptions {
    @Option(
            names = "--state.dir",
            paramLabel = "FOLDER",
            description = "The folder for the journal of events (default: under $XDG_STATE_HOME, one for each port).")
    private @Nullable String stateFolder;

    @Option(names = "--grafana.url", paramLabel = "URL", description = "Post events to this Grafana as annotations.")
    private @Nullable String grafanaUrl;

    @Option(
            names = "--grafana.token-file",
            paramLabel = "FILE",
            description = "A file with the token of a Grafana service account that has the Editor role.")
    private @Nullable String tokenFile;

    /** Lets the flags override the settings. */
    Settings applyTo(Settings settings, ProcessEnvironment process) {
        GrafanaSettings grafana = settings.grafana()
                .overlaidWith(
                        Flags.parse("--grafana.url", grafanaUrl, GrafanaSettingsParser::url)
                                .orElse(null),
                        Flags.parse("--grafana.token-file", tokenFile, process.paths()::file)
                                .map(Path::toString)
                                .orElse(null));
        if (tokenFile != null && !grafana.isOn()) {
            throw new SettingsException("--grafana.token-file is of no use alone; add --grafana.url");
        }
        // Only the flag is checked, because a file named in the settings may be a secret that is mounted later.
        if (tokenFile != null && Files.notExists(Path.of(requireNonNull(grafana.tokenFile())))) {
            throw new SettingsException(
                    "--grafana.token-file: " + grafana.tokenFile() + " does not exist; check the path");
        }
        return settings.withGrafana(grafana);
    }

    Optional<StateFolder> chosenFolder(ProcessEnvironment process) {
        return Flags.parse("--state.dir", stateFolder, process.paths()::file).map(path -> new StateFolder(path, true));
    }

    /** With port 0 there is no folder, because the next process would get another port and not find the journal. */
    static StateFolder defaultFolder(ProcessEnvironment process, int port) {
        String stateHome = process.environment().get("XDG_STATE_HOME");
        Path base = process.paths().file(stateHome != null && stateHome.startsWith("/") ? stateHome : "~/.local/state");
        return port == 0
                ? StateFolder.NONE
                : new StateFolder(base.resolve(Main.NAME).resolve(String.valueOf(port)), false);
    }
}
