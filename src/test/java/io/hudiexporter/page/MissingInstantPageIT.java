package io.hudiexporter.page;

import static io.hudiexporter.page.Pages.bar;
import static io.hudiexporter.page.Pages.button;
import static io.hudiexporter.page.Pages.expect;
import static io.hudiexporter.testing.MadeUpTable.START;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import io.hudiexporter.cli.TestExporter;
import io.hudiexporter.settings.PollSettings;
import io.hudiexporter.storage.StorageException;
import io.hudiexporter.testing.Contents;
import io.hudiexporter.testing.FaultyStorage;
import io.hudiexporter.testing.MadeUpArchive;
import io.hudiexporter.testing.MadeUpTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An instant is called "not found" only when everything that could hold it has been read. */
class MissingInstantPageIT {
    private static final Instant NOW = START.plus(Duration.ofHours(7));

    @RegisterExtension
    static final Chromium CHROMIUM = new Chromium();

    @TempDir
    Path lake;

    private final FaultyStorage storage = new FaultyStorage();
    private MadeUpTable table;
    private Path archiveFile;

    @ParameterizedTest
    @ValueSource(ints = {6, 9})
    void aDamagedArchiveLeavesTheQuestionOpen(int version) throws Exception {
        String url = serve(version);
        byte[] intact = Files.readAllBytes(archiveFile);
        Files.writeString(archiveFile, "something else altogether");
        Page page = CHROMIUM.open(url + "&instant=" + commit(0));

        expect(verdict(page)).containsText("It may be in the archive");
        expect(verdict(page)).containsText(archiveFile.getFileName().toString());
        expect(page.locator("main")).not().containsText(Pattern.compile("not found|@[0-9a-f]{5}"));

        Files.write(archiveFile, intact);
        verdict(page).getByText("Retry").click();
        expect(page.locator(".detail h2")).hasText("Deltacommit " + commit(0));
    }

    @Test
    void nothingIsCalledNotFoundWhileTheTablesFolderIsAway(@TempDir Path elsewhere) throws Exception {
        String url = serve(9, TestExporter.FAST);
        Files.move(table.base(), elsewhere.resolve("t"));
        Page page = CHROMIUM.open(url + "&tab=timeline");
        expect(page.getByText("The table cannot be read:")).isVisible();
        search(page, commit(0));

        expect(verdict(page)).containsText("cannot be looked for until the table can be read again");
        Files.move(elsewhere.resolve("t"), table.base());
        expect(page.locator(".detail h2")).hasText("Deltacommit " + commit(0));
    }

    @Test
    void anOpenFileThatWasDamagedIsShownOnceItIsMended() throws Exception {
        String url = serve(6, TestExporter.FAST);
        Instant at = START.plus(Duration.ofHours(6));
        String time = table.completed("deltacommit", at, "{\"partitionTo".getBytes(UTF_8));
        Page page = CHROMIUM.open(url + "&instant=" + time);
        expect(page.locator(".file .notice")).containsText("is cut short");

        table.completed("deltacommit", at, Contents.upsert(1));
        expect(page.locator(".file .json")).containsText("partitionToWriteStats");
    }

    @Test
    void anArchiveThatTheStoreRefusesIsTriedAgain() throws Exception {
        CHROMIUM.expectFailedRequests("502");
        String url = serve(9);
        storage.fail(
                StorageException.Reason.ACCESS_DENIED,
                request -> request.contains(archiveFile.getParent().toString()));
        Page page = CHROMIUM.open(url + "&instant=" + commit(0));

        expect(verdict(page)).containsText("It may be in the archive, which cannot be read: the store said no.");
        storage.heal();
        expect(page.locator(".detail h2")).hasText("Deltacommit " + commit(0));
    }

    @Test
    void fourteenDigitsFindAnArchivedInstantAndOnlyWhatIsNowhereIsNotFound() throws Exception {
        Page page = CHROMIUM.open(serve(9));
        search(page, commit(0).substring(0, 14));
        expect(page.locator(".detail h2")).hasText("Deltacommit " + commit(0));
        expect(verdict(page)).hasCount(0);

        search(page, table.time(START.plusSeconds(1)).substring(0, 14));
        expect(verdict(page)).containsText("was not found on the timeline or in its archive");
    }

    @Test
    void anInstantWhoseActionIsFilteredOutIsFoundAndCanBeShown() throws Exception {
        Page page = CHROMIUM.open(serve(9) + "&hide=deltacommit");
        search(page, commit(5).substring(0, 14));

        expect(page.locator(".detail h2")).hasText("Deltacommit " + commit(5));
        expect(page.getByText("The filters hide deltacommit " + commit(5))).isVisible();
        button(page, "Show it").click();
        expect(bar(page, "deltacommit " + commit(5))).isVisible();
    }

    private static void search(Page page, String text) {
        page.getByLabel("Search by instant time").fill(text);
        page.keyboard().press("Enter");
    }

    private static Locator verdict(Page page) {
        return page.locator(".notice").filter(new Locator.FilterOptions().setHasText(Pattern.compile("Instant \\d")));
    }

    private String commit(int hour) {
        return table.time(START.plus(Duration.ofHours(hour)));
    }

    /** Serves six commits, of which the first four are archived, and returns the table's address. */
    private String serve(int version) throws IOException {
        return serve(version, PollSettings.DEFAULTS);
    }

    private String serve(int version, PollSettings polls) throws IOException {
        table = new MadeUpTable(lake.resolve("t"), version);
        for (int hour = 0; hour < 6; hour++) {
            table.upsert(START.plus(Duration.ofHours(hour)), 1);
        }
        archiveFile = new MadeUpArchive(table).archive(time -> time.compareTo(commit(4)) < 0, NOW);
        TestExporter exporter = Pages.serve(TestExporter.watching(lake, polls), storage, NOW);
        return CHROMIUM.closeAfterPages(exporter).http.base() + "/ui?table=lake.t";
    }
}
