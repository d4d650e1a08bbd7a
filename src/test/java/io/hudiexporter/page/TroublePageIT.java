package io.hudiexporter.page;

import static io.hudiexporter.page.Pages.bar;
import static io.hudiexporter.page.Pages.button;
import static io.hudiexporter.page.Pages.expect;
import static io.hudiexporter.page.Pages.fact;
import static io.hudiexporter.page.Pages.link;
import static io.hudiexporter.testing.MadeUpTable.START;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import at.favre.lib.crypto.bcrypt.BCrypt;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Response;
import io.hudiexporter.cli.TestExporter;
import io.hudiexporter.settings.PollSettings;
import io.hudiexporter.settings.WebAccess;
import io.hudiexporter.storage.StorageException;
import io.hudiexporter.testing.Contents;
import io.hudiexporter.testing.FaultyStorage;
import io.hudiexporter.testing.MadeUpArchive;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.web.WebSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The page on tables that move, fail, are huge or hold markup. */
class TroublePageIT {
    private static final String MARKUP = "<img src=x onerror=alert(1)>";
    private static final Instant NOW = START.plus(Duration.ofHours(3));

    @RegisterExtension
    static final Chromium CHROMIUM = new Chromium();

    @TempDir
    Path lake;

    private final FaultyStorage storage = new FaultyStorage();

    @Test
    void itFollowsALiveTableAndKeepsTheReadersPlace() throws Exception {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), 9);
        String first = table.upsert(NOW.minusSeconds(600), 1);
        TestExporter exporter = CHROMIUM.closeAfterPages(serve(TestExporter.FAST));
        Page page = CHROMIUM.open(exporter.http.base() + "/ui?table=lake.t&instant=" + first);
        button(page, "Zoom out").click();
        page.reload();
        expect(bar(page, "deltacommit " + first)).isVisible();
        page.locator(".json summary:has(.key:text-is(':'))").click();
        String address = page.url();
        double x = bar(page, "deltacommit " + first).boundingBox().x;

        String second = table.request("deltacommit", NOW.minusSeconds(300), Contents.EMPTY);
        expect(bar(page, "deltacommit " + second)).containsText("requested");
        table.complete(
                second, "deltacommit", NOW.minusSeconds(200), Contents.commit("UPSERT", 1, Contents.schema("id", "b")));
        expect(bar(page, "deltacommit " + second)).hasClass(Pattern.compile("completed"));

        assertThat(page.url()).isEqualTo(address);
        assertThat(bar(page, "deltacommit " + first).boundingBox().x).isCloseTo(x, within(1.0));
        expect(page.locator(".json").getByText("{3 keys}")).isVisible();

        link(page, "Table Config").click();
        expect(page.locator(".properties tbody tr")).hasCount(3);
        table.properties("hoodie.properties", MadeUpTable.propertiesOf(9) + "added=1\n", NOW);
        button(page, "Refresh").click();
        expect(page.locator(".properties tbody tr")).hasCount(4);

        link(page, "Schema History").click();
        expect(page.locator(".version")).hasCount(2);
        table.completed("deltacommit", NOW.minusSeconds(100), Contents.upsert(1));
        button(page, "Refresh").click();
        expect(page.locator(".version").first()).containsText("− removed b");
    }

    @Test
    void aTruncatedTableLosesItsArchiveOnAnOpenPage() throws Exception {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), 6);
        for (int i = 3; i > 0; i--) {
            table.upsert(NOW.minusSeconds(600L * i), 1);
        }
        new MadeUpArchive(table).keep(1, 1, NOW);
        TestExporter exporter = CHROMIUM.closeAfterPages(serve(TestExporter.FAST));
        Page page = CHROMIUM.open(exporter.http.base() + "/ui?table=lake.t&last=7200000");
        expect(button(page, "completed")).containsText("completed 3");
        table.drop();
        new MadeUpTable(table.base(), 6).upsert(NOW.minusSeconds(60), 1);
        expect(button(page, "completed")).containsText("completed 1");
    }

    @Test
    void anEmptyPlanIsNotPassedOffAsNormalAndARefreshLeavesASelectedStepAlone() throws Exception {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), 6);
        String plan = table.request("compaction", START, Contents.EMPTY);
        table.upsert(NOW.minusSeconds(60), 1);
        TestExporter exporter = CHROMIUM.closeAfterPages(serve(TestExporter.FAST));
        Page page = CHROMIUM.open(exporter.http.base() + "/ui?table=lake.t&instant=" + plan);
        expect(page.locator(".file .notice.error")).hasText(plan + ".compaction.requested is empty.");
        expect(page.locator(".finding").first())
                .containsText("cannot run, since " + plan + ".compaction.requested is empty");
        Locator lastResort = page.locator(".steps").first().locator("li").last();
        expect(lastResort.locator(".badge")).hasText("Loses data");
        expect(page.locator(".steps").first().locator(".badge.critical")).hasCount(1);

        lastResort.locator("span").last().selectText();
        table.planCompaction(NOW.minusSeconds(30));
        expect(page.locator(".finding").first()).containsText("ahead of 1 more plan");
        assertThat(page.evaluate("getSelection().toString()").toString()).startsWith("Without a copy of " + plan);
    }

    @Test
    void textFromATableStaysText() throws Exception {
        MadeUpTable table = new MadeUpTable(lake.resolve(MARKUP), 9);
        String property = "hoodie.table.precombine.field=" + MARKUP + "\n";
        table.properties("hoodie.properties", MadeUpTable.propertiesOf(9) + property, START);
        table.upsert(START.minusSeconds(60), 1);
        String commit = new String(Contents.commit(MARKUP, 1, Contents.schema("id", MARKUP)), UTF_8)
                .replace("{\"\":[{", "{\"" + MARKUP + "\":[{\"fileId\":\"" + MARKUP + "\",");
        String time = table.completed("deltacommit", START, Contents.byStream(MARKUP, commit.getBytes(UTF_8)));
        table.planCompaction(START.plusSeconds(600));
        TestExporter exporter = CHROMIUM.closeAfterPages(serve(PollSettings.DEFAULTS));
        Page page = CHROMIUM.open(exporter.http.base() + "/ui");
        page.locator(".fleet a").click();
        expect(page.locator(".command").last()).containsText(MARKUP);
        bar(page, "deltacommit " + time).hover();
        expect(page.locator(".tooltip")).containsText(MARKUP);
        bar(page, "deltacommit " + time).click();
        for (Locator part : List.of(
                fact(page, "Operation"),
                fact(page, "Writer"),
                fact(page, "Schema"),
                page.locator(".heat"),
                page.locator(".json"))) {
            expect(part).containsText(MARKUP);
        }
        expect(page.locator("main img")).hasCount(0);
        for (String tab : List.of("Table Config", "Schema History")) {
            link(page, tab).click();
            expect(page.locator(tab.startsWith("Table") ? ".properties" : ".current"))
                    .containsText(MARKUP);
            expect(page.locator("main img")).hasCount(0);
        }
    }

    @Test
    void aFailingStoreADamagedFileAndAStoppedExporterAreEachExplained() throws Exception {
        CHROMIUM.expectFailedRequests("50[02]");
        CHROMIUM.expectFailedRequests("ERR_");
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), 6);
        String good = table.upsert(NOW.minusSeconds(600), 1);
        String damaged = table.completed("deltacommit", NOW.minusSeconds(300), "{\"partitionTo".getBytes(UTF_8));
        Page page;
        try (TestExporter exporter = serve(TestExporter.FAST)) {
            page = CHROMIUM.open(exporter.http.base() + "/ui?table=lake.t&instant=" + damaged);
            expect(page.locator(".file .notice")).containsText("is cut short");

            storage.fail(StorageException.Reason.FAILED, request -> true);
            expect(page.getByText("The table cannot be read"))
                    .containsText(Pattern.compile("the store said no.*last good poll"));
            bar(page, "deltacommit " + good).click();
            expect(page.getByText("The file cannot be read")).containsText("the store said no");
            expect(fact(page, "Records")).containsText("1 inserted");
        }
        expect(page.getByText("may be out of date: the exporter does not answer"))
                .isVisible();
    }

    @Test
    void aSlowStoreShowsAsLoading() throws Exception {
        new MadeUpTable(lake.resolve("t"), 6).upsert(START, 1);
        Semaphore store = new Semaphore(0);
        TestExporter exporter = CHROMIUM.closeAfterPages(serve(PollSettings.DEFAULTS));
        storage.inject(request -> store.acquireUninterruptibly());
        Page page = CHROMIUM.open(exporter.http.base() + "/ui?table=lake.t&tab=config");
        expect(page.locator(".tabs ~ [aria-busy]")).hasText("Loading…");
        store.release(1_000);
        expect(page.locator(".properties")).containsText("made_up");
    }

    @Test
    void aLongTimelineAndAHugeCommitAreDrawnWithFewElements() throws Exception {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), 9);
        for (int minute = 1; minute <= 10_100; minute++) {
            table.upsert(NOW.minusSeconds(60L * (minute + 1)), 1);
        }
        String huge = table.completed("deltacommit", NOW.minusSeconds(60), Contents.hugeCommit(100_000, false));
        TestExporter exporter = CHROMIUM.closeAfterPages(serve(PollSettings.DEFAULTS));
        Page page = CHROMIUM.open(exporter.http.base() + "/ui?table=lake.t&instant=" + huge);
        expect(button(page, "completed")).containsText("completed 10,101");
        expect(fact(page, "Records")).containsText("100,000 inserted");
        expect(page.locator(".file")).containsText("its long lists are cut");
        expect(page.locator(".heat")).containsText("100,000 files");
        page.locator(".json summary:has(.key:text-is('p:'))").click();
        button(page, "Fit all").click();
        expect(page.locator(".vis-item.crowd").first()).isAttached();
        assertThat(page.locator("*").count()).isLessThan(2_000);

        long width = Pages.range(page)[1];
        page.locator(".vis-item.crowd").nth(20).click();
        assertThat(Pages.range(page)[1]).isLessThan(width / 30);
        button(page, "Zoom in").click();
        button(page, "Zoom in").click();
        expect(page.locator(".vis-item.crowd")).hasCount(0);
    }

    @Test
    void twoThousandTablesComeAPartAtATime() throws Exception {
        for (int i = 0; i < 2_000; i++) {
            new MadeUpTable(lake.resolve("t" + i), 6);
        }
        TestExporter exporter = CHROMIUM.closeAfterPages(serve(PollSettings.DEFAULTS));
        Page page = CHROMIUM.open(exporter.http.base() + "/ui");
        expect(page.getByText("1 to 100 of 2,000 tables")).isVisible();
        List<String> first = page.locator(".fleet a").allTextContents();
        Response second = page.waitForResponse(
                "**/api/v1/tables?*offset=100*", () -> button(page, "Next").click());
        assertThat(second.url()).contains("limit=100", "scope=fleet");
        expect(page.getByText("101 to 200 of 2,000 tables")).isVisible();
        assertThat(page.locator(".fleet a").allTextContents()).hasSize(100).doesNotContainAnyElementsOf(first);
        page.getByLabel("Search tables").fill("lake.t1999");
        expect(page.locator(".fleet tbody tr")).hasCount(1);
    }

    @Test
    void itWorksBehindAPrefixAndAPassword() throws Exception {
        String time = new MadeUpTable(lake.resolve("t"), 9).upsert(START, 1);
        WebAccess access = new WebAccess(
                null, Map.of("ops", BCrypt.withDefaults().hashToString(4, "secret".toCharArray())), Map.of());
        TestExporter exporter = CHROMIUM.closeAfterPages(new TestExporter(
                TestExporter.watching(lake, PollSettings.DEFAULTS),
                new WebSettings("127.0.0.1", 0, null, "/a/b", true),
                access,
                storage,
                Pages.runningFrom(NOW)));
        assertThat(exporter.http.whenReady().get("/ui/static/main.js").statusCode())
                .isEqualTo(401);
        Page page = CHROMIUM.open(
                exporter.http.base() + "/ui/", new Browser.NewContextOptions().setHttpCredentials("ops", "secret"));
        link(page, "lake.t").click();
        link(page, time).click();
        expect(page.locator(".json")).containsText("UPSERT");
        link(page, "Table Config").click();
        expect(page.locator(".properties")).containsText("made_up");
        assertThat(page.url()).startsWith(exporter.http.base() + "/ui?table=lake.t&tab=config");
    }

    private TestExporter serve(PollSettings poll) {
        return Pages.serve(TestExporter.watching(lake, poll), storage, NOW);
    }
}
