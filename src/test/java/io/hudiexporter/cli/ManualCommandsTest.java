package io.hudiexporter.cli;

import static io.hudiexporter.testing.MadeUpTable.START;
import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.testing.SampleTables;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Keeps the commands in the manual the same as those that the exporter prints. */
class ManualCommandsTest {
    private static final Pattern BLOCK = Pattern.compile("```text\n(.*?)```", Pattern.DOTALL);

    @TempDir
    Path folder;

    @Test
    void theReadmeShowsWhatCheckPrints() throws IOException {
        SampleTables.OURS.unpack("v6_0.15.0_mor_compaction_retried_pending", folder.resolve("lake/web/clicks"));
        SampleTables.OURS.unpack("v9_1.2.0_mor_healthy", folder.resolve("lake/sales/orders"));

        String report = CommandRun.in(folder, "check", "lake", "--at=2026-12-25T15:00:00Z")
                .out();
        assertThat(blocksOf(Path.of("README.md"))).containsExactly(report.replace(folder.toString(), "/data"));
    }

    @Test
    void aRunbookShowsOnlyWholeCommandsOfTheExportersAndNoSql() throws IOException {
        MadeUpTable table = new MadeUpTable(folder.resolve("t"), 9);
        table.withMetadataTable().planCompaction(START);
        List<String> printed =
                CommandRun.in(folder, "check", "t", "--format=json").tables().findValuesAsText("command").stream()
                        .map(command -> command.replace(table.base().toString(), "PATH") + "\n")
                        .toList();

        List<String> shown = new ArrayList<>();
        try (DirectoryStream<Path> runbooks = Files.newDirectoryStream(Path.of("docs/runbooks"))) {
            for (Path runbook : runbooks) {
                // A call is safe only after the options that one table needs.
                assertThat(runbook).content().doesNotContain("CALL ").doesNotContainPattern("```(?!text\n|\n)");
                shown.addAll(blocksOf(runbook));
            }
        }
        assertThat(shown).isNotEmpty().isSubsetOf(printed);
    }

    private static List<String> blocksOf(Path page) throws IOException {
        return BLOCK.matcher(Files.readString(page))
                .results()
                .map(block -> block.group(1))
                .toList();
    }
}
