package io.hudiexporter.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.hudiexporter.app.OneTimePoll;
import io.hudiexporter.discovery.WatchedSource;
import io.hudiexporter.fleet.Fleet;
import io.hudiexporter.journal.Journal;
import io.hudiexporter.journal.JournalException;
import io.hudiexporter.journal.StateFolder;
import io.hudiexporter.metrics.Exposition;
import io.hudiexporter.model.finding.Finding;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.model.input.InputLag;
import io.hudiexporter.model.state.TableSnapshot;
import io.hudiexporter.poll.TablePoller;
import io.hudiexporter.settings.PollSettings;
import io.hudiexporter.settings.SeriesSet;
import io.hudiexporter.settings.Settings;
import io.hudiexporter.settings.Shard;
import io.hudiexporter.settings.parse.ConfigFile;
import io.hudiexporter.settings.parse.PathParser;
import io.hudiexporter.testing.Contents;
import io.hudiexporter.testing.FaultyStorage;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.testing.Scrape;
import io.hudiexporter.testing.TestClock;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** A fleet on a folder of made-up tables, which a test polls by hand. The ids start with {@code lake.}. */
final class WatchedLake {
    final TestClock clock = new TestClock(MadeUpTable.START);
    final FaultyStorage storage = new FaultyStorage();

    private final Path folder;
    private Journal journal;
    private Fleet fleet;

    WatchedLake(Path folder) {
        this.folder = folder;
    }

    static Instant minute(long minutes) {
        return MadeUpTable.START.plus(Duration.ofMinutes(minutes));
    }

    Path path(String name) {
        return folder.resolve("lake").resolve(name);
    }

    MadeUpTable table(String name, int version) throws IOException {
        return new MadeUpTable(path(name), version);
    }

    /** An insert that leaves nothing to compact or clean, with a key and a value for its extra metadata. */
    static String commit(MadeUpTable table, Instant at, long records, String... metadata) throws IOException {
        JsonNode commit = new ObjectMapper().readTree(Contents.write(records, "p/base.parquet", "null"));
        for (int i = 0; i < metadata.length; i += 2) {
            commit.withObject("extraMetadata").put(metadata[i], metadata[i + 1]);
        }
        return table.completed("deltacommit", at, commit.toString().getBytes(UTF_8));
    }

    /** Each table commits every five minutes, a minute after the one before it, whose commit it records. */
    static void flow(int fromMinute, int toMinute, MadeUpTable... chain) throws IOException {
        for (int at = fromMinute; at < toMinute; at += 5) {
            String read = commit(chain[0], minute(at), 10);
            for (int i = 1; i < chain.length; i++) {
                read = commit(chain[i], minute(at + i), 10, "_upstream_instant", read);
            }
        }
    }

    /** Starts an exporter, which has found the tables and polled none. Each text is an override. */
    WatchedLake serve(String... overrides) throws IOException, JournalException {
        return serve(Shard.ALL, overrides);
    }

    WatchedLake serve(Shard shard, String... overrides) throws IOException, JournalException {
        journal = new Journal(clock);
        journal.open(StateFolder.NONE);
        return restart(shard, overrides);
    }

    /** With the journal of the last exporter. */
    WatchedLake restart(Shard shard, String... overrides) throws IOException, JournalException {
        journal.flush();
        fleet = Fleet.forWatching(settings(overrides), shard, storage, journal, clock);
        WatchedSource source = fleet.sources().get(0);
        fleet.addSearches(Map.of(source, fleet.search(source, Runnable::run, () -> {})));
        return this;
    }

    /** Does what {@code check} does. */
    WatchedLake check(Instant at, String... overrides) throws IOException, InterruptedException {
        return check(Shard.ALL, at, overrides);
    }

    WatchedLake check(Shard shard, Instant at, String... overrides) throws IOException, InterruptedException {
        fleet = Fleet.forSingleLook(settings(overrides), shard, storage, clock, at);
        OneTimePoll.run(fleet, new OneTimePoll.Progress() {});
        return this;
    }

    Settings settings(String... overrides) throws IOException {
        Files.writeString(
                folder.resolve("hudi.yml"), "sources: [lake]\noverrides: [" + String.join(", ", overrides) + "]");
        return ConfigFile.read("hudi.yml", PollSettings.DEFAULTS, new PathParser(folder, folder), Map.of());
    }

    Fleet fleet() {
        return fleet;
    }

    /** Polls every table, and then those that the pipelines ask for. */
    WatchedLake pollAll(Instant at) {
        clock.set(at);
        fleet.pollers().forEach(TablePoller::poll);
        for (int round = 0; round < 3; round++) {
            fleet.followPipelines().polls().forEach(TablePoller::poll);
        }
        return this;
    }

    WatchedLake poll(String name, Instant at) {
        clock.set(at);
        fleet.pollers().stream()
                .filter(poller -> poller.id().equals("lake." + name))
                .findFirst()
                .orElseThrow()
                .poll();
        return this;
    }

    TableSnapshot snapshot(String name) {
        return fleet.snapshot("lake." + name).orElseThrow();
    }

    InputLag input(String name) {
        assertThat(snapshot(name).links().inputs()).hasSize(1);
        return snapshot(name).links().inputs().get(0);
    }

    Finding finding(String name, FindingKind kind) {
        return snapshot(name).findings().stream()
                .filter(finding -> finding.kind() == kind)
                .findFirst()
                .orElseThrow();
    }

    /** The findings that would reach a person, such as {@code b input_lagging warning}. */
    List<String> alerts() {
        return fleet.snapshots().stream()
                .flatMap(table -> table.findings().stream()
                        .filter(finding -> finding.alerts() && finding.severity() != Severity.INFO)
                        .map(finding -> table.table().id().substring("lake.".length()) + " "
                                + finding.kind().label() + " "
                                + finding.severity().label()))
                .toList();
    }

    Scrape scrape() throws IOException {
        StringWriter text = new StringWriter();
        Exposition.writeTables(text, SeriesSet.ALL, fleet.snapshots(), clock.instant());
        return Scrape.parse(text.toString());
    }
}
