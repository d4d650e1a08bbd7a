package io.hudiexporter.cli;

import static io.hudiexporter.testing.MadeUpTable.START;
import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.model.state.TableSnapshot;
import io.hudiexporter.poll.Probe;
import io.hudiexporter.settings.TableSettings;
import io.hudiexporter.settings.Threshold;
import io.hudiexporter.settings.Thresholds;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.web.api.TableJson;
import io.hudiexporter.web.http.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FailedRuleReportTest {
    @Test
    void checkAndTheApiNameARuleThatThrows(@TempDir Path lake) throws IOException {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), 9);
        table.planCompaction(START);
        // No settings file gives a threshold without a duration, so a rule that compares with it throws.
        Thresholds broken = new Thresholds(
                Map.of(FindingKind.COMPACTION_STUCK, Map.of(Severity.WARNING, new Threshold.After(null))));
        List<TableSnapshot> tables =
                List.of(new Probe(table.base(), new TableSettings(Map.of(), null, null, broken, null)).look());

        CheckStatus status = CheckStatus.of(tables, List.of());
        StringWriter report = new StringWriter();
        new TextReport(new PrintWriter(report), null).print(status, tables, List.of(), START);

        assertThat(status.exitCode()).isEqualTo(3);
        assertThat(List.of(report.toString(), Json.pretty(TableJson.list(tables, null))))
                .allSatisfy(text -> assertThat(text).contains("rule_failed", "the rule for compaction_stuck failed"));
    }
}
