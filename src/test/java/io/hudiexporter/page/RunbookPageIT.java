package io.hudiexporter.page;

import static io.hudiexporter.page.Pages.button;
import static io.hudiexporter.page.Pages.expect;
import static io.hudiexporter.page.Pages.link;
import static io.hudiexporter.testing.MadeUpTable.START;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import io.hudiexporter.cli.TestExporter;
import io.hudiexporter.settings.PollSettings;
import io.hudiexporter.storage.AllStores;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.web.WebSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The runbooks are a part of the page, and work without it too. */
class RunbookPageIT {
    private static final Instant NOW = START.plus(Duration.ofHours(3));

    @RegisterExtension
    static final Chromium CHROMIUM = new Chromium();

    @TempDir
    Path lake;

    @Test
    void aRunbookHasThePagesBarAndThemeAndLinksBackToTheTable() throws Exception {
        new MadeUpTable(lake.resolve("t"), 9).planCompaction(START);
        Page page = open("/ui?table=lake.t&tab=timeline");
        button(page, "Light or dark").click();
        Object dark = page.evaluate("getComputedStyle(document.body).backgroundColor");
        String address = page.url();

        link(page, "Runbook").click();

        expect(page.locator("h1")).hasText("HudiCompactionStuck");
        expect(page.locator("#bar .brand")).hasText("Hudi timelines");
        expect(page.locator("html")).hasAttribute("data-theme", "dark");
        assertThat(page.evaluate("getComputedStyle(document.body).backgroundColor"))
                .isEqualTo(dark);
        link(page, "← lake.t").click();
        page.waitForURL(address);
    }

    @Test
    void everyRunbookFitsAPhone() {
        Page page = open("/runbooks");
        page.setViewportSize(360, 640);
        List<String> names = page.locator("li a").allTextContents();
        String index = page.url();

        assertThat(names).isNotEmpty().allSatisfy(name -> {
            page.navigate(index.replace("README", name));
            assertThat(
                            page.evaluate(
                                    "[...document.querySelectorAll('html, pre')].every(each => each.scrollWidth <= each.clientWidth)"))
                    .as(name)
                    .isEqualTo(true);
        });
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aMistypedNameGivesAPageWithNoDeadLink(boolean withUi) {
        CHROMIUM.expectFailedRequests("404");
        TestExporter exporter = CHROMIUM.closeAfterPages(new TestExporter(
                TestExporter.watching(lake, PollSettings.DEFAULTS),
                new WebSettings("127.0.0.1", 0, null, "/hudi", withUi),
                new AllStores(Map.of()),
                Pages.runningFrom(NOW)));

        Page page = CHROMIUM.open(exporter.http.base() + "/runbooks/compaction_stuk");

        expect(page.locator("h1")).hasText("No such runbook");
        assertThat(page.locator("[href], [src]").all()).hasSizeGreaterThan(5).allSatisfy(element -> {
            String url = element.evaluate("each => each.href ?? each.src").toString();
            assertThat(page.request().get(url).status()).as(url).isEqualTo(200);
        });
        link(page, "HudiCompactionStuck").click();
        expect(page.locator("h1")).hasText("HudiCompactionStuck");
    }

    private Page open(String route) {
        TestExporter exporter =
                Pages.serve(TestExporter.watching(lake, PollSettings.DEFAULTS), new AllStores(Map.of()), NOW);
        return CHROMIUM.open(CHROMIUM.closeAfterPages(exporter).http.base() + route);
    }
}
