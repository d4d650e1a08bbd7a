package io.hudiexporter.page;

import static io.hudiexporter.page.Pages.expect;
import static io.hudiexporter.page.Pages.fact;
import static io.hudiexporter.page.Pages.link;
import static io.hudiexporter.testing.MadeUpTable.START;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.microsoft.playwright.Page;
import io.hudiexporter.cli.TestExporter;
import io.hudiexporter.demo.DemoLake;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.poll.Probe;
import io.hudiexporter.settings.PollSettings;
import io.hudiexporter.storage.AllStores;
import io.hudiexporter.testing.Contents;
import io.hudiexporter.testing.LargePlans;
import io.hudiexporter.testing.MadeUpArchive;
import io.hudiexporter.testing.MadeUpTable;
import java.nio.file.Files;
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

/** What the page says of an instant or a table is true of the whole of it. */
class FactsPageIT {
    private static final Instant NOW = START.plus(Duration.ofHours(3));

    @RegisterExtension
    static final Chromium CHROMIUM = new Chromium();

    @TempDir
    Path lake;

    @Test
    void theLargestFileGroupOfAPlanOf5000IsListedFirst() throws Exception {
        String plan = new MadeUpTable(lake.resolve("t"), 9).request("compaction", START, LargePlans.skewedCompaction());

        Page page = open("/ui?table=lake.t&instant=" + plan);

        expect(page.locator(".groups tbody tr:first-child td"))
                .containsText(new String[] {"p", "group-4500", "1,200", "40.0 GiB"});
        expect(fact(page, "Plan")).hasText("5,000 file groups");
        expect(page.locator(".json")).containsText("operations: [1,000 of 5,000 items]");
    }

    @Test
    void theListsOfAClusteringAndARestoreAreCountedWhole() throws Exception {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), 9);
        String clustering = table.request("clustering", START, LargePlans.clustering(1_500, 2));
        String restore = table.request("restore", START.plusSeconds(60), LargePlans.restore(1_500));

        Page page = open("/ui?table=lake.t&instant=" + restore);
        expect(fact(page, "To undo")).containsText("and 1,480 more");

        page.locator(".instants").getByText(clustering).click();
        expect(fact(page, "Plan")).hasText("3,000 file groups");
    }

    @ParameterizedTest
    @ValueSource(ints = {6, 9})
    void anArchivedDropOfAColumnNamesItsWriterOrSaysWhyNot(int version) throws Exception {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), version);
        table.completed("deltacommit", START, Contents.commit("UPSERT", 1, Contents.schema("id", "qty", "price")));
        String byStream = table.completed(
                "deltacommit",
                START.plusSeconds(60),
                Contents.byStream("nightly", Contents.commit("UPSERT", 1, Contents.schema("id", "qty"))));
        String byNobody = table.upsert(START.plusSeconds(120), 1);
        String newest = table.upsert(NOW.minusSeconds(60), 1);
        Path archive = new MadeUpArchive(table).archive(time -> !time.equals(newest), NOW);

        Page page = open("/ui?table=lake.t&tab=schema&archive=1");
        link(page, byStream).click();
        expect(fact(page, "Schema")).containsText("removed price");
        expect(fact(page, "Writer")).hasText("nightly");
        page.goBack();
        link(page, byNobody).click();
        expect(page.locator(".detail .badge.suppressed")).hasText("archived");
        expect(fact(page, "Schema")).containsText("removed qty");
        expect(fact(page, "Writer")).hasText("The commit records no writer.");

        Files.writeString(archive, "something else altogether");
        page.reload();
        expect(page.locator("main")).containsText("The archive file " + archive.getFileName());
        assertThat(page.locator("main").textContent()).doesNotContain("was not found", "@");
    }

    @Test
    void failedAttemptsAreNotCalledWaiting() throws Exception {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), 9);
        String retried = table.compaction(START, Duration.ofMinutes(30));
        table.completed("rollback", START.plus(Duration.ofMinutes(29)), Contents.rollback(retried, "compaction"));
        String prompt = table.compaction(START.plus(Duration.ofMinutes(40)), Duration.ofMinutes(5));

        Page page = open(
                "/ui?table=lake.t&from=" + START.toEpochMilli() + "&to=" + NOW.toEpochMilli() + "&instant=" + retried);
        expect(fact(page, "Failed attempts")).hasText("1");
        expect(fact(page, "Waited")).hasCount(0);
        expect(fact(page, "Retried after")).containsText("30m");

        page.locator(".instants").getByText(prompt).click();
        expect(fact(page, "Waited")).hasText("5m");
    }

    @Test
    void whatARestoreUndidLeadsToAnExplanation() throws Exception {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), 9);
        table.upsert(START, 1);
        String undone = table.time(START.plusSeconds(60));
        String restore = table.completed("restore", START.plusSeconds(120), Contents.restore(List.of(undone)));

        Page page = open("/ui?table=lake.t&instant=" + restore);
        fact(page, "Undid").getByText(undone).click();

        expect(page.locator("main")).containsText("it was undone by restore " + restore);
    }

    @Test
    void damagedPropertiesAreAsOldAsTheirFileAfterAStart() throws Exception {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), 9);
        table.upsert(START, 1);
        table.properties("hoodie.properties", "", START.plus(Duration.ofHours(1)));

        expect(open("/ui?table=lake.t").locator(".finding.critical")).containsText("Since 2026-06-01 11:00");
    }

    @Test
    void neitherThePropertiesNorACommitShowASecret() throws Exception {
        Map<String, String> secrets = Map.of(
                "basic.auth.user.info", "bob:hunter2",
                "hoodie.write.commit.callback.http.custom.headers", "X-Key:hunter2",
                "ssl.keystore.key", "hunter2",
                "source.url", "jdbc:hive2://db;pwd=hunter2",
                "oracle.url", "jdbc:oracle:thin:scott/hunter2@db",
                "db.pass", "hunter2",
                "note", "hunter2");
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), 9);
        StringBuilder properties = new StringBuilder(MadeUpTable.propertiesOf(9));
        JsonNode commit = new ObjectMapper().readTree(Contents.upsert(1));
        commit.withObject("extraMetadata").put("deltastreamer.checkpoint.key", "orders,0:120");
        secrets.forEach((key, value) -> {
            properties.append(key).append('=').append(value).append('\n');
            commit.withObject("extraMetadata").put(key, value);
        });
        table.properties("hoodie.properties", properties.toString(), START);
        String time = table.completed("deltacommit", START, commit.toString().getBytes(UTF_8));

        Page page = open("/ui?table=lake.t&instant=" + time);
        page.locator(".json summary:has-text('extraMetadata')").click();
        expect(page.locator(".json")).containsText("orders,0:120");
        assertThat(page.content()).contains("db.pass").doesNotContain("hunter2");

        link(page, "Table Config").click();
        expect(page.locator(".properties")).containsText("MERGE_ON_READ");
        assertThat(page.content()).contains("db.pass").doesNotContain("hunter2");
        expect(page.locator("main")).containsText("here in 7 values. To see one, list its key under show_values");
    }

    @Test
    void aLinkIntoTheDemoOutlivesArchival() throws Exception {
        Instant earlier = NOW.minus(Duration.ofMinutes(20));
        DemoLake demo = new DemoLake(lake, earlier);
        String time = new Probe(lake.resolve("sales/orders"))
                .at(earlier)
                .timeline()
                .completed(Action.COMPACTION)
                .get(0)
                .time();
        demo.advanceTo(NOW);

        Page page = open("/ui?table=lake.sales.orders&instant=" + time);

        expect(page.locator(".detail .badge.suppressed")).hasText("archived");
        expect(fact(page, "Operation")).hasText("COMPACT");
    }

    private Page open(String route) {
        TestExporter exporter =
                Pages.serve(TestExporter.watching(lake, PollSettings.DEFAULTS), new AllStores(Map.of()), NOW);
        return CHROMIUM.open(CHROMIUM.closeAfterPages(exporter).http.base() + route);
    }
}
