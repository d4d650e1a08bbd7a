package io.hudiexporter.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.testing.Contents;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.testing.SampleTables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WriterOptionsTest {
    @TempDir
    Path folder;

    @BeforeEach
    void unpack() throws IOException {
        SampleTables.OURS.unpack("v6_0.15.0_mor_compaction_requested", folder.resolve("lake/t"));
    }

    @Test
    void anOverrideWinsKeyByKeyAndSecretsAreOnlyNamed() throws IOException {
        CommandRun run = check("""
                sources:
                  - path: lake
                    writer_options:
                      spark.hoodie.write.lock.zookeeper.url: kept.internal
                      hoodie.write.lock.zookeeper.lock_key: replaced
                      hoodie.datasource.hive_sync.password: hunter2
                      hoodie.datasource.hive_sync.jdbcurl: jdbc:hive2://me:hunter3@hive
                      hoodie.write.commit.callback.http.custom.headers: "X-Key:hunter4"
                      hoodie.x.basic.auth.user.info: me:hunter5
                      hoodie.x.pass: hunter6
                      hoodie.write.lock.dynamodb.table: ${env:UNSET}
                overrides:
                  - {match: "*", writer_options: {hoodie.write.lock.zookeeper.lock_key: winner}}
                """);

        assertThat(run.err()).isEmpty();
        assertThat(run.out())
                .contains(
                        "kept.internal",
                        "winner",
                        "hive_sync.jdbcurl, hoodie.datasource.hive_sync.password",
                        "hoodie.write.lock.dynamodb.table")
                .doesNotContain("replaced", "hunter", "UNSET", "spark.hoodie");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {hoodie.cleaner.commits.retained: ten}  | hoodie.cleaner.commits.retained
            {hoodie.cleaner.commits.retained: 0}    | hoodie.cleaner.commits.retained
            {hoodie.cleaner.commit.retained: 20}    | not a retention that Hudi knows
            {clean.retain_commits: 1, hoodie.clean.commits.retained: 2} | another spelling
            {hoodie.x.password=hunter2}             | with a space after the colon
            [hoodie.x.password=hunter2]             | writer_options
            """)
    void aMistakeIsNamedWithItsLineAndWithoutASecret(String options, String cause) throws IOException {
        CommandRun run = check("sources:\n  - path: lake\n    writer_options: " + options + "\n");

        assertThat(run.exitCode()).isEqualTo(3);
        assertThat(run.err()).contains(cause).containsPattern("(line |:)3\\b").doesNotContain("hunter2");
    }

    @ParameterizedTest
    @CsvSource({
        "hoodie.clean.commits.retained, hoodie.cleaner.commits.retained",
        "hoodie.cleaner.commits.retained, clean.retain_commits"
    })
    void anOverridesRetentionWinsInAnySpelling(String ofSource, String ofOverride) throws IOException {
        MadeUpTable table = new MadeUpTable(folder.resolve("lake/uncleaned"), 9);
        table.completed("clean", SampleTables.JUST_WRITTEN.minus(Duration.ofDays(9)), Contents.clean(1, ""));
        for (int i = 0; i < 20; i++) {
            table.completed(
                    "deltacommit",
                    SampleTables.JUST_WRITTEN.plusSeconds(600L * i),
                    Contents.write(1, "f.parquet", "1"));
        }

        assertThat(check("sources: [{path: lake, writer_options: {" + ofSource
                                + ": 10}}]\noverrides: [{match: '*', writer_options: {" + ofOverride + ": 200}}]")
                        .out())
                .contains("keeping the last 200 commits");
    }

    private CommandRun check(String settings) throws IOException {
        Files.writeString(folder.resolve("hudi.yml"), settings);
        return CommandRun.in(folder, "check", "--config.file=hudi.yml", "--at=2026-12-25T15:00:00Z", "--verbose");
    }
}
