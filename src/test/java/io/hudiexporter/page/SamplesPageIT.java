package io.hudiexporter.page;

import static io.hudiexporter.page.Pages.bar;
import static io.hudiexporter.page.Pages.button;
import static io.hudiexporter.page.Pages.expect;
import static io.hudiexporter.page.Pages.fact;
import static io.hudiexporter.page.Pages.lines;
import static io.hudiexporter.page.Pages.link;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Download;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ColorScheme;
import io.hudiexporter.cli.TestExporter;
import io.hudiexporter.model.Text;
import io.hudiexporter.settings.PollSettings;
import io.hudiexporter.settings.parse.ConfigFile;
import io.hudiexporter.settings.parse.PathParser;
import io.hudiexporter.storage.AllStores;
import io.hudiexporter.testing.Eventually;
import io.hudiexporter.testing.SampleTables;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Uses each feature of the page on tables that Hudi wrote, in both layouts. */
class SamplesPageIT {
    private static final String STUCK_1 = "v6_0.15.0_mor_compaction_retried_pending";
    private static final String STUCK_2 = "v9_1.1.1_mor_compaction_retried_pending";
    private static final String HEALTHY_1 = "v6_0.15.0_mor_healthy";
    private static final String HEALTHY_2 = "v9_1.2.0_mor_healthy";

    @RegisterExtension
    static final Chromium CHROMIUM = new Chromium();

    @TempDir
    static Path lake;

    private static TestExporter exporter;

    @BeforeAll
    static void serve() throws Exception {
        for (String name : SampleTables.OURS.names()) {
            SampleTables.OURS.unpack(name, lake.resolve("lake").resolve(name));
        }
        Path settings = Files.writeString(lake.resolve("hudi.yml"), """
                sources: [{path: lake}]
                thresholds: {archival_blocked: {warning: 10}, ingestion_stale: {warning: off}}
                overrides: [{match: "*tz_shanghai", freshness: 1h, labels: {team: asia}}]
                """);
        exporter = Pages.serve(
                ConfigFile.read(settings.toString(), PollSettings.DEFAULTS, new PathParser(lake, lake), Map.of()),
                new AllStores(Map.of()),
                SampleTables.JUST_WRITTEN.plus(Duration.ofHours(3)));
    }

    @AfterAll
    static void stop() {
        exporter.close();
    }

    @Test
    void theFleetIsWorstFirstAndCanBeSearchedSortedAndFiltered() {
        Page page = CHROMIUM.open(exporter.http.base() + "/ui");
        Locator rows = page.locator(".fleet tbody tr");
        expect(rows).hasCount(41);
        expect(rows.first())
                .containsText(
                        lines("critical.*tz_shanghai.*Ingestion stale.*3h \\d+m ago.*over its target of 1h.*3h \\d+m"));
        expect(rows.last()).containsText("fine");

        page.keyboard().press("/");
        page.keyboard().type("TEAM=asia v9");
        expect(rows).hasCount(1);
        page.getByLabel("Search tables").fill("nothing like it");
        expect(page.getByText("No table matches.")).isVisible();
        page.getByLabel("Search tables").fill("");
        button(page, "Critical 2").click();
        expect(rows).hasCount(2);
        button(page, "Table").click();
        button(page, "Table").click();
        page.reload();
        expect(rows.locator("a")).hasText(new String[] {"lake.v9_1.1.1_tz_shanghai", "lake.v6_0.15.0_tz_shanghai"});

        rows.locator("a").first().click();
        expect(page.locator("h1")).hasText("lake.v9_1.1.1_tz_shanghai");
        page.goBack();
        expect(rows).hasCount(2);
    }

    @Test
    void aBasePathCanBeTyped() {
        Page page = CHROMIUM.open(exporter.http.base() + "/ui");
        page.getByLabel("Search tables").fill("file://" + lake.resolve("lake/" + HEALTHY_1) + "/");
        page.keyboard().press("Enter");
        expect(page.locator("h1")).hasText("lake." + HEALTHY_1);

        page.navigate(exporter.http.base() + "/ui?path=/no/such/table");
        expect(page.locator(".notice")).containsText("No table is watched at /no/such/table");
    }

    @ParameterizedTest
    @ValueSource(strings = {STUCK_1, STUCK_2})
    void aStuckCompactionIsTheLongestBarAndItsRemedyCanBeCopied(String name) throws IOException {
        String plan = times(name, "compaction").get(0);
        Page page = CHROMIUM.open(
                url(name, ""),
                new Browser.NewContextOptions().setPermissions(List.of("clipboard-read", "clipboard-write")));
        Locator stuck = bar(page, "compaction " + plan);
        expect(stuck).containsText(Pattern.compile("▶ inflight for 3h \\d+m"));
        expect(page.locator(".vis-label"))
                .containsText(new String[] {"deltacommit", "compaction", "rollback", "metadata deltacommit"});
        assertThat(stuck.boundingBox().width)
                .isGreaterThan(0.9 * page.locator(".vis-panel.vis-center").boundingBox().width);
        expect(button(page, "inflight")).containsText("inflight 1");
        expect(page.locator(".crowd [data-id^='crowd rollback']")).hasText("2");

        button(page, "Copy all SQL").click();
        expect(button(page, "Copied")).isVisible();
        List<String> commands = page.locator(".finding .steps code").allTextContents();
        assertThat(commands).hasSizeGreaterThan(1).last().asString().contains(plan);
        assertThat(page.evaluate("navigator.clipboard.readText()")).isEqualTo(String.join("\n", commands) + "\n");

        page.locator(".finding")
                .getByText(plan, new Locator.GetByTextOptions().setExact(true))
                .click();
        expect(fact(page, "Failed attempts")).hasText("2");
        expect(fact(page, "Plan")).hasText("3 file groups");
        expect(fact(page, "Logs")).hasText(Pattern.compile("3 files, [\\d.]+ KiB"));
        expect(fact(page, "Progress")).hasText(Pattern.compile("\\d of 3 file groups started"));
        expect(page.locator(".groups tbody tr")).hasCount(3);
        expect(page.locator(".json")).containsText("operations: [3 items]");

        page.navigate(url(name, "&instant=" + times(name, "rollback").get(0) + "&action=rollback"));
        fact(page, "Undid").getByText(plan).click();
        expect(page.locator(".detail h2")).hasText("Compaction " + plan);
    }

    @ParameterizedTest
    @ValueSource(strings = {"v6_0.15.0_archival_blocked", "v9_1.2.0_archival_blocked"})
    void whatAStuckPlanBlocksStandsInItsCard(String name) {
        Page page = CHROMIUM.open(url(name, ""));

        expect(page.locator(".finding:has(h2:text-is('Compaction stuck')) .consequence"))
                .containsText(new String[] {"Consequence: archival blocked"});
        expect(page.locator(".vis-item.requested")).containsText("○ requested for 3h");
        link(page, "Runbook").click();
        expect(page.locator("h1")).hasText("HudiCompactionStuck");
    }

    @ParameterizedTest
    @ValueSource(strings = {HEALTHY_1, HEALTHY_2})
    void anInstantCanBeHoveredOpenedAndDownloaded(String name) throws IOException {
        String time = times(name, "deltacommit").get(1);
        JsonNode totals = SampleTables.OURS.expected(name).at("/totals/" + time);
        Page page = CHROMIUM.open(url(name, ""));
        expect(page.locator(".vis-item.completed:has([data-id^='deltacommit'])"))
                .hasCount(12);

        bar(page, "deltacommit " + time).hover();
        expect(page.locator(".tooltip"))
                .hasText(
                        lines(
                                "deltacommit " + time
                                        + ".*Requested\\s*2026-12-25 11:05:\\d\\d UTC\\s*Completed\\s*2026-12-25 11:0.:\\d\\d UTC\\s*Duration\\s*[\\d.]+s"));
        bar(page, "deltacommit " + time).click();
        expect(fact(page, "Operation")).hasText("UPSERT");
        expect(fact(page, "Records"))
                .hasText(totals.get("inserts") + " inserted, " + totals.get("updates") + " updated, 0 deleted");
        expect(fact(page, "Written")).hasText(Text.bytes(totals.get("bytes").asLong()));
        expect(fact(page, "Errors")).hasText("0");
        expect(fact(page, "Ran")).isVisible();
        expect(page.locator(".detail .heat tbody tr")).hasCount(3);

        expect(page.locator(".json").getByText("numUpdateWrites")).hasCount(0);
        page.locator(".json summary:has-text('r0:')").click();
        page.locator(".json summary:has(.key:text-is('0:'))").click();
        expect(page.locator(".json").getByText("numUpdateWrites")).isVisible();
        Download download =
                page.waitForDownload(() -> button(page, "Download JSON").click());
        assertThat(download.suggestedFilename()).isEqualTo(time + ".deltacommit.completed.json");
        assertThat(new ObjectMapper()
                        .readTree(download.path().toFile())
                        .get("operationType")
                        .asText())
                .isEqualTo("UPSERT");

        button(page, "Requested").click();
        expect(page.locator(".file")).containsText(time + ".deltacommit.requested");
        expect(page.locator(".file")).containsText("This file is empty");
        button(page, "Inflight").click();
        page.reload();
        expect(page.locator(".file")).containsText(time + ".deltacommit.inflight");
        expect(page.locator(".json")).containsText("partitionToWriteStats");
    }

    @ParameterizedTest
    @ValueSource(strings = {HEALTHY_1, HEALTHY_2})
    void theKeysMoveBetweenInstants(String name) throws IOException {
        List<String> times = SampleTables.OURS.expected(name).get("instants").findValuesAsText("requestTs");
        Page page = CHROMIUM.open(url(name, ""));
        Locator title = page.locator(".detail h2");
        expect(page.locator(".instants")).isVisible();

        page.keyboard().press("ArrowRight");
        expect(title).containsText(times.get(0));
        page.keyboard().press("ArrowRight");
        page.keyboard().press("ArrowRight");
        page.keyboard().press("ArrowLeft");
        expect(title).containsText(times.get(1));
        expect(page.locator(".vis-item.selected [data-id$='" + times.get(1) + "']"))
                .hasCount(1);
        page.keyboard().press("?");
        expect(page.locator(".help")).isVisible();
        page.keyboard().press("Escape");
        expect(page.locator(".help")).isHidden();
        expect(title).isVisible();
        page.keyboard().press("Escape");
        expect(title).isHidden();
        page.goBack();
        expect(title).containsText(times.get(1));
    }

    @ParameterizedTest
    @ValueSource(strings = {HEALTHY_1, HEALTHY_2})
    void theRangeAndTheFiltersLiveInTheAddress(String name) throws IOException {
        Page page = CHROMIUM.open(url(name, ""));
        expect(page.locator(".vis-item").first()).isVisible();
        button(page, "Fit all").click();
        long[] all = Pages.range(page);
        button(page, "Zoom in").click();
        long[] zoomed = Pages.range(page);
        assertThat(zoomed[1]).isCloseTo(all[1] / 2, within(2L));
        Pages.drag(page, -200);
        Eventually.holds(() -> assertThat(Pages.range(page)[0]).isGreaterThan(zoomed[0]));
        page.mouse().wheel(0, -400);
        Eventually.holds(() -> assertThat(Pages.range(page)[1]).isLessThan(zoomed[1] - 100));

        String last = times(name, "deltacommit").get(11);
        page.getByLabel("Search by instant time").fill(last + ".deltacommit.requested");
        page.keyboard().press("Enter");
        expect(page.locator(".detail h2")).hasText("Deltacommit " + last);
        expect(bar(page, "deltacommit " + last)).isInViewport();

        button(page, "Go to now").click();
        expect(page.locator(".caption")).hasText(Pattern.compile("2026-12-25 14:.* UTC · live"));
        page.goBack();
        button(page, "Fit all").click();
        button(page, "clean").click();
        button(page, "metadata table").click();
        page.reload();
        expect(page.locator(".vis-label")).hasText(new String[] {"deltacommit", "compaction"});
        expect(button(page, "completed")).containsText("completed 15");
        button(page, "completed").click();
        expect(page.locator(".vis-item.completed")).hasCount(0);
    }

    @ParameterizedTest
    @ValueSource(strings = {HEALTHY_1, HEALTHY_2})
    void aCleansRangeIsShaded(String name) throws Exception {
        String clean = times(name, "clean").get(3);
        JsonNode content = exporter.http
                .json("/api/v1/tables/lake." + name + "/instants/" + clean + "/clean")
                .get("content");
        Page page = CHROMIUM.open(url(name, "&instant=" + clean));
        expect(page.locator(".shade-clean")).isVisible();

        Eventually.holds(() -> {
            var shade = page.locator(".shade-clean").boundingBox();
            var first = page.locator(".vis-item:has([data-id$='"
                            + content.get("earliestCommitToRetain").asText() + "']:not([data-id^='metadata']))")
                    .boundingBox();
            var last = page.locator(".vis-item:has([data-id$='"
                            + content.get("lastCompletedCommitTimestamp").asText() + "']:not([data-id^='metadata']))")
                    .boundingBox();
            assertThat(shade.x).isCloseTo(first.x, within(2.0));
            assertThat(shade.x + shade.width).isCloseTo(last.x + last.width, within(2.0));
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {HEALTHY_1, HEALTHY_2})
    void aRangeHasAHeatMapAndTheMetadataTableItsOwnInstants(String name) throws IOException {
        long bytes = SampleTables.OURS.expected(name).get("totals").findValues("bytes").stream()
                .mapToLong(JsonNode::asLong)
                .sum();
        Page page = CHROMIUM.open(url(name, ""));

        button(page, "Heat map of this range").click();
        expect(page.locator(".heat")).containsText(Pattern.compile(Text.bytes(bytes) + " and .* by 15 commits"));
        expect(page.locator(".heat tbody .total"))
                .hasText(Collections.nCopies(3, Pattern.compile("KiB")).toArray(Pattern[]::new));
        expect(page.locator(".heat tbody .cell").first())
                .hasAttribute("title", Pattern.compile("^[0-9a-f-]{38}: .*records"));
        button(page, "Records").click();
        page.reload();
        expect(page.locator(".heat tbody .total").first()).hasText(Pattern.compile("^\\d+$"));

        page.locator(".vis-item:has([data-id^='metadata deltacommit 2'])")
                .last()
                .click();
        expect(page.locator(".detail h2")).containsText("Metadata deltacommit");
        page.reload();
        expect(page.locator(".json")).containsText("files:");
    }

    @ParameterizedTest
    @ValueSource(strings = {"v6_0.15.0_archived", "v8_1.0.2_archived"})
    void theArchiveComesAsOneScrollsBackAndALinkIntoItWorks(String name) throws IOException {
        String oldest = SampleTables.OURS
                .expected(name)
                .at("/archivedInstants/0/requestTs")
                .asText();
        Page page = CHROMIUM.open(url(name, ""));
        expect(page.locator(".vis-item").first()).isVisible();
        expect(page.locator(".vis-item.archived")).hasCount(0);

        Pages.drag(page, 900);
        expect(page.locator(".vis-item.archived").first()).isAttached();
        for (int i = 0; i < 4; i++) {
            button(page, "Earlier").click();
        }
        expect(button(page, "archived"))
                .containsText("archived "
                        + SampleTables.OURS
                                .expected(name)
                                .get("archivedInstants")
                                .size());

        page.navigate(url(name, "&instant=" + oldest + ".deltacommit.completed"));
        expect(page.locator(".detail")).containsText("archived");
        expect(bar(page, "deltacommit " + oldest)).isInViewport();
        expect(page.locator(".json")).containsText("partitionToWriteStats");
        expect(page.locator(".detail .heat tbody tr")).hasCount(3);

        link(page, "Schema History").click();
        expect(page.locator(".history .notice")).containsText("This history is cut");
        button(page, "Search the archive").click();
        expect(page.locator(".version.compatible")).containsText("+ added note");
    }

    @ParameterizedTest
    @ValueSource(strings = {"v6_0.15.0_schema_on_read", "v9_1.2.0_schema_on_read"})
    void theSchemaHistoryShowsFieldsAndMarksWhatBreaks(String name) {
        Page page = CHROMIUM.open(url(name, "&tab=schema"));

        expect(page.locator(".version")).containsText(new Pattern[] {
            lines("^\\s*compatible.*retyped qty int → long"),
            lines("^\\s*breaking.*removed price"),
            lines("^\\s*breaking.*renamed full_name from name"),
            lines("^\\s*compatible.*added note"),
            Pattern.compile("^\\s*baseline")
        });
        expect(page.locator(".current")).containsText("full_name");
        expect(page.locator(".history .notice")).hasCount(0);
        page.getByText("Avro schema").click();
        expect(page.locator(".json")).containsText("fields");

        page.navigate(url(name, "&tab=schema&limit=1"));
        expect(page.locator(".history .notice")).containsText("the timeline has older commits");
        link(page, "Scan 1,000 commits").click();
        expect(page.locator(".version")).hasCount(5);

        link(page, "Table Config").click();
        page.getByLabel("Search the properties").fill("table.type");
        expect(page.locator(".properties td")).hasText(new String[] {"hoodie.table.type", "MERGE_ON_READ"});
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "v6_0.15.0_cow_services",
                "v9_1.2.0_cow_services",
                "v9_1.1.1_async_index",
                "v9_1.1.1_log_compaction"
            })
    void everyKindOfInstantOpens(String name) throws IOException {
        Page page = CHROMIUM.open(url(name, "&hide=metadata"));
        expect(page.locator(".instants")).isVisible();
        for (JsonNode instant : SampleTables.OURS.expected(name).get("instants")) {
            page.keyboard().press("ArrowRight");
            expect(page.locator(".file"))
                    .containsText(Pattern.compile(instant.get("requestTs").asText() + "[_\\d]*\\.(inflight|"
                            + instant.get("action").asText() + ")"));
        }
    }

    @Test
    void anInstantThatWasRolledBackLeadsToItsRollback() throws IOException {
        String name = "v9_1.2.0_cow_services";
        JsonNode rollback = SampleTables.OURS.expected(name).at("/rollbacks/0");
        Page page = CHROMIUM.open(url(
                name,
                "&action=commit&instant="
                        + rollback.at("/rolledBack/0/requestTs").asText()));

        expect(page.locator(".notice.info"))
                .containsText("undone by rollback " + rollback.get("requestTs").asText());
    }

    @Test
    void timesAreLabelledInEitherZoneAndTheThemeCanBeChosen() {
        Page page = CHROMIUM.open(
                url(HEALTHY_2, "&instant=20261225110544546"),
                new Browser.NewContextOptions().setTimezoneId("Asia/Kolkata").setColorScheme(ColorScheme.DARK));
        expect(fact(page, "Requested")).hasText("2026-12-25 11:05:44 UTC");
        expect(page.locator(".vis-time-axis.vis-foreground")).containsText("11:06:00");

        button(page, "Local").click();
        expect(fact(page, "Requested")).hasText("2026-12-25 16:35:44 UTC+05:30");
        expect(page.locator(".vis-time-axis.vis-foreground")).containsText("16:36:00");

        expect(page.locator("body")).hasCSS("background-color", "rgb(20, 23, 28)");
        button(page, "Light or dark").click();
        page.reload();
        expect(page.locator("body")).hasCSS("background-color", "rgb(246, 247, 249)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"v6_0.15.0_empty", "v9_1.2.0_empty"})
    void anEmptyTableSaysSo(String name) {
        Page page = CHROMIUM.open(url(name, "&from=x&to=-1&tab=nope&heat=1-&last=1e99"));
        expect(page.getByText("No instants found")).isVisible();
        link(page, "Schema History").click();
        expect(page.getByText("No schema found")).isVisible();
    }

    @Test
    void aTimeAsThePageShowsItFindsAnInstantOfAnotherZone() {
        Page page = CHROMIUM.open(url("v6_0.15.0_tz_shanghai", ""));
        page.getByLabel("Search by instant time").fill("2026-12-25 11:15:47 UTC");
        page.keyboard().press("Enter");
        expect(page.locator(".detail h2")).containsText("20261225191547");
    }

    @Test
    void aSmallWindowScrollsToADetailAndBackToWhereTheReaderWas() {
        Page page = CHROMIUM.open(exporter.http.base() + "/ui");
        page.setViewportSize(1000, 500);
        link(page, "lake." + HEALTHY_2).click();
        page.locator(".instants a").last().click();
        expect(page.locator(".detail h2")).isInViewport();
        page.keyboard().press("Escape");
        expect(page.locator(".instants a").last()).isInViewport();
        for (int step = 0; step < 3; step++) {
            page.goBack();
        }
        expect(link(page, "lake." + HEALTHY_2)).isInViewport();
    }

    @Test
    void anUnknownTableSaysSo() {
        CHROMIUM.expectFailedRequests("404");
        Page page = CHROMIUM.open(url("<b>nope", ""));
        expect(page.locator(".notice")).containsText("No table with the id lake.<b>nope is watched");
        link(page, "See all tables").click();
        expect(page.locator(".fleet")).isVisible();
    }

    private static String url(String name, String more) {
        return exporter.http.base() + "/ui?table=lake." + URLEncoder.encode(name, UTF_8) + more;
    }

    private static List<String> times(String name, String action) throws IOException {
        return SampleTables.OURS
                .expected(name)
                .get("instants")
                .valueStream()
                .filter(instant -> instant.get("action").asText().equals(action))
                .map(instant -> instant.get("requestTs").asText())
                .toList();
    }
}
