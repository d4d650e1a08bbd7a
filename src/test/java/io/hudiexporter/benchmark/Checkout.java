package io.hudiexporter.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.hudiexporter.testing.Daemon;
import io.hudiexporter.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A version of the exporter. It is started by its own launcher, and so with its own Java options. */
record Checkout(Path root) {
    static final Checkout WORKING_TREE = new Checkout(Path.of("").toAbsolutePath());

    /** Has the launcher build whatever it lacks. */
    Checkout prepared() throws IOException, InterruptedException {
        Programs.Outcome outcome = Programs.run("", launcher(), "--version");
        assertThat(outcome.exitCode()).as(outcome.output()).isZero();
        return this;
    }

    /** Serves with a new journal. */
    Daemon serve(Path folder, String heap, String interval, Object source) throws IOException {
        return serve(folder, heap, interval, source, Files.createTempDirectory(folder, "state"));
    }

    /** Polls every table at every interval. */
    Daemon serve(Path folder, String heap, String interval, Object source, Path state) throws IOException {
        Map<String, String> poll = Map.of("interval", interval, "idle_interval", interval);
        return serve(folder, heap, Map.of("poll", poll, "sources", List.of(source)), state);
    }

    Daemon serve(Path folder, String heap, Map<String, Object> settings, Path state) throws IOException {
        new ObjectMapper().writeValue(folder.resolve("hudi.yml").toFile(), settings);
        return new Daemon(
                folder,
                List.of(
                        "env",
                        "JAVA_OPTS=-Xmx" + heap + " " + Jvms.EXACT_LIVE_HEAP,
                        launcher(),
                        "--config.file=hudi.yml",
                        "--web.listen-address=127.0.0.1:0",
                        "--state.dir=" + state));
    }

    /** The options that the launcher gives a server, if it were this jar. */
    List<String> javaOptionsFor(Path jar) throws IOException, InterruptedException {
        String script =
                "source \"$0\" && JAVA_OPTS= set_java_options \"$1\" serve && printf '%s\\n' \"${java_opts[@]}\"";
        Programs.Outcome outcome = Programs.run(
                "",
                "bash",
                "-c",
                script,
                root.resolve("deploy/image/java-options.sh").toString(),
                jar.toString());
        assertThat(outcome.exitCode()).as(outcome.output()).isZero();
        return outcome.output().lines().toList();
    }

    private String launcher() {
        return root.resolve("bin/hudi-timeline-exporter").toString();
    }
}
