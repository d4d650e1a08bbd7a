package io.hudiexporter.spark.embedded;

import io.hudiexporter.model.Digests;
import io.hudiexporter.model.Location;
import io.hudiexporter.settings.PollSettings;
import io.hudiexporter.settings.Settings;
import io.hudiexporter.settings.Source;
import io.hudiexporter.settings.parse.ConfigFile;
import io.hudiexporter.settings.parse.PathParser;
import io.hudiexporter.settings.parse.SettingsException;
import io.hudiexporter.spark.bridge.ExporterLaunch;
import io.hudiexporter.spark.bridge.UsedTable;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The exporter's settings: those of the config file and of {@code paths}, and a source for each table that is used. */
final class DriverSettings {
    /** Someone is watching a job, so tables are polled more often than usual, and fewer at a time. */
    private static final PollSettings POLL = new PollSettings(
            Duration.ofSeconds(10),
            null,
            PollSettings.DEFAULTS.discoveryInterval(),
            PollSettings.DEFAULTS.timeout(),
            2);

    private static final int HASH_DIGITS = 8;

    private final ExporterLaunch launch;
    private final PathParser paths;
    private Settings configured;
    private List<UsedTable> used = List.of();

    /** A table keeps its id when another that had taken the plain name is no longer watched. */
    private Map<Location, String> names = Map.of();

    DriverSettings(ExporterLaunch launch, PathParser paths) {
        this.launch = launch;
        this.paths = paths;
        this.configured = read(launch, paths);
    }

    synchronized Settings reload() {
        configured = read(launch, paths);
        names = Map.of();
        return current();
    }

    synchronized Settings withUsed(List<UsedTable> tables) {
        used = tables;
        return current();
    }

    synchronized Settings current() {
        Settings settings = StreamOverrides.addTo(configured.withSources(sources()), used, paths);
        if (settings.kafka().values().stream()
                .anyMatch(cluster -> cluster.keys().keySet().stream().anyMatch(key -> key.startsWith("sasl.")))) {
            launch.beforeKafkaLogin().run();
        }
        return settings;
    }

    private List<Source> sources() {
        List<Location> tables = used.stream()
                .map(table -> paths.parse(table.path()))
                .distinct()
                .filter(table -> configured.sources().stream().noneMatch(source -> source.reaches(table)))
                .toList();
        Map<Location, String> next = new HashMap<>(names);
        next.keySet().retainAll(tables);
        List<Source> sources = new ArrayList<>(configured.sources());
        for (Location table : tables) {
            String plain = nameWithFolder(table);
            boolean isTaken = next.containsValue(plain)
                    || configured.sources().stream().anyMatch(source -> (plain + ".").startsWith(source.name() + "."));
            sources.add(Source.of(next.computeIfAbsent(table, key -> isTaken ? withHash(plain, table) : plain), table));
        }
        names = next;
        return sources;
    }

    private static Settings read(ExporterLaunch launch, PathParser paths) {
        String file = launch.configFile();
        Settings settings =
                file == null ? Settings.DEFAULTS.withPoll(POLL) : ConfigFile.read(file, POLL, paths, System.getenv());
        if (settings.kerberos() != null) {
            launch.log().warn("Hudi Timeline ignores kerberos: in " + file + ", and uses the driver's login");
        }
        List<Source> sources = new ArrayList<>(settings.sources());
        for (String path : launch.paths()) {
            Location root = locate(path, launch, paths);
            String plain = root.name().isEmpty() ? "root" : root.name();
            if (sources.stream().noneMatch(source -> source.root().equals(root))) {
                boolean isTaken =
                        sources.stream().anyMatch(source -> source.name().equals(plain));
                sources.add(Source.of(isTaken ? withHash(plain, root) : plain, root));
            }
        }
        return settings.withSources(sources);
    }

    private static Location locate(String path, ExporterLaunch launch, PathParser paths) {
        try {
            // This refuses a password before Hadoop can quote it in an error.
            paths.parse(path);
            return paths.parse(launch.files().qualify(path));
        } catch (SettingsException | IOException e) {
            throw new SettingsException("spark.hudi.timeline.paths: " + e.getMessage());
        }
    }

    /** Tables are often named alike, as in {@code bronze/orders} and {@code silver/orders}. */
    private static String nameWithFolder(Location table) {
        Location folder = table.parent();
        return folder == null || folder.name().isEmpty() ? table.name() : folder.name() + "." + table.name();
    }

    private static String withHash(String name, Location location) {
        return name + "-" + Digests.sha256Hex(location.text()).substring(0, HASH_DIGITS);
    }
}
