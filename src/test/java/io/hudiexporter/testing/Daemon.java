package io.hudiexporter.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** A server process that a test started, with its output in a file. */
public final class Daemon implements AutoCloseable {
    private static final Pattern LISTENING = Pattern.compile("listening.*?(https?://[^\\s\"]+)");

    private final Process process;
    private final Path log;

    public Daemon(Path workingFolder, List<String> command) throws IOException {
        log = Files.createTempFile("daemon", ".log");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(workingFolder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().put("AWS_EC2_METADATA_DISABLED", "true");
        process = builder.start();
    }

    public static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    public static Path packagedJar() {
        return Path.of(System.getProperty("runnable.jar"));
    }

    /** The jar on a free port, in a JVM whose zone is not UTC. */
    public static Daemon exporter(Path jar, Path workingFolder, String... args) throws IOException {
        return exporter(Map.of(), jar, workingFolder, args);
    }

    public static Daemon exporter(Map<String, String> environment, Path jar, Path workingFolder, String... args)
            throws IOException {
        List<String> command = new ArrayList<>(List.of("env"));
        environment.forEach((name, value) -> command.add(name + "=" + value));
        command.addAll(java(jar, "-Duser.timezone=America/St_Johns"));
        command.addAll(List.of(args));
        command.addAll(List.of("--web.listen-address", "127.0.0.1:0"));
        return new Daemon(workingFolder, command);
    }

    /** A test's JVM does not live long enough for the optimizing compiler to pay off. */
    public static List<String> java(Path jar, String... options) {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-XX:TieredStopAtLevel=1"));
        command.addAll(List.of(options));
        command.addAll(List.of("-jar", jar.toString()));
        return command;
    }

    /** A client for the address that the exporter announced, once it is ready. */
    public Http http() throws IOException {
        return new Http(url()).whenReady();
    }

    public String url() throws IOException {
        Eventually.holds(() -> assertThat(output()).containsPattern(LISTENING));
        return LISTENING.matcher(output()).results().findFirst().orElseThrow().group(1);
    }

    public String output() throws IOException {
        return new String(Files.readAllBytes(log), UTF_8);
    }

    public long pid() {
        return process.pid();
    }

    /** Sends SIGTERM, and returns the exit code. */
    public int terminate() {
        process.destroy();
        return process.onExit().orTimeout(30, TimeUnit.SECONDS).join().exitValue();
    }

    public void kill() {
        process.destroyForcibly();
    }

    @Override
    public void close() throws IOException {
        try {
            terminate();
        } finally {
            process.destroyForcibly();
            Files.delete(log);
        }
    }
}
