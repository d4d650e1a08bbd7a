package io.hudiexporter.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A {@link Peer} in a JVM of its own. */
final class PeerProcess implements AutoCloseable {
    private static final String JAR = "peer.jar";

    private final Process process;
    private final BufferedReader answers;

    PeerProcess(Path folder, List<String> tables, String heap, Map<String, String> hadoop) throws IOException {
        this(folder, tables, List.of("-Xmx" + heap), hadoop);
    }

    PeerProcess(Path folder, List<String> tables, List<String> options, Map<String, String> hadoop) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Jvms.BIN.resolve("java").toString(),
                "-XX:+ExitOnOutOfMemoryError",
                "-Dorg.apache.avro.SERIALIZABLE_PACKAGES=org.apache.hudi"));
        command.addAll(options);
        command.addAll(List.of(
                "-cp",
                classPath(folder),
                Peer.class.getName(),
                Files.write(folder.resolve("tables.txt"), tables).toString()));
        hadoop.forEach((key, value) -> command.add(key + "=" + value));
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectError(folder.resolve("peer.log").toFile());
        builder.environment().put("AWS_EC2_METADATA_DISABLED", "true");
        process = builder.start();
        answers = process.inputReader(UTF_8);
    }

    /** Returns the exporter's Java options, with an archive of the classes that the peer loads for these tables. */
    static List<String> tunedOptions(Path folder, List<String> tables) throws IOException, InterruptedException {
        Path archive = folder.resolve(JAR + ".jsa");
        if (Files.notExists(archive)) {
            List<String> recording = List.of("-XX:ArchiveClassesAtExit=" + archive, "-Xlog:cds*=off");
            try (PeerProcess peer = new PeerProcess(folder, tables, recording, Map.of())) {
                peer.round().orElseThrow();
                peer.process.getOutputStream().close();
                peer.process.waitFor();
            }
        }
        assertThat(archive).isNotEmptyFile();
        return Checkout.WORKING_TREE.javaOptionsFor(folder.resolve(JAR));
    }

    /** Java archives only classes from jars. The exporter's classes bring the settings that keep the log quiet. */
    private static String classPath(Path folder) {
        Path jar = folder.resolve(JAR);
        if (Files.notExists(jar)) {
            int status = ToolProvider.findFirst("jar")
                    .orElseThrow()
                    .run(
                            System.out,
                            System.err,
                            "-cf",
                            jar.toString(),
                            "-C",
                            "target/classes",
                            ".",
                            "-C",
                            "target/test-classes",
                            Peer.class.getName().replace('.', '/') + ".class");
            assertThat(status).isZero();
        }
        return Stream.concat(
                        Stream.of(jar.toString()),
                        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                                .filter(entry -> entry.endsWith(".jar")))
                .collect(Collectors.joining(File.pathSeparator));
    }

    /** Polls every table once, and returns the inserts read so far; empty if the peer has died. */
    OptionalLong round() throws IOException {
        process.getOutputStream().write('\n');
        process.getOutputStream().flush();
        String answer = answers.readLine();
        return answer == null || !answer.matches("\\d+")
                ? OptionalLong.empty()
                : OptionalLong.of(Long.parseLong(answer));
    }

    long pid() {
        return process.pid();
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
