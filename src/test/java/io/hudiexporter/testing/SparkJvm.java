package io.hudiexporter.testing;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Builds the driver in src/test/spark, and gives the command that starts it. */
public final class SparkJvm {
    /** This version of Hudi runs in Spark 4.0, and every other in Spark 3.5. */
    public static final String HUDI_IN_SPARK_4 = "1.2.1";

    private static final String DRIVER = "io.hudiexporter.spark.SparkDriver";
    private static final Path BUILD = Path.of("target/spark").toAbsolutePath();
    private static final List<String> OPENED = List.of(
            "java.lang",
            "java.lang.invoke",
            "java.lang.reflect",
            "java.io",
            "java.net",
            "java.nio",
            "java.util",
            "java.util.concurrent",
            "java.util.concurrent.atomic",
            "sun.nio.ch",
            "sun.nio.cs",
            "sun.security.action",
            "sun.util.calendar");
    private static final List<String> SETTINGS = List.of(
            // A write that is held takes up to two.
            "spark.master=local[4]",
            "spark.app.name=tests",
            "spark.driver.host=127.0.0.1",
            "spark.driver.bindAddress=127.0.0.1",
            "spark.ui.enabled=false",
            "spark.default.parallelism=1",
            "spark.sql.shuffle.partitions=1",
            "spark.sql.codegen.wholeStage=false",
            "spark.sql.streaming.pollingDelay=100ms",
            "spark.broadcast.compress=false",
            "spark.serializer=org.apache.spark.serializer.KryoSerializer",
            "spark.kryo.registrator=org.apache.spark.HoodieSparkKryoRegistrar",
            "spark.sql.extensions=org.apache.spark.sql.hudi.HoodieSparkSessionExtension",
            "spark.sql.catalog.spark_catalog=org.apache.spark.sql.hudi.catalog.HoodieCatalog",
            "spark.hadoop.fs.file.impl=io.hudiexporter.spark.FaultyFileSystem",
            "user.timezone=UTC");

    private static final List<String> HUDI_SETTINGS = List.of(
            // It would listen on every address.
            "hoodie.embed.timeline.server=false",
            "hoodie.metadata.index.bloom.filter.parallelism=1",
            "hoodie.metadata.index.column.stats.parallelism=1",
            "hoodie.metadata.index.partition.stats.parallelism=1",
            "hoodie.metadata.index.secondary.parallelism=1",
            "hoodie.metadata.index.expression.parallelism=1",
            "hoodie.metadata.max.init.parallelism=1",
            "hoodie.file.listing.parallelism=1",
            "hoodie.rollback.parallelism=1",
            "hoodie.cleaner.parallelism=1",
            "hoodie.markers.delete.parallelism=1",
            "hoodie.finalize.write.parallelism=1");

    private SparkJvm() {}

    /** Compiles the driver, and fetches Spark and this version of Hudi. The JVMs of other tests wait their turn. */
    public static void build(String hudi) throws IOException, InterruptedException {
        try (FileChannel turn = FileChannel.open(Files.createDirectories(BUILD).resolve("build.lock"), CREATE, WRITE)) {
            turn.lock();
            compile(hudi);
        }
    }

    private static void compile(String hudi) throws IOException, InterruptedException {
        Programs.Outcome maven = Programs.run(
                "",
                Programs.require("mvn", "install Maven"),
                "--batch-mode",
                "--quiet",
                "--file",
                "src/test/spark/pom.xml",
                "-Dhudi.version=" + hudi,
                hudi.equals(HUDI_IN_SPARK_4) ? "-P4.0" : "-P-4.0",
                "compile");
        assertThat(maven.exitCode()).as(maven.output()).isZero();
    }

    /** Builds the plugin as a user does, and returns its jar. */
    public static Path buildPlugin() throws IOException, InterruptedException {
        Programs.Outcome script = Programs.run("", "bin/spark-plugin");
        assertThat(script.exitCode()).as(script.output()).isZero();
        return Path.of(script.output().lines().reduce("", (earlier, last) -> last));
    }

    /** Starts the driver through the class behind {@code spark-submit}. */
    public static ProcessBuilder submitted(String hudi, Path folder, Path plugin) throws IOException {
        return java(
                hudi,
                folder,
                List.of(
                        "org.apache.spark.deploy.SparkSubmit",
                        "--jars",
                        plugin.toString(),
                        "--class",
                        DRIVER,
                        "spark-internal"));
    }

    public static Path logOf(Path folder) {
        return BUILD.resolve(folder.getFileName() + ".log");
    }

    static ProcessBuilder plain(String hudi, Path folder) throws IOException {
        return java(hudi, folder, List.of(DRIVER));
    }

    private static ProcessBuilder java(String hudi, Path folder, List<String> mainAndArguments) throws IOException {
        Files.write(folder.resolve("hudi-defaults.conf"), HUDI_SETTINGS);
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx3g",
                "-Xms1g",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-XX:ReservedCodeCacheSize=256m",
                "-Djava.io.tmpdir=" + folder));
        OPENED.forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
        SETTINGS.forEach(setting -> command.add("-D" + setting));
        command.addAll(List.of(
                "-cp",
                BUILD.resolve(hudi.equals(HUDI_IN_SPARK_4) ? "classes-4.0" : "classes-3.5")
                        + File.pathSeparator
                        + Files.readString(BUILD.resolve("classpath-" + hudi + ".txt"))));
        command.addAll(mainAndArguments);
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectError(logOf(folder).toFile());
        builder.environment().putAll(Map.of("HUDI_CONF_DIR", folder.toString(), "SPARK_LOCAL_IP", "127.0.0.1"));
        return builder;
    }
}
