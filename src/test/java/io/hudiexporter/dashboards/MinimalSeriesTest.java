package io.hudiexporter.dashboards;

import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.metrics.Metric;
import io.hudiexporter.settings.SeriesSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * The minimal set of series is what the alerts and the fleet dashboard use. It keeps a metric with all its labels, and
 * {@link CatalogueTest} checks those.
 */
class MinimalSeriesTest {
    private static final Pattern METRIC = Pattern.compile("\\bhudi_[a-z_]+\\b");

    @Test
    void itHasTheMetricsOfTheAlertsAndTheFleetDashboardAndNoOtherOfATable() throws IOException {
        Set<Metric> used = metricsIn(AlertFiles.read("hudi.rules.yml") + " "
                + Dashboard.named("fleet").json());

        assertThat(used).allMatch(metric -> metric.isIn(SeriesSet.MINIMAL));
        assertThat(Stream.of(Metric.values()).filter(metric -> metric.isPerTable() && metric.isIn(SeriesSet.MINIMAL)))
                .isNotEmpty()
                .isSubsetOf(used);
    }

    @Test
    void theManualListsItsMetrics() throws IOException {
        assertThat(metricsIn(lineOfTheManual("Kept")))
                .containsExactlyInAnyOrderElementsOf(Stream.of(Metric.values())
                        .filter(metric -> metric.isPerTable() && metric.isIn(SeriesSet.MINIMAL))
                        .toList());
    }

    @Test
    void theManualListsThePanelsThatLoseData() throws IOException {
        Dashboard table = Dashboard.named("table");
        List<String> empty = table.queries().stream()
                .map(Dashboard.Query::title)
                .distinct()
                .filter(title -> queriesOf(table, title)
                        .flatMap(query -> Stream.of(query.expr().split(" or ", -1)))
                        .noneMatch(MinimalSeriesTest::isServed))
                .toList();
        List<String> partial = table.queries().stream()
                .filter(query -> !isServed(query.expr()) && !empty.contains(query.title()))
                .map(Dashboard.Query::title)
                .distinct()
                .toList();

        assertThat(lineOfTheManual("Empty")).isEqualTo(String.join("; ", empty));
        assertThat(lineOfTheManual("Incomplete")).isEqualTo(String.join("; ", partial));
        for (String name : List.of("exporter", "instants")) {
            assertThat(metricsIn(Dashboard.named(name).json().toString()))
                    .isNotEmpty()
                    .allMatch(metric -> metric.isIn(SeriesSet.MINIMAL));
        }
    }

    private static Stream<Dashboard.Query> queriesOf(Dashboard dashboard, String title) {
        return dashboard.queries().stream().filter(query -> query.title().equals(title));
    }

    private static boolean isServed(String query) {
        return metricsIn(query).stream().allMatch(metric -> metric.isIn(SeriesSet.MINIMAL));
    }

    private static Set<Metric> metricsIn(String text) {
        Set<String> names = METRIC.matcher(text)
                .results()
                .map(MatchResult::group)
                .map(name -> name.replaceFirst("_(bucket|count|sum)$", ""))
                .collect(Collectors.toSet());
        return Stream.of(Metric.values())
                .filter(metric -> names.contains(metric.metricName()))
                .collect(Collectors.toSet());
    }

    private static String lineOfTheManual(String firstCell) throws IOException {
        return Pattern.compile("(?m)^\\| " + firstCell + " \\| (.*) \\|$")
                .matcher(Files.readString(Path.of("docs/fewer-series.md")))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
    }
}
