package io.hudiexporter.page;

import static io.hudiexporter.page.Pages.button;
import static io.hudiexporter.page.Pages.expect;
import static io.hudiexporter.page.Pages.lines;
import static io.hudiexporter.page.Pages.link;
import static io.hudiexporter.page.Pages.statusLine;
import static io.hudiexporter.testing.MadeUpTable.START;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import io.hudiexporter.cli.TestExporter;
import io.hudiexporter.settings.parse.ConfigFile;
import io.hudiexporter.settings.parse.PathParser;
import io.hudiexporter.storage.StorageException;
import io.hudiexporter.testing.Eventually;
import io.hudiexporter.testing.FaultyStorage;
import io.hudiexporter.testing.MadeUpTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The list's rows and its search box. */
class FleetPageIT {
    private static final Instant NOW = START.plus(Duration.ofDays(70));

    @RegisterExtension
    static final Chromium CHROMIUM = new Chromium();

    @TempDir
    Path folder;

    private final FaultyStorage storage = new FaultyStorage();
    private TestExporter exporter;
    private Page page;

    @BeforeEach
    void openList() throws Exception {
        write("orders", 9, Duration.ofMinutes(5)).planCompaction(NOW.minus(Duration.ofHours(3)));
        write("orders_v2", 99, Duration.ofMinutes(6));
        write("refunds", 9, Duration.ofMinutes(7)).planCompaction(NOW.minus(Duration.ofHours(12)));
        write("old", 9, Duration.ofDays(62)).planCompaction(NOW.minus(Duration.ofDays(61)));
        new MadeUpTable(folder.resolve("lake/blank"), 9);
        Path settings = Files.writeString(folder.resolve("hudi.yml"), """
                sources: [{path: lake}]
                overrides:
                  - {match: "*.orders", labels: {team: sales}}
                  - {match: "*.refunds", labels: {team: sales_ops}, thresholds: {compaction_stuck: {critical: 10h}}}
                """);
        exporter = CHROMIUM.closeAfterPages(Pages.serve(
                ConfigFile.read(settings.toString(), TestExporter.FAST, new PathParser(folder, folder), Map.of()),
                storage,
                NOW));
        page = CHROMIUM.openWithClock(exporter.http.base() + "/ui");
        expect(names()).hasCount(5);
    }

    @Test
    void aTableWithAWarningThatBecomesUnreadableShowsBoth() {
        storage.fail(StorageException.Reason.ACCESS_DENIED, request -> request.contains("/orders/"));
        refreshOnceDown("lake.orders");

        expect(row("orders")).containsText(lines("warning.*unreadable.*Compaction stuck.*the store said no"));
        button(page, "Unreadable 1").click();
        expect(names()).hasText(new String[] {"lake.orders"});
        names().click();
        expect(page.locator("h1 ~ .badge")).hasText(new String[] {"warning", "unreadable"});
        expect(statusLine(page)).containsText(lines("Stale since .*: the table is unreadable"));
    }

    @Test
    void aCriticalTableWhoseFolderIsDeletedStaysOnTop() throws Exception {
        Files.move(folder.resolve("lake/refunds"), folder.resolve("refunds"));
        refreshOnceDown("lake.refunds");

        expect(page.locator(".fleet tbody tr").first()).containsText(lines("unreadable.*was critical.*lake.refunds"));
    }

    @Test
    void aDormantTableIsNotCalledFine() {
        expect(row("old")).containsText("61d");
        expect(row("old").locator("td").first()).hasText("dormant");
        link(page, "lake.old").click();
        expect(page.locator("h1 ~ .badge")).hasText("dormant");
    }

    @Test
    void aRowShowsItsNotes() {
        expect(row("orders_v2")).containsText("Table version 99 is newer than this exporter knows");
    }

    @Test
    void aRowShowsItsLabels() {
        expect(row("refunds")).containsText("team=sales_ops");
    }

    @Test
    void emptyValuesComeLastInBothDirections() {
        button(page, "Last data").click();
        expectNames("old", "refunds", "orders_v2", "orders", "blank");
        button(page, "Last data").click();
        expectNames("orders", "orders_v2", "refunds", "old", "blank");
    }

    @Test
    void aQuotedLabelIsAnExactMatch() {
        search().fill("team=\"sales\"");
        expectNames("orders");
    }

    @Test
    void anAlertsNameFindsItsTablesAndEnterOpensNoneOfSeveral() {
        search().fill("HudiCompactionStuck");
        search().press("Enter");
        expectNames("refunds", "orders", "old");
        search().pressSequentially(" refunds");
        expectNames("refunds");
        expect(page.locator("h1")).hasText("Tables");
    }

    @Test
    void theOneBoxTakesAnySpellingOfABasePathAndEnterOpensASingleMatch() {
        String path = folder.resolve("lake/orders").toString();
        for (String typed :
                List.of("file://" + path + "/", " '" + path + "/.hoodie' ", path, "team=\"sales\"", "lake.orders")) {
            search().fill(typed);
            search().press("Enter");
            expect(page.locator("h1")).hasText("lake.orders");
            page.goBack();
            expect(search()).hasValue(typed);
        }
        expect(page.locator("input")).hasCount(1);
    }

    @Test
    void aRefreshThatReordersTheRowsKeepsTheFocusTheSelectionAndTheTypedText() throws Exception {
        search().fill("lake");
        link(page, "lake.orders_v2").focus();
        row("old")
                .getByText("61d", new Locator.GetByTextOptions().setExact(true))
                .selectText();
        Object selected = page.evaluate("getSelection().toString()");
        new MadeUpTable(folder.resolve("lake/orders_v2"), 99).planCompaction(NOW.minus(Duration.ofDays(3)));
        Eventually.holds(() -> assertThat(
                        exporter.http.json("/api/v1/tables/lake.orders_v2").get("findings"))
                .isNotEmpty());
        page.clock().fastForward(10_000);

        expect(row("orders_v2")).containsText("Compaction stuck");
        expect(link(page, "lake.orders_v2")).isFocused();
        expect(search()).hasValue("lake");
        assertThat(page.evaluate("getSelection().toString()"))
                .isEqualTo(selected)
                .isEqualTo("61d");
    }

    private void refreshOnceDown(String id) {
        Eventually.holds(() -> assertThat(
                        exporter.http.json("/api/v1/tables/" + id).get("up").asBoolean())
                .isFalse());
        page.clock().fastForward(10_000);
    }

    private Locator search() {
        return page.getByLabel("Search tables");
    }

    private Locator names() {
        return page.locator(".fleet a");
    }

    private void expectNames(String... names) {
        expect(names())
                .hasText(List.of(names).stream().map(name -> "lake." + name).toArray(String[]::new));
    }

    private Locator row(String name) {
        return page.locator(".fleet tr:has(a:text-is('lake." + name + "'))");
    }

    private MadeUpTable write(String name, int version, Duration dataAge) throws IOException {
        MadeUpTable table = new MadeUpTable(folder.resolve("lake/" + name), version);
        table.upsert(NOW.minus(dataAge), 5);
        return table;
    }
}
