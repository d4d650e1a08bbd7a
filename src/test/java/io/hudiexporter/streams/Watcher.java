package io.hudiexporter.streams;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.hudiexporter.cli.TestExporter;
import io.hudiexporter.settings.PollSettings;
import io.hudiexporter.settings.parse.ConfigFile;
import io.hudiexporter.settings.parse.PathParser;
import io.hudiexporter.storage.AllStores;
import io.hudiexporter.testing.Daemon;
import io.hudiexporter.testing.Eventually;
import io.hudiexporter.testing.Http;
import io.hudiexporter.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/** An exporter in this JVM that watches {@code folder/lake}. */
final class Watcher implements AutoCloseable {
    static final Duration INTERVAL = Duration.ofMillis(200);
    static final Duration POLL_TIMEOUT = Duration.ofMinutes(1);

    final SkippingClock clock = new SkippingClock();
    final Http http;

    private final Path file;
    private final TestExporter exporter;

    Watcher(Path folder, String settings) throws IOException {
        this(folder, POLL_TIMEOUT, settings);
    }

    /** The poll's timeout also limits the wait for Kafka. */
    Watcher(Path folder, Duration pollTimeout, String settings) throws IOException {
        file = writeSettings(folder, pollTimeout, settings);
        exporter = new TestExporter(
                ConfigFile.read(file.toString(), PollSettings.DEFAULTS, new PathParser(folder, folder), Map.of()),
                TestExporter.ANY_PORT,
                new AllStores(Map.of()),
                clock);
        http = exporter.http.whenReady();
    }

    /** Adds the source and the poll's times to the settings. */
    static Path writeSettings(Path folder, Duration pollTimeout, String settings) throws IOException {
        return Files.writeString(
                Files.createTempFile(folder, "hudi", ".yml"),
                """
                poll: {interval: %1$dms, idle_interval: %1$dms, timeout: %2$dms}
                sources: [lake]
                """.formatted(INTERVAL.toMillis(), pollTimeout.toMillis()) + settings);
    }

    /** Waits until the API's list of tables meets the expectation, and returns that list. */
    Tables await(Consumer<Tables> expectation) {
        AtomicReference<Tables> seen = new AtomicReference<>();
        Eventually.holds(() -> {
            seen.set(new Tables(http.json("/api/v1/tables")));
            expectation.accept(seen.get());
        });
        return seen.get();
    }

    /** Runs the packaged jar's {@code check} with the same settings, at the clock's time. */
    Tables check(int expectedExitCode) throws IOException, InterruptedException {
        List<String> command = Daemon.java(Daemon.packagedJar());
        command.addAll(List.of("check", "--format", "json", "--config.file", file.toString()));
        command.addAll(List.of("--at", clock.instant().toString(), "--log.level", "error"));
        Programs.Outcome check = Programs.run("", command.toArray(String[]::new));
        assertThat(check.exitCode()).as(check.output()).isEqualTo(expectedExitCode);
        return new Tables(new ObjectMapper().readTree(check.output()));
    }

    @Override
    public void close() {
        exporter.close();
    }
}
