package io.hudiexporter.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.cli.TestExporter;
import io.hudiexporter.journal.StateFolder;
import io.hudiexporter.settings.Settings;
import io.hudiexporter.settings.Shard;
import io.hudiexporter.settings.WebAccess;
import io.hudiexporter.storage.AllStores;
import io.hudiexporter.testing.Eventually;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.testing.TestClock;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class ClosingTest {
    @TempDir
    Path folder;

    @Test
    void twoExportersRunSideBySideAndLeaveNoThreadOrOpenFile() throws Exception {
        // The first run starts what the JVM keeps for itself, such as open jars and the URL client's timer.
        runTwo("first");
        Set<Thread> threads = Thread.getAllStackTraces().keySet();
        Set<String> files = openFiles();

        runTwo("second");

        Eventually.holds(() -> {
            assertThat(Thread.getAllStackTraces().keySet())
                    .filteredOn(thread -> !thread.getName().startsWith("awaitility"))
                    .isSubsetOf(threads);
            assertThat(openFiles()).isSubsetOf(files);
        });
    }

    private void runTwo(String name) throws Exception {
        try (Exporter one = start(name + "-a");
                Exporter other = start(name + "-b")) {
            for (Exporter exporter : List.of(one, other)) {
                exporter.ready().await();
                assertThat(get(exporter, "/api/v1/tables/lake.t/schemas")).contains("\"id\"");
            }
            assertThat(get(one, "/api/v1/tables")).contains(name + "-a").doesNotContain(name + "-b");
            assertThat(get(other, "/metrics")).contains("hudi_table_up");
        }
    }

    private Exporter start(String name) throws IOException {
        new MadeUpTable(folder.resolve(name + "/t"), 9).upsert(MadeUpTable.START, 1);
        Settings settings = TestExporter.watching(folder.resolve(name), TestExporter.FAST);
        StateFolder state = new StateFolder(folder.resolve(name + "-state"), true);
        return new Exporter(
                new ExporterOptions(
                        settings, () -> settings, Shard.ALL, TestExporter.ANY_PORT, () -> WebAccess.OPEN, state),
                new AllStores(Map.of()),
                new TestClock(MadeUpTable.START));
    }

    /** Java's newer client would start threads of its own. */
    private static String get(Exporter exporter, String path) throws IOException {
        HttpURLConnection connection =
                (HttpURLConnection) URI.create(exporter.url() + path).toURL().openConnection();
        connection.setRequestProperty("Connection", "close");
        try (var body = connection.getInputStream()) {
            return new String(body.readAllBytes(), UTF_8);
        }
    }

    private static Set<String> openFiles() throws IOException {
        Set<String> files = new HashSet<>();
        try (Stream<Path> descriptors = Files.list(Path.of("/proc/self/fd"))) {
            for (Path descriptor : descriptors.toList()) {
                try {
                    files.add(Files.readSymbolicLink(descriptor).toString());
                } catch (NoSuchFileException closedMeanwhile) {
                    // The descriptor was closed after the listing.
                }
            }
        }
        return files;
    }
}
