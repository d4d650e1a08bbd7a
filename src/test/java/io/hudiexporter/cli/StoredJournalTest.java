package io.hudiexporter.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hudiexporter.app.ExporterOptions;
import io.hudiexporter.journal.StateFolder;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.timeline.StoredFile;
import io.hudiexporter.settings.GrafanaSettings;
import io.hudiexporter.settings.Settings;
import io.hudiexporter.settings.Shard;
import io.hudiexporter.settings.WebAccess;
import io.hudiexporter.storage.Entry;
import io.hudiexporter.storage.Storage;
import io.hudiexporter.storage.StorageException;
import io.hudiexporter.testing.Eventually;
import io.hudiexporter.testing.FaultyStorage;
import io.hudiexporter.testing.GrafanaStandIn;
import io.hudiexporter.testing.Http;
import io.hudiexporter.testing.SampleTables;
import io.hudiexporter.testing.TestClock;
import io.hudiexporter.web.WebSettings;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Opens the journal that each format's release wrote. A stored journal is never changed. For a new format, add one
 * with {@code mvn test -Dtest=StoredJournalTest -Dstore.journal=format-N}.
 */
class StoredJournalTest {
    private static final Path JOURNALS = Path.of("src/test/resources/journals");
    private static final String LAKE = "/lake";
    private static final WebSettings WEB = new WebSettings("127.0.0.1", 0, "http://exporter", "", true);
    private static final List<String> SAMPLES = List.of(
            "v6_0.15.0_cow_services",
            "v6_0.15.0_mor_compaction_retried_pending",
            "v8_1.0.2_archived",
            "v9_1.2.0_mor_healthy",
            "v9_1.2.0_schema_on_read",
            "v9_1.2.0_streaming_source");

    @TempDir
    Path disk;

    @TempDir
    Path state;

    private final FaultyStorage storage = new FaultyStorage();
    private final TestClock clock = new TestClock(SampleTables.JUST_WRITTEN);

    static List<String> formats() throws IOException {
        try (Stream<Path> folders = Files.list(JOURNALS)) {
            return folders.map(folder -> folder.getFileName().toString())
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("formats")
    void itsEventsItsMemoriesAndItsOutboxAreAllThere(String format) throws Exception {
        unpackLake("after");
        assertOpensWhole(JOURNALS.resolve(format));
    }

    @Test
    void oneThatIsWrittenNowOpensWholeToo(@TempDir Path scratch) throws Exception {
        String name = System.getProperty("store.journal");
        Path folder = name == null ? scratch : Files.createDirectory(JOURNALS.resolve(name));
        store(folder);
        assertOpensWhole(folder);
    }

    private void assertOpensWhole(Path folder) throws Exception {
        try (InputStream stored = new GZIPInputStream(Files.newInputStream(folder.resolve("journal.db.gz")))) {
            Files.copy(stored, state.resolve("journal.db"), StandardCopyOption.REPLACE_EXISTING);
        }
        JsonNode expected =
                new ObjectMapper().readTree(folder.resolve("expected.json").toFile());
        storage.drainRequests();
        clock.advance(Duration.ofDays(30));

        try (GrafanaStandIn grafana = new GrafanaStandIn();
                TestExporter exporter = serve(grafana)) {
            Http http = exporter.http.whenReady();
            assertThat(storage.drainRequests())
                    .noneMatch(request -> request.matches("read .*/\\.hoodie/(timeline/)?\\d[^/]*")
                            && !request.contains("/metadata/"));
            assertThat(http.json("/api/v1/events").get("events")).isEqualTo(expected.get("events"));
            Map<String, String> remembered = remembered(http);
            expected.get("remembered")
                    .forEachEntry((series, value) -> assertThat(remembered).containsEntry(series, value.asText()));
            Eventually.holds(() -> assertThat(grafana.eventIds())
                    .containsExactlyInAnyOrderElementsOf(expected.get("waiting")
                            .valueStream()
                            .map(JsonNode::asText)
                            .toList()));
        }
    }

    private void store(Path folder) throws Exception {
        ObjectNode expected = new ObjectMapper().createObjectNode();
        unpackLake("before");
        try (GrafanaStandIn grafana = new GrafanaStandIn();
                TestExporter exporter = serve(grafana)) {
            grafana.inject((method, body) -> body.contains("kind:schema_change") || body.contains("kind:reset")
                    ? GrafanaStandIn.Outcome.refusedWith(500)
                    : GrafanaStandIn.Outcome.NORMAL);
            Http http = exporter.http.whenReady();
            PathUtils.deleteDirectory(disk.resolve("truncated"));
            SampleTables.OURS.unpack("v9_1.2.0_truncate_after", disk.resolve("truncated"));
            Eventually.holds(
                    () -> assertThat(http.json("/api/v1/events?kind=reset").get("events"))
                            .hasSize(1));
            int annotated = http.json("/api/v1/events?kind=compaction,clustering,rollback,restore,savepoint")
                    .get("events")
                    .size();
            Eventually.holds(() -> assertThat(grafana.annotations()).hasSize(annotated));
            List<String> waiting =
                    http.json("/api/v1/events?kind=schema_change,reset").findValuesAsText("id");
            Eventually.holds(() -> assertThat(http.scrape().value("hudi_exporter_annotations_waiting"))
                    .isEqualTo(waiting.size()));
            expected.set("events", http.json("/api/v1/events").get("events"));
            remembered(http).forEach(expected.putObject("remembered")::put);
            waiting.forEach(expected.putArray("waiting")::add);
        }

        Files.writeString(folder.resolve("expected.json"), expected.toPrettyString() + "\n");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(folder.resolve("journal.db.gz")))) {
            assertThat(Files.copy(state.resolve("journal.db"), out)).isPositive();
        }
    }

    private static Map<String, String> remembered(Http http) throws Exception {
        return http.scrape().lines().stream()
                .filter(
                        line -> line.name()
                                .matches(
                                        "hudi_(instant_last|ingestion_(last|max)|schema_(last|columns)|compaction_(last|pending)|deltacommits).*"))
                .collect(Collectors.toMap(
                        line -> line.name() + new TreeMap<>(line.labels()),
                        line -> String.valueOf(line.value()),
                        (one, other) -> one,
                        TreeMap::new));
    }

    private void unpackLake(String truncate) throws IOException {
        for (String name : SAMPLES) {
            SampleTables.OURS.unpack(name, disk.resolve(name));
        }
        SampleTables.OURS.unpack("v9_1.2.0_truncate_" + truncate, disk.resolve("truncated"));
    }

    private TestExporter serve(GrafanaStandIn grafana) throws IOException {
        String token = Files.writeString(state.resolve("token"), "first").toString();
        Settings settings = TestExporter.watching(Path.of(LAKE), TestExporter.FAST)
                .withGrafana(GrafanaSettings.OFF.overlaidWith(grafana.url(), token));
        return new TestExporter(
                new ExporterOptions(
                        settings, () -> settings, Shard.ALL, WEB, () -> WebAccess.OPEN, new StateFolder(state, true)),
                (all, source) -> new Mounted(),
                clock);
    }

    /** The journal keeps tables by path, so the lake is at the same one in every run. */
    private final class Mounted implements Storage {
        @Override
        public List<Entry> list(Location folder) throws StorageException {
            return storage.list(onDisk(folder));
        }

        @Override
        public InputStream openAt(StoredFile file, long offset) throws StorageException {
            return storage.openAt(
                    new StoredFile(onDisk(file.folder()), file.name(), file.length(), file.modified()), offset);
        }

        @Override
        public boolean exists(Location location) throws StorageException {
            return storage.exists(onDisk(location));
        }

        @Override
        public Location canonical(Location location) {
            return location;
        }

        private Location onDisk(Location location) {
            return new Location(disk + location.text().substring(LAKE.length()));
        }
    }
}
