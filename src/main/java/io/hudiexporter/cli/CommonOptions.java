package io.hudiexporter.cli;

import io.hudiexporter.model.Text;
import io.hudiexporter.settings.PollSettings;
import io.hudiexporter.settings.SeriesSet;
import io.hudiexporter.settings.Settings;
import io.hudiexporter.settings.Shard;
import io.hudiexporter.settings.TableSettings;
import io.hudiexporter.settings.Thresholds;
import io.hudiexporter.settings.parse.ConfigFile;
import io.hudiexporter.settings.parse.SettingsException;
import io.hudiexporter.settings.parse.TimeParser;
import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that every command takes. */
final class CommonOptions {
    private static final Pattern SHARD = Pattern.compile("(\\d{1,4})/(\\d{1,4})");

    @Option(names = "--config.file", paramLabel = "FILE", description = "A YAML settings file. Flags override it.")
    private @Nullable String configFile;

    @Option(names = "--config.check", description = "Check the settings, and exit.")
    private boolean checkOnly;

    @Option(
            names = "--poll.interval",
            paramLabel = "DURATION",
            description = "Time between polls of a table (default: 1m; in the demo, 2s).")
    private @Nullable String interval;

    @Option(
            names = "--timezone",
            paramLabel = "ZONE",
            description = "The time zone of instant times, such as Asia/Shanghai (default: inferred for each table).")
    private @Nullable String timezone;

    @Option(
            names = "--metrics.series",
            paramLabel = "SET",
            description = "all, or minimal for only what the alerts and the fleet dashboard need (default: all).")
    private @Nullable String series;

    @Option(
            names = "--web.external-url",
            paramLabel = "URL",
            description = "The URL that links to the exporter start with.")
    private @Nullable String externalUrl;

    @Option(names = "--log.level", paramLabel = "LEVEL", description = "debug, info, warn or error (default: info).")
    private @Nullable String logLevel;

    @Option(names = "--log.format", paramLabel = "FORMAT", description = "logfmt or json (default: logfmt).")
    private @Nullable String logFormat;

    @Option(
            names = "--shard",
            paramLabel = "I/N",
            description = "Split the tables into N shards and poll only shard I, counted from 0 (default: 0/1).")
    private @Nullable String shard;

    void startLogging() {
        Logging.apply(
                Flags.parse("--log.level", logLevel, Flags.oneOf(Logging.Verbosity.class))
                        .orElse(Logging.Verbosity.INFO),
                Flags.parse("--log.format", logFormat, Flags.oneOf(LogLine.Format.class))
                        .orElse(LogLine.Format.LOGFMT));
    }

    Shard shard() {
        return Flags.parse("--shard", shard, CommonOptions::parseShard).orElse(Shard.ALL);
    }

    /** Reads the settings file, and lets the flags override it. */
    Settings load(ProcessEnvironment process, PollSettings pollDefaults) {
        Settings defaults = Settings.DEFAULTS.withPoll(pollDefaults);
        Settings settings = configFile == null
                ? defaults
                : ConfigFile.read(configFile, defaults.poll(), process.paths(), process.environment());
        PollSettings poll = settings.poll();
        ZoneId zone = Flags.parse("--timezone", timezone, TimeParser::zone).orElse(null);
        return settings.withPoll(Flags.parse("--poll.interval", interval, TimeParser::interval)
                        .map(poll::withInterval)
                        .orElse(poll))
                .withSeries(Flags.parse("--metrics.series", series, Flags.oneOf(SeriesSet.class))
                        .orElse(settings.series()))
                .withDefaults(settings.defaults()
                        .overlaidWith(new TableSettings(Map.of(), zone, null, Thresholds.NONE, null)));
    }

    Optional<String> externalUrl() {
        return Flags.parse("--web.external-url", externalUrl, WebOptions::externalUrl);
    }

    /** With {@code --config.check}, prints that the settings are valid and returns true, so that the command stops. */
    boolean reportIfOnlyChecking(ProcessEnvironment process, Settings settings) {
        if (checkOnly) {
            process.out()
                    .println("The settings are valid: "
                            + Text.count(settings.sources().size(), "source") + ", "
                            + Text.count(settings.overrides().size(), "override") + ".");
        }
        return checkOnly;
    }

    /** {@code --config.check} accepts a file without sources, because they may come from the command line later. */
    void requireSources(Settings settings) {
        if (settings.sources().isEmpty() && !checkOnly) {
            throw new SettingsException(
                    "no path was given; name a table or a folder of tables, or list sources: in a --config.file");
        }
    }

    private static Shard parseShard(String typed) {
        Matcher parts = SHARD.matcher(typed.strip());
        if (!parts.matches() || Integer.parseInt(parts.group(1)) >= Integer.parseInt(parts.group(2))) {
            throw new SettingsException("\"" + typed
                    + "\" is not a shard; write INDEX/COUNT and count from 0, so that three are 0/3, 1/3 and 2/3");
        }
        return new Shard(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
    }
}
