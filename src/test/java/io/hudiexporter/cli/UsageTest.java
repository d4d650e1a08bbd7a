package io.hudiexporter.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UsageTest {
    @TempDir
    Path folder;

    @BeforeEach
    void createFiles() throws IOException {
        Files.createDirectories(folder.resolve("a/empty"));
        Files.createDirectories(folder.resolve("b/empty"));
        Files.createDirectories(folder.resolve("hollow/.hoodie"));
        Files.writeString(folder.resolve("bad.yml"), "poll: [");
        Files.writeString(folder.resolve("good.yml"), "sources: [/not/mounted/yet]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ./missing                            | 1 | /missing does not exist; check the path
            serve                                | 1 | no path was given
            chek a                               | 1 | unknown command "chek"; did you mean "check"?
            a/empty b/empty                      | 1 | two sources are named "empty"
            ./a --poll.interval 5                | 1 | --poll.interval: "5" is not a duration; write
            ./a --poll.intervall=5s              | 1 | did you mean --poll.interval?
            ./a --timezone CST                   | 1 | --timezone: "CST" is not a time zone; write
            ./a --web.listen-address 10834       | 1 | write HOST:PORT
            ./a --web.listen-address :70000      | 1 | write HOST:PORT
            ./a --web.external-url example.com   | 1 | --web.external-url: not a usable address; write
            ./a --grafana.url grafana:3000       | 1 | --grafana.url: not a usable address; write
            ./a --grafana.token-file good.yml    | 1 | add --grafana.url
            ./a --grafana.url http://g --grafana.token-file t  | 1 | /t does not exist; check the path
            ./a --state.dir good.yml --web.listen-address 127.0.0.1:0 | 1 | good.yml is not a folder
            ./a --log.level loud                 | 1 | use one of debug, info, warn, error
            --config.file bad.yml --config.check | 1 | bad.yml, line 1: not valid YAML
            --config.file none.yml               | 1 | none.yml does not exist
            --config.file a                      | 1 | a is a folder
            ./a --shard 3/3                      | 1 | write INDEX/COUNT and count from 0
            ./a --shard.peer-url http://hudi     | 1 | --shard.peer-url: it needs {shard}
            ./a --shard.peer-url hudi-{shard}    | 1 | not a usable address for shard 0
            ./a --shard.peer-url http://h{shard}:x | 1 | not a usable address for shard 0
            ./a --shard.peer-url http://u:hunter2@h{shard} | 1 | with no password or query
            ./a --shard 0/11 --shard.peer-url http://h:1083{shard} | 1 | not a usable address for shard 10
            ./a --shard.peer-ca-file none.crt    | 1 | none.crt does not exist
            ./a --shard.peer-ca-file good.yml    | 1 | give --shard.peer-ca-file certificates in PEM
            ./a --log.format xml                 | 1 | use one of logfmt, json
            ./a --web.config.file good.yml       | 1 | unknown key "sources"
            demo s3://key:hunter2@bucket         | 1 | s3://***@bucket
            --log.level debug check a            | 3 | the command must come first
            demo extra                           | 1 | see hudi-timeline-exporter demo --help
            check                                | 3 | no path was given
            check missing                        | 3 | /missing does not exist; check the path
            check bad.yml                        | 3 | /bad.yml is a file, not a folder; check the path
            check a                              | 3 | no Hudi table was found in
            check hollow                         | 3 | no Hudi table was found in
            check a --at yesterday               | 3 | --at: "yesterday" is not a time; write
            check a --at 2026-02-30              | 3 | is not a time
            check a --format xml                 | 3 | use one of text, json, prometheus
            check a --format                     | 3 | see hudi-timeline-exporter check --help
            check --config.file bad.yml          | 3 | not valid YAML
            """)
    void aMistakeGivesOneLine(String args, int exitCode, String message) {
        CommandRun run = CommandRun.in(folder, args.split(" "));

        assertThat(run.err())
                .hasLineCount(1)
                .startsWith("hudi-timeline-exporter: ")
                .contains(message)
                .doesNotContain("Exception");
        assertThat(run.out()).isEmpty();
        assertThat(run.exitCode()).isEqualTo(exitCode);
    }

    @ParameterizedTest
    @CsvSource({
        "--help, demo",
        "check --help, --format",
        "serve -h, 127.0.0.1:10834",
        "help demo, --web.listen-address",
        "--version, hudi-timeline-exporter 0.",
        "--config.file good.yml --config.check, The settings are valid: 1 source"
    })
    void aQuestionIsAnswered(String args, String answer) {
        CommandRun run = CommandRun.in(folder, args.split(" "));

        assertThat(run.out()).contains(answer);
        assertThat(run.exitCode()).isZero();
    }

    @Test
    void aTakenPortGivesOneLine() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            String address = "127.0.0.1:" + taken.getLocalPort();

            assertThat(CommandRun.in(folder, "./a", "--web.listen-address", address))
                    .isEqualTo(new CommandRun(
                            1,
                            "",
                            "hudi-timeline-exporter: cannot listen on " + address
                                    + " (Address already in use); choose another address with --web.listen-address\n"));
        }
    }
}
