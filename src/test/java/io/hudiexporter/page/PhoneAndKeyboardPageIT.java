package io.hudiexporter.page;

import static io.hudiexporter.page.Pages.button;
import static io.hudiexporter.page.Pages.expect;
import static io.hudiexporter.page.Pages.link;
import static io.hudiexporter.testing.MadeUpTable.START;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.BoundingBox;
import io.hudiexporter.cli.TestExporter;
import io.hudiexporter.settings.PollSettings;
import io.hudiexporter.testing.Eventually;
import io.hudiexporter.testing.FaultyStorage;
import io.hudiexporter.testing.MadeUpTable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The page on a screen of 360 pixels, and without a mouse. */
class PhoneAndKeyboardPageIT {
    private static final String NAME = "customer_orders_enriched_hourly";
    private static final String TABLE = "/ui?table=lake." + NAME;
    private static final Instant NOW = START.plus(Duration.ofHours(3));

    @RegisterExtension
    static final Chromium CHROMIUM = new Chromium();

    @TempDir
    Path lake;

    private MadeUpTable table;
    private String commit;
    private TestExporter exporter;

    @BeforeEach
    void serve() throws IOException {
        table = new MadeUpTable(lake.resolve(NAME), 9);
        table.planCompaction(START);
        String files = """
                {"operationType": "UPSERT", "partitionToWriteStats": {"p": [
                  {"fileId": "large", "path": "p/large.parquet", "totalWriteBytes": 4096, "numWrites": 7, "numInserts": 7},
                  {"fileId": "small", "path": "p/small.parquet", "totalWriteBytes": 1024, "numWrites": 2, "numInserts": 2}]}}
                """;
        commit = table.completed("deltacommit", NOW.minusSeconds(600), files.getBytes(UTF_8));
        for (int i = 10; i < 40; i++) {
            new MadeUpTable(lake.resolve("t" + i), 9);
        }
        exporter = CHROMIUM.closeAfterPages(
                Pages.serve(TestExporter.watching(lake, PollSettings.DEFAULTS), new FaultyStorage(), NOW));
    }

    @Test
    void aTablesNameAndItsReasonAreReadTogether() {
        Page page = CHROMIUM.openOnPhone(exporter.http.base() + "/ui");
        for (Locator part : List.of(
                link(page, "lake." + NAME),
                page.getByText("Compaction stuck"),
                page.locator(".fleet .small").first())) {
            BoundingBox box = part.boundingBox();
            assertThat(box.x + box.width).isLessThanOrEqualTo(360);
            assertThat(box.y + box.height).isLessThanOrEqualTo(640);
        }
        assertThat(page.locator(".fleet .small").first().boundingBox().width).isGreaterThan(280);
    }

    @Test
    void theTopBarBreaksNoWord() {
        Page page = CHROMIUM.openOnPhone(exporter.http.base() + "/ui");
        for (String text : List.of("Hudi timelines", "Runbooks")) {
            assertThat(link(page, text).boundingBox().height).as(text).isLessThan(30);
        }
    }

    @Test
    void noViewNeedsASidewaysSwipe() {
        Page page = CHROMIUM.openOnPhone(exporter.http.base() + "/ui");
        Map<String, String> views = Map.of(
                "/ui",
                ".fleet",
                TABLE + "&instant=" + commit,
                ".heat table",
                TABLE + "&instant=" + table.time(START),
                ".json",
                TABLE + "&tab=config",
                ".properties");
        views.forEach((address, lastToLoad) -> {
            page.navigate(exporter.http.base() + address);
            expect(page.locator(lastToLoad)).isVisible();
            assertThat(
                            page.locator("html, .scroller")
                                    .evaluateAll(
                                            "all => all.filter(each => each.scrollWidth > each.clientWidth).map(each => each.innerText)"))
                    .as(address)
                    .isEqualTo(List.of());
        });
    }

    @Test
    void theFocusAndTheScrollSurviveCopy() {
        Page page = CHROMIUM.openWithClock(exporter.http.base() + TABLE);
        expect(page.locator(".instants")).isVisible();
        Route refresh = Pages.holdNextRequest(page, "**/api/v1/tables/lake." + NAME);
        Pages.pauseAfter(page, Duration.ofSeconds(3));
        Locator copy = page.locator(".command button").last();
        page.evaluate("scrollTo(0, 100)");
        copy.press("Enter");
        expect(copy).hasText("Copied");
        int scrollY = Pages.scrollY(page);

        String answer = refresh.fetch().text().replace("\"notes\":[]", "\"notes\":[],\"tableVersion\":8");
        refresh.fulfill(new Route.FulfillOptions().setBody(answer));
        expect(page.getByText("version 8")).isAttached();

        expect(copy).isFocused();
        page.clock().runFor(2_000);
        expect(copy).hasText("Copy");
        expect(copy).isFocused();
        assertThat(Pages.scrollY(page)).isPositive().isEqualTo(scrollY);
    }

    @Test
    void theFocusAndTheScrollSurviveBackFromATable() {
        Page page = CHROMIUM.openOnPhone(exporter.http.base() + "/ui");
        goThereAndBack(page, link(page, "lake.t35"), "lake.t35");
    }

    @Test
    void theFocusAndTheScrollSurviveBackFromARunbook() {
        Page page = CHROMIUM.openOnPhone(exporter.http.base() + TABLE);
        expect(page.locator(".instants")).isVisible();
        goThereAndBack(page, link(page, "Runbook"), "HudiCompactionStuck");
    }

    @Test
    void aDetailTakesTheFocusAndGivesItBack() {
        Page page = CHROMIUM.open(exporter.http.base() + TABLE);
        link(page, commit).press("Enter");
        page.keyboard().press("Tab");
        expect(button(page, "Close")).isFocused();
        page.keyboard().press("Enter");
        expect(link(page, commit)).isFocused();
    }

    @Test
    void aHeatMapsCellsTakeATapAndTheFocus() {
        Page page = CHROMIUM.openOnPhone(exporter.http.base() + TABLE + "&instant=" + commit);
        Locator cells = page.locator(".heat tbody .cell");
        cells.last().tap();
        expect(page.locator(".heat tbody")).containsText("small: 1.0 KiB and 2 records in 1 file");

        button(page, "Records").focus();
        page.keyboard().press("Tab");
        expect(cells.last()).isFocused();
        page.keyboard().press("ArrowLeft");
        expect(cells.first()).isFocused();
        expect(page.locator(".heat tbody")).containsText("large: 4.0 KiB and 7 records in 1 file");
        expect(page.locator(".detail h2")).containsText(commit);
    }

    private static void goThereAndBack(Page page, Locator link, String heading) {
        link.focus();
        link.evaluate("link => scrollBy(0, link.getBoundingClientRect().top - 100)");
        int scrollY = Pages.scrollY(page);
        assertThat(scrollY).isPositive();
        page.keyboard().press("Enter");
        expect(page.locator("h1")).hasText(heading);

        page.goBack();

        expect(link).isFocused();
        Eventually.holds(() -> assertThat(Pages.scrollY(page)).isEqualTo(scrollY));
    }
}
