package io.hudiexporter.page;

import static io.hudiexporter.page.Pages.expect;
import static io.hudiexporter.page.Pages.statusLine;
import static io.hudiexporter.testing.MadeUpTable.START;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.Response;
import io.hudiexporter.app.ExporterOptions;
import io.hudiexporter.cli.TestExporter;
import io.hudiexporter.journal.StateFolder;
import io.hudiexporter.settings.PollSettings;
import io.hudiexporter.settings.Settings;
import io.hudiexporter.settings.Shard;
import io.hudiexporter.settings.WebAccess;
import io.hudiexporter.testing.FaultyStorage;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.testing.ShardPorts;
import io.hudiexporter.web.WebSettings;
import io.hudiexporter.web.shards.PeerUrl;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The list on one shard of several. */
class ShardsPageIT {
    private static final int TABLES = 20;

    @RegisterExtension
    static final Chromium CHROMIUM = new Chromium();

    @TempDir
    Path lake;

    private final ShardPorts ports = ShardPorts.free(2);

    @Test
    void itHasTheWholeFleetAndSaysInSightWhichShardDoesNotAnswer() throws Exception {
        for (int i = 0; i < TABLES; i++) {
            new MadeUpTable(lake.resolve("t" + i), 9).upsert(START, 1);
        }
        TestExporter first = CHROMIUM.closeAfterPages(start(0));
        Page page;
        String elsewhere;
        try (TestExporter second = start(1)) {
            elsewhere = second.http.json("/api/v1/tables").at("/tables/0/path").asText();
            page = CHROMIUM.openWithClock(first.http.base() + "/ui");
            expect(page.locator(".fleet a")).hasCount(TABLES);
            expect(statusLine(page)).containsText("Current, as of");
        }
        page.clock().fastForward(10_000);

        expect(page.locator("main .notice")).containsText("The list is not whole. Shard 1: ");
        page.locator(".fleet a").last().scrollIntoViewIfNeeded();
        expect(statusLine(page)).containsText("tables of shard 1 may be missing");
        expect(statusLine(page)).isInViewport();

        page.getByLabel("Search tables").fill(elsewhere);
        page.keyboard().press("Enter");
        expect(page.locator("h1")).hasText("lake." + Path.of(elsewhere).getFileName());
        expect(page.locator(".instants a")).hasCount(1);

        // The other shard's table must not have asked for a stream, whose refusal would be a console error.
        String own = first.http.json("/api/v1/tables").at("/tables/0/table").asText();
        Response stream = page.waitForResponse(
                response -> response.url().endsWith("/events/stream?table=" + own),
                () -> page.navigate(first.http.base() + "/ui?table=" + own));
        assertThat(stream.status()).isEqualTo(200);
    }

    private TestExporter start(int index) {
        Settings settings = TestExporter.watching(lake, PollSettings.DEFAULTS);
        PeerUrl peers = PeerUrl.parse("http://" + ports.anyAddress(), 2);
        WebSettings web = new WebSettings("127.0.0.1", ports.of(index), null, "", true, peers);
        TestExporter exporter = new TestExporter(
                new ExporterOptions(
                        settings, () -> settings, new Shard(index, 2), web, () -> WebAccess.OPEN, StateFolder.NONE),
                new FaultyStorage(),
                Pages.runningFrom(START.plusSeconds(60)));
        exporter.http.whenReady();
        return exporter;
    }
}
