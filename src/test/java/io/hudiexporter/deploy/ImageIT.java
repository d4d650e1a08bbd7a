package io.hudiexporter.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.testing.Contents;
import io.hudiexporter.testing.Daemon;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.testing.Programs;
import io.hudiexporter.testing.UnavailableServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The image's entry point, around the packaged jar. */
class ImageIT {
    @TempDir
    Path folder;

    private Container container;

    @BeforeEach
    void unpack() throws IOException {
        container = new Container(folder.resolve("root"), Map.of("0.0.0.0:10834", "127.0.0.1:0"));
        Image.unpackInto(container);
        container.mountEmpty("/tmp");
        container.mountEmpty("/state");
        container.mountShared("/lake", new MadeUpTable(folder.resolve("orders"), 9).base());
    }

    @Test
    void anAddressAndJavaOptionsOfOnesOwnWin() throws Exception {
        int port = Daemon.freePort();
        container.setVariable("JAVA_OPTS", "-Xms16m  -Xmx100m");

        try (Daemon exporter =
                container.start(Image.command(List.of("/lake", "--web.listen-address", "127.0.0.1:" + port)))) {
            assertThat(exporter.url()).isEqualTo("http://127.0.0.1:" + port);
            assertThat(exporter.http().scrape().value("jvm_memory_bytes_max", "area=heap"))
                    .isBetween(90e6, 105e6);
        }
    }

    @Test
    void runningOutOfMemoryEndsAServerSoThatItIsRestartedAndMakesCheckSayWhatToRaise() throws Exception {
        new MadeUpTable(folder.resolve("orders"), 9)
                .completed("deltacommit", MadeUpTable.START, Contents.commitWithHugeSchema());
        container.setVariable("JAVA_OPTS", "-Xmx48m");

        Programs.Outcome server = container.run(Image.command(List.of("/lake")));
        Programs.Outcome check = container.run(Image.command(List.of("check", "/lake")));

        assertThat(List.of(server.exitCode(), check.exitCode())).containsOnly(3);
        assertThat(server.output()).contains("Terminating due to java.lang.OutOfMemoryError");
        assertThat(check.output()).contains("raise the container's memory limit");
    }

    @Test
    void checkIsGivenNoAddress() throws Exception {
        Programs.Outcome outcome = container.run(Image.command(List.of("check", "/lake", "--format=json")));

        assertThat(outcome.exitCode()).as(outcome.output()).isZero();
        assertThat(outcome.output()).contains("\"made_up\"");
    }

    @Test
    void neitherIsTheTestOfAWebhook() throws Exception {
        try (UnavailableServer receiver = new UnavailableServer()) {
            Path settings =
                    Files.writeString(folder.resolve("orders/hudi.yml"), "webhooks: [" + receiver.asWebhook() + "]");

            Programs.Outcome outcome = container.run(
                    Image.command(List.of("test-webhook", "jobs", "--config.file=/lake/" + settings.getFileName())));

            assertThat(outcome.output()).contains("the receiver answered 503");
        }
    }

    @Test
    void theBuildContextHoldsAllThatMavenAndTheDockerfileRead() throws IOException {
        List<String> allowed = Files.readAllLines(Path.of(".dockerignore")).stream()
                .filter(line -> line.startsWith("!"))
                .map(line -> line.substring(1))
                .toList();
        List<String> read = new ArrayList<>(List.of("pom.xml", ".mvn/jvm.config", "src/main/java"));
        Pattern.compile("<directory>(.*)</directory>")
                .matcher(Files.readString(Path.of("pom.xml")))
                .results()
                .forEach(resources -> read.add(resources.group(1)));
        Image.instructions("COPY").stream()
                .map(copy -> Image.withoutOptions(copy).get(0))
                .filter(source -> !source.equals(".") && !source.startsWith("/"))
                .forEach(read::add);

        assertThat(read).allSatisfy(path -> assertThat(allowed).as(path).anyMatch(Path.of(path)::startsWith));
    }
}
