package io.hudiexporter.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.testing.SampleTables;
import io.hudiexporter.testing.Scrape;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CheckCommandTest {
    private static final String HOURS_LATER = "--at=2026-12-25T15:00:00Z";

    @TempDir
    Path folder;

    @BeforeEach
    void unpack() throws IOException {
        SampleTables.OURS.unpack("v9_1.2.0_streaming_source", folder.resolve("lake/sales/orders"));
        SampleTables.OURS.unpack("v6_0.15.0_mor_compaction_retried_pending", folder.resolve("lake/web/clicks"));
    }

    @Test
    void aHealthyLakeIsOneLine() {
        assertThat(check("lake"))
                .isEqualTo(new CommandRun(0, "OK: no findings on 2 Hudi tables, as of 2026-12-25 11:30 UTC.\n", ""));
    }

    @Test
    void aFindingSaysWhatWhereAndHowToFixIt() throws IOException {
        String remedy = check("lake", HOURS_LATER, "--format=json")
                .tables()
                .at("/0/findings/0/remedy")
                .asText();

        assertThat(remedy.lines()).hasSizeGreaterThan(1);
        assertThat(check("lake", HOURS_LATER, "--web.external-url", "https://hudi.example.com/", "--no-web.ui"))
                .isEqualTo(check("lake", HOURS_LATER));
        assertThat(check("lake", HOURS_LATER, "--web.external-url", "https://hudi.example.com/"))
                .isEqualTo(new CommandRun(
                        1,
                        """
                WARNING: findings on 1 of 2 Hudi tables, as of 2026-12-25 15:00 UTC.

                WARNING  lake.web.clicks  compaction_stuck
                  What:  Compaction 20261225110852453 has been pending for 3h 51m (limit 2h), with 3 log files (4.6 KiB) in 3 file groups, after 2 failed attempts.
                  Where: FOLDER/lake/web/clicks
                  Fix:   REMEDY
                  Link:  https://hudi.example.com/ui?table=lake.web.clicks&instant=20261225110852453&action=compaction
                """.replace("FOLDER", folder.toString()).replace("REMEDY", remedy.replace("\n", "\n         ")),
                        ""));
    }

    @Test
    void aSuppressedFindingIsShownAndSetsNoExitCode() throws IOException {
        SampleTables.OURS.unpack("v6_0.15.0_archival_blocked", folder.resolve("blocked"));
        Files.writeString(folder.resolve("short.yml"), "thresholds: {archival_blocked: {warning: 10}}");

        assertThat(check("blocked", "--config.file=short.yml")).isEqualTo(new CommandRun(0, """
                OK: no findings on 1 Hudi table, as of 2026-12-25 11:30 UTC.

                Suppressed
                  blocked: archival_blocked, caused by pending_compaction. The active timeline has 14 completed commits (limit 10), and archival is held by the pending compaction 20261225111024091.
                """, ""));
        assertThat(check("blocked", "--at=2027-02-01", "--format=json").tables().findValuesAsText("suppressed"))
                .containsOnly("dormant");
    }

    @Test
    void theOtherFormatsHaveTheSameVerdict() throws IOException {
        CommandRun json = check("lake", HOURS_LATER, "--format", "json", "--verbose");
        assertThat(json.exitCode()).isOne();
        assertThat(json.tables().findValuesAsText("finding")).containsExactly("compaction_stuck");

        CommandRun metrics = check("lake", HOURS_LATER, "--format=prometheus");
        assertThat(metrics.exitCode()).isOne();
        assertThat(Scrape.parse(metrics.out()).value("hudi_table_finding", "table=lake.web.clicks"))
                .isOne();
        assertThat(Scrape.parse(metrics.out()).lines())
                .allMatch(line -> line.labels().containsKey("table"));
    }

    @Test
    void theFileChoosesTheSeriesAndTheFlagWinsOverIt() throws IOException {
        Files.writeString(folder.resolve("few.yml"), "metrics: {series: minimal}");

        assertThat(check("lake", "--format=prometheus", "--config.file=few.yml").out())
                .contains("hudi_table_up{")
                .doesNotContain("hudi_table_info");
        assertThat(check("lake", "--format=prometheus", "--config.file=few.yml", "--metrics.series=all")
                        .out())
                .contains("hudi_table_info{");
    }

    @Test
    void criticalOutranksUnknownWhichOutranksWarning() throws IOException {
        Files.writeString(folder.resolve("strict.yml"), "thresholds: {compaction_stuck: {critical: 3h}}");
        Files.writeString(folder.resolve("lax.yml"), "thresholds: {compaction_stuck: {info: 1h, warning: off}}");

        assertThat(check("lake", "missing", HOURS_LATER, "--config.file=strict.yml")
                        .exitCode())
                .isEqualTo(2);
        assertThat(check("lake", "missing", HOURS_LATER).exitCode()).isEqualTo(3);
        assertThat(check("lake", HOURS_LATER, "--config.file=lax.yml"))
                .matches(run -> run.exitCode() == 0 && run.out().contains("INFO  lake.web.clicks"));
    }

    @Test
    void aTableThatCannotBeListedIsReportedAtOnce() throws IOException {
        Path timeline = folder.resolve("lake/sales/orders/.hoodie/timeline");
        Files.move(timeline, folder.resolve("elsewhere"));
        Files.createSymbolicLink(timeline, timeline);

        CommandRun run = check("lake");
        assertThat(run.exitCode()).isEqualTo(3);
        assertThat(run.out())
                .startsWith("UNKNOWN: findings on 1 of 2 Hudi tables; 1 could not be read")
                .contains("lake.sales.orders  table_unreadable", "symbolic link");
    }

    @Test
    void aPathWithinAConfiguredSourceKeepsItsIdsAndSettings() throws IOException {
        Files.writeString(folder.resolve("hudi.yml"), """
                sources: [{path: lake, name: prod, labels: {team: data}}, /not/checked]
                overrides:
                  - {match: "prod.web.*", thresholds: {compaction_stuck: {warning: 5m}}}
                  - {match: "lake.*", mute: [all]}
                """);

        CommandRun run = check("lake/web", "--config.file", "hudi.yml", "--format", "json", "-v");
        assertThat(run.exitCode()).isOne();
        assertThat(run.tables())
                .singleElement()
                .matches(table -> table.get("table").asText().equals("prod.web.clicks")
                        && table.at("/labels/team").asText().equals("data"));
        assertThat(run.err())
                .contains("the override \"lake.*\" matches no table", "compaction_stuck: warning 5m")
                .doesNotContain("\"prod.web.*\"");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "my table",
                "./my table/",
                "~/my table",
                "FOLDER/my table/.hoodie",
                "file://FOLDER/my%20table",
                "file://FOLDER/my table/.hoodie/",
                "link",
                "link/../web/clicks"
            })
    void aPathWorksAsPeopleTypeIt(String typed) throws IOException {
        SampleTables.OURS.unpack("v6_0.15.0_empty", folder.resolve("my table"));
        Files.createSymbolicLink(folder.resolve("link"), folder.resolve("lake/sales"));

        CommandRun run = check(typed.replace("FOLDER", folder.toString()));
        assertThat(run.out()).startsWith("OK: no findings on 1 Hudi table,");
        assertThat(run.err()).isEmpty();
    }

    @Test
    void progressRewritesOneLineAndLeavesNothing() {
        StringWriter terminal = new StringWriter();
        try (ProgressLine line = new ProgressLine(new PrintWriter(terminal))) {
            line.searching(12);
            line.paint();
            line.polling(3, 40);
            line.paint();
        }

        assertThat(terminal)
                .hasToString("\rSearching for tables: 12 folders\rReading tables: 3 of 40" + " ".repeat(9) + "\r"
                        + " ".repeat(23) + "\r");
    }

    private CommandRun check(String... args) {
        return CommandRun.in(
                folder, Stream.concat(Stream.of("check"), Stream.of(args)).toArray(String[]::new));
    }
}
