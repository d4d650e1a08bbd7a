package io.hudiexporter.web;

import static io.hudiexporter.testing.MadeUpTable.START;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hudiexporter.cli.TestExporter;
import io.hudiexporter.settings.PollSettings;
import io.hudiexporter.storage.StorageException;
import io.hudiexporter.testing.FaultyStorage;
import io.hudiexporter.testing.Http;
import io.hudiexporter.testing.MadeUpArchive;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.testing.TestClock;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every route tells an instant that is not there from an archive that cannot be read. */
class UnreadableArchiveIT {
    private static final String TABLE = "/api/v1/tables/lake.t";
    private static final String FROM = "from=" + START.toEpochMilli();
    private static final List<String> RANGES = List.of(
            TABLE + "/instants?timeline=archived", TABLE + "/volume?" + FROM, "/api/v1/events?table=lake.t&" + FROM);

    @TempDir
    Path lake;

    private final FaultyStorage storage = new FaultyStorage();

    private record Archived(MadeUpTable table, Path olderFile) {
        String commitAt(Instant at) {
            return TABLE + "/instants/" + table.time(at) + "/deltacommit";
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {6, 9})
    void aDamagedFileIsNamedWithAPlainCause(int version) throws Exception {
        Archived archived = archiveInTwoFiles(version);
        String problem = archived.olderFile().getFileName()
                + (version == 6
                        ? " has a block that is damaged or still being written"
                        : " is damaged, or is not a Parquet file");
        try (TestExporter exporter = serve()) {
            Http http = exporter.http.whenReady();
            assertThat(http.get(archived.commitAt(START)).statusCode()).isEqualTo(200);
            assertThat(http.get(archived.commitAt(START.plusSeconds(1))).statusCode())
                    .isEqualTo(404);

            Files.writeString(archived.olderFile(), "something else altogether");

            assertFails(http, archived.commitAt(START), problem);
            assertThat(http.get(archived.commitAt(hour(2))).statusCode()).isEqualTo(200);
            for (String route : RANGES) {
                assertNoted(http.json(route), "The archive file " + problem + ".");
            }
            assertNoted(http.json(TABLE + "/bars?" + FROM), "The archive file " + problem + ".");
            assertNoted(
                    http.json(TABLE + "/volume?instant=" + archived.table().time(START)),
                    "The archive file " + problem + ".");
        }
    }

    @Test
    void aDamagedFileOfOtherTimesLeavesNoDoubt() throws Exception {
        Archived archived = archiveInTwoFiles(9);
        Files.writeString(archived.olderFile(), "something else altogether");
        try (TestExporter exporter = serve()) {
            assertThat(exporter.http
                            .whenReady()
                            .get(archived.commitAt(hour(2).plusSeconds(1)))
                            .statusCode())
                    .isEqualTo(404);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {6, 9})
    void aStoreThatRefusesTheArchiveIsNotAnEmptyArchive(int version) throws Exception {
        Archived archived = archiveInTwoFiles(version);
        try (TestExporter exporter = serve()) {
            Http http = exporter.http.whenReady();
            storage.fail(
                    StorageException.Reason.ACCESS_DENIED,
                    request -> request.contains(archived.olderFile().getParent().toString()));

            assertFails(http, archived.commitAt(START), "the store said no");
            for (String route : RANGES) {
                assertFails(http, route, "the store said no");
            }
            assertNoted(http.json(TABLE + "/bars?" + FROM), "The archive cannot be read: the store said no.");
            JsonNode schemas = http.json(TABLE + "/schemas");
            assertThat(schemas.at("/columns/0/field").asText()).isEqualTo("id");
            assertThat(schemas.at("/notes/0").asText()).isEqualTo("The archive cannot be read: the store said no.");
        }
    }

    private static void assertFails(Http http, String route, String cause) throws Exception {
        HttpResponse<String> response = http.get(route);
        assertThat(response.body()).as(route).isEqualTo("{\"error\":\"the archive cannot be read: " + cause + "\"}\n");
        assertThat(response.statusCode()).as(route).isEqualTo(502);
    }

    private static void assertNoted(JsonNode answer, String note) {
        assertThat(answer.get("notes")).map(JsonNode::asText).contains(note);
        assertThat(answer.get("truncated").asBoolean()).isTrue();
    }

    private Archived archiveInTwoFiles(int version) throws IOException {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), version);
        for (int hour = 0; hour < 6; hour++) {
            table.upsert(hour(hour), 1);
        }
        MadeUpArchive archive = new MadeUpArchive(table);
        Path older = archive.archive(time -> time.compareTo(table.time(hour(2))) < 0, hour(4));
        archive.keep(2, 2, hour(6));
        return new Archived(table, older);
    }

    private static Instant hour(int hour) {
        return START.plus(Duration.ofHours(hour));
    }

    private TestExporter serve() {
        return new TestExporter(
                TestExporter.watching(lake, PollSettings.DEFAULTS),
                TestExporter.ANY_PORT,
                storage,
                new TestClock(hour(7)));
    }
}
