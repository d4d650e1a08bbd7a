package io.hudiexporter.page;

import static io.hudiexporter.page.Pages.button;
import static io.hudiexporter.page.Pages.expect;
import static io.hudiexporter.page.Pages.lines;
import static io.hudiexporter.page.Pages.link;
import static io.hudiexporter.page.Pages.statusLine;
import static io.hudiexporter.testing.MadeUpTable.START;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import io.hudiexporter.cli.TestExporter;
import io.hudiexporter.demo.DemoLake;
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
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The Pipeline tab, and findings that name another table. */
class PipelinePageIT {
    private static final Instant NOW = START.plus(Duration.ofDays(2));
    private static final String A_TO_B_TO_C = """
            [{match: lake.b, inputs: [{table: lake.a}]}, {match: lake.c, inputs: [{table: lake.b}]}]""";

    @RegisterExtension
    static final Chromium CHROMIUM = new Chromium();

    @TempDir
    Path folder;

    private final FaultyStorage storage = new FaultyStorage();
    private TestExporter exporter;

    @Test
    void theDemosChainShowsWhereTheTroubleStartsAlsoOnAPhoneAndByKeyboard() throws IOException {
        serveDemo("[]");
        Page page = CHROMIUM.openOnPhone(pipelineOf("trips.raw"));

        expect(page.locator(".node")).hasCount(4);
        expect(node(page, "trips.fares")).containsText("fine");
        expect(node(page, "trips.routes")).containsText(lines("warning.*Input lagging"));
        expect(node(page, "trips.traffic")).containsText("idle");
        expect(page.locator(".lag:has-text('8 commits')")).containsText(lines("waiting for 3h \\d+m.*inferred"));
        expect(lag(page, "trips.raw", "trips.routes")).containsText(lines("8 commits.*records.*Since 2026-06-03 06:"));
        expect(lag(page, "trips.routes", "trips.traffic")).containsText("caught up");
        expect(statusLine(page)).containsText("Current, as of");
        assertThat(page.locator("html, .scroller, .node")
                        .evaluateAll("all => all.filter(each => each.scrollWidth > each.clientWidth).length"))
                .isEqualTo(0);
        assertThat(node(page, "trips.raw").boundingBox().y)
                .isLessThan(node(page, "trips.routes").boundingBox().y);

        node(page, "trips.traffic").locator("a").press("Enter");
        expect(page.locator("h1")).hasText("lake.trips.traffic");
        expect(page.locator(".node a"))
                .hasText(new String[] {"lake.trips.raw", "lake.trips.routes", "lake.trips.traffic"});
        expect(page.locator(".finding")).containsText("the table is idle: nothing waits on its inputs");
        page.locator(".remedy a:text-is('lake.trips.routes')").press("Enter");
        expect(page.locator(".affects")).hasText("Affects lake.trips.traffic.");
    }

    @Test
    void theListCallsNoTableFineThatIsIdleOrLateBecauseOfAnother() throws IOException {
        writeTables("a", "b", "c");
        serveDemo("""
                [{match: lake.a, freshness: 1m}, {match: lake.b, freshness: 1m, inputs: [{table: lake.a}]}]""");
        Page page = CHROMIUM.open(exporter.http.base() + "/ui");

        expect(row(page, "a")).containsText(lines("critical.*Affects 1 other table"));
        expect(row(page, "b")).containsText(lines("held up.*no alert, being explained by: a problem in lake.a"));
        expect(row(page, "trips.traffic").locator("td").first()).hasText("idle");
        expect(row(page, "trips.traffic")).containsText("The delay starts at lake.trips.routes.");
    }

    @Test
    void aCycleAnUnwatchedInputAndATopicWithAHostileNameAreDrawn() throws Exception {
        CHROMIUM.expectFailedRequests("404");
        writeTables("a", "b");
        serve("""
                [{match: lake.a, inputs: [{table: lake.b}, {table: __proto__}]},
                 {match: lake.b, inputs: [{table: lake.a}]}]""");
        String topic = "<img src=x onerror=alert(1)>\"" + "w".repeat(300);
        ObjectNode withTopic = (ObjectNode) exporter.http.json("/api/v1/tables/lake.b");
        withTopic
                .withArrayProperty("inputs")
                .addObject()
                .put("kind", "kafka")
                .put("name", topic)
                .put("waiting", 12_000)
                .putNull("waitingSinceMs")
                .put("dataLost", true)
                .put("problem", "Retention has removed <b>500</b> offsets.");
        Page page = CHROMIUM.openWithClock(pipelineOf("a"));
        expect(page.locator(".node")).hasCount(3);
        page.route(
                "**/tables/lake.b", route -> route.fulfill(new Route.FulfillOptions().setBody(withTopic.toString())));
        page.clock().fastForward(10_000);

        expect(page.locator(".pipeline polyline")).hasCount(4);
        expect(page.locator(".node:has-text('Kafka') .name")).hasText(topic);
        expect(page.locator(".edges tr:has-text('Kafka')"))
                .containsText(lines("12,000 offsets.*data lost.*removed <b>500</b> offsets"));
        expect(page.locator(".edges tr:has-text('__proto__')")).containsText(lines("not watched.*lag unknown"));
        expect(page.locator(".node a")).hasCount(2);
        expect(page.locator("main img")).hasCount(0);
    }

    @Test
    void aPipelineOverTheLimitSaysSoAndKeepsItsInput() throws IOException {
        writeTables("a", "b");
        for (int i = 10; i < 45; i++) {
            writeTables("r" + i);
        }
        serve("[{match: lake.b, inputs: [{table: lake.a}]}, {match: 'lake.r*', inputs: [{table: lake.b}]}]");
        Page page = CHROMIUM.open(pipelineOf("b"));

        expect(page.locator(".node")).hasCount(30);
        expect(node(page, "a")).isAttached();
        expect(page.getByText("Only the nearest 30 tables and topics are shown, of at least 37."))
                .isVisible();
        expect(statusLine(page)).containsText("The pipeline may not be whole");
        expect(page.locator(".left-out a")).hasCount(7);
    }

    @Test
    void tooManyArrowsAreListedAndNotDrawn() throws IOException {
        List<String> inputs = new ArrayList<>();
        List<String> overrides = new ArrayList<>();
        for (int i = 0; i < 15; i++) {
            writeTables("t" + i);
            overrides.add("{match: lake.t" + i + ", inputs: " + inputs + "}");
            inputs.add("{table: lake.t" + i + "}");
        }
        serve(overrides.toString());
        Page page = CHROMIUM.open(pipelineOf("t0"));

        expect(page.locator(".edges tbody tr")).hasCount(105);
        expect(page.getByText("105 arrows are too many to draw")).isVisible();
        expect(page.locator(".node")).hasCount(0);
    }

    @Test
    void whatIsOldOrMissingIsNeverShownAsCurrent() throws IOException {
        CHROMIUM.expectFailedRequests("ERR_FAILED");
        CHROMIUM.expectFailedRequests("502");
        writeTables("a", "b", "c");
        serve(A_TO_B_TO_C);
        Page page = CHROMIUM.openWithClock(pipelineOf("a"));
        expect(lag(page, "b", "c").locator("b")).hasText("caught up");

        page.route("**/tables/lake.c", Route::abort);
        page.clock().fastForward(10_000);
        expect(statusLine(page)).containsText("The pipeline may be out of date");
        expect(lag(page, "a", "b").locator("b")).hasText("was caught up");
        expect(page.locator(".node .badge.fine")).hasCount(0);

        page.route(
                "**/tables/lake.c",
                route -> route.fulfill(
                        new Route.FulfillOptions().setStatus(502).setBody("{\"error\": \"the store said no\"}")));
        expect(node(page, "c")).containsText("failed to load");
        expect(lag(page, "b", "c")).containsText(lines("lag unknown.*the store said no"));
        expect(statusLine(page)).containsText("The pipeline may not be whole");

        page.unroute("**/tables/lake.c");
        storage.fail(StorageException.Reason.ACCESS_DENIED, request -> request.contains("/lake/c/"));
        Eventually.holds(() -> assertThat(
                        exporter.http.json("/api/v1/tables/lake.c").get("up").asBoolean())
                .isFalse());
        page.clock().fastForward(30_000);
        expect(node(page, "c")).containsText("unreadable");
        expect(lag(page, "b", "c").locator("b")).not().hasText("caught up");
        expect(statusLine(page)).containsText("The pipeline may not be whole");
    }

    @Test
    void theLibraryIsLoadedOnlyForADrawingAndAgainAfterAFailure() throws IOException {
        CHROMIUM.expectFailedRequests("ERR_FAILED");
        writeTables("a", "b", "c", "alone");
        serve(A_TO_B_TO_C);
        Page page = CHROMIUM.open(pipelineOf("alone"));
        expect(page.locator(".panel")).containsText(lines("No inputs or readers.*match: \"lake.alone\".*inputs:"));
        assertThat(page.evaluate("performance.getEntriesByType('resource').filter(each => /dagre/.test(each.name))"))
                .isEqualTo(List.of());

        page.route("**/lib/dagre/*", Route::abort);
        page.navigate(exporter.http.base() + "/ui?table=lake.b");
        link(page, "Pipeline").click();
        expect(statusLine(page)).containsText("Failed to load the drawing");
        expect(button(page, "Retry").first()).isVisible();
        expect(page.locator(".edges tbody tr")).hasCount(2);

        page.unroute("**/lib/dagre/*");
        expect(page.locator(".node")).hasCount(3);
        expect(statusLine(page)).containsText("Current, as of");
    }

    /** Each is written after the one before it, so it has caught up with that one. */
    private void writeTables(String... names) throws IOException {
        for (int i = 0; i < names.length; i++) {
            new MadeUpTable(folder.resolve("lake/" + names[i]), 9).upsert(NOW.minus(Duration.ofMinutes(20L - i)), 5);
        }
    }

    private void serveDemo(String overrides) throws IOException {
        new DemoLake(folder.resolve("lake"), NOW);
        serve(overrides);
        Eventually.holds(() -> assertThat(
                        exporter.http.json("/api/v1/tables/lake.trips.routes").at("/findings/0/affects"))
                .isNotEmpty());
    }

    private void serve(String overrides) throws IOException {
        Path settings =
                Files.writeString(folder.resolve("hudi.yml"), "sources: [{path: lake}]\noverrides: " + overrides);
        exporter = CHROMIUM.closeAfterPages(Pages.serve(
                ConfigFile.read(settings.toString(), TestExporter.FAST, new PathParser(folder, folder), Map.of()),
                storage,
                NOW));
    }

    private String pipelineOf(String name) {
        return exporter.http.base() + "/ui?table=lake." + name + "&tab=pipeline";
    }

    private static Locator node(Page page, String name) {
        return page.locator(".node:has(a[title='lake." + name + "'])");
    }

    private static Locator lag(Page page, String input, String reader) {
        return page.locator(".edges td:has([title='lake." + input + "']) + td:has([title='lake." + reader + "']) + td");
    }

    private static Locator row(Page page, String name) {
        return page.locator(".fleet tr:has(td:nth-child(2) a:text-is('lake." + name + "'))");
    }
}
