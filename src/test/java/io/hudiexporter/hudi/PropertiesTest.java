package io.hudiexporter.hudi;

import static io.hudiexporter.testing.MadeUpTable.START;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.hudiexporter.hudi.properties.PropertiesParser;
import io.hudiexporter.hudi.properties.TableProperties;
import io.hudiexporter.model.timeline.TableInfo;
import io.hudiexporter.model.timeline.TableType;
import io.hudiexporter.model.timeline.Timeline;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.poll.Probe;
import io.hudiexporter.testing.MadeUpTable;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class PropertiesTest {
    private static final String WHOLE =
            "hoodie.table.name=made_up\nhoodie.table.version=9\nhoodie.timeline.layout.version=2\nhoodie.table.type=MERGE_ON_READ\n";
    private static final TableInfo INFO = new TableInfo("made_up", null, TableType.MERGE_ON_READ, 9);

    @TempDir
    Path lake;

    static Stream<byte[]> asEditorsSaveIt() {
        String text = "hoodie.table.name=注文é\nhoodie.table.type=MERGE_ON_READ\nhoodie.table.version=9\n";
        return Stream.of(
                text.getBytes(UTF_8),
                ("\uFEFF" + text).getBytes(UTF_8),
                text.replace("\n", "\r\n").getBytes(UTF_8),
                text.replace("\n", " \t\n").getBytes(UTF_8),
                text.replace("=", " = ").strip().getBytes(UTF_8),
                ("\uFEFF" + text).getBytes(StandardCharsets.UTF_16LE),
                text.replace("注文é", "\\u6CE8\\u6587\\u00E9").getBytes(US_ASCII));
    }

    @ParameterizedTest
    @MethodSource
    void asEditorsSaveIt(byte[] content) {
        TableProperties parsed = PropertiesParser.parse(content).orElseThrow();

        assertThat(tuple(parsed.name(), parsed.type(), parsed.version(), parsed.layout()))
                .isEqualTo(tuple("注文é", TableType.MERGE_ON_READ, 9, 2));
    }

    @Test
    void aByteThatIsNotUtf8CostsOnlyItsCharacter() {
        byte[] latin1 = ("# café\n" + WHOLE.replace("made_up", "\\u6CE8\\u6587é")).getBytes(ISO_8859_1);
        TableProperties parsed = PropertiesParser.parse(latin1).orElseThrow();

        assertThat(tuple(parsed.name(), parsed.type(), parsed.version(), parsed.layout()))
                .isEqualTo(tuple("注文\uFFFD", TableType.MERGE_ON_READ, 9, 2));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9})
    void everyTableVersionIsReadFromItsOwnFolder(int version) throws IOException {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), version);
        table.upsert(START, 1);

        Timeline timeline = new Probe(table.base()).timeline();
        assertThat(timeline.info().version()).isEqualTo(version);
        assertThat(timeline.instants()).map(TimelineInstant::completedAt).containsExactly(START.plusSeconds(30));
        assertThat(timeline.notes()).isEmpty();
    }

    @Test
    void theBackupStandsInWhereverTheFileIsCut() throws IOException {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), 9);
        table.properties("hoodie.properties.backup", WHOLE, START);
        for (int length = 0; length <= WHOLE.length(); length++) {
            table.properties("hoodie.properties", WHOLE.substring(0, length), START);
            assertThat(new Probe(table.base()).timeline().info())
                    .as("cut at %d", length)
                    .isEqualTo(INFO);
        }
        Files.delete(table.base().resolve(".hoodie/hoodie.properties"));
        assertThat(new Probe(table.base()).timeline().info()).isEqualTo(INFO);
    }

    @Test
    void theLastGoodPropertiesLastUntilTheNextOnes() throws IOException {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), 6);
        Probe probe = new Probe(table.base());
        probe.poll();

        table.properties("hoodie.properties", "hoodie.table.na", START);
        assertThat(probe.timeline().info().name()).isEqualTo("made_up");
        assertThat(probe.timeline().notes()).singleElement().asString().contains("hoodie.properties", "damaged");

        table.properties(
                "hoodie.properties", MadeUpTable.propertiesOf(6).replace("made_up", "renamed"), START.plusSeconds(1));
        assertThat(probe.timeline().info().name()).isEqualTo("renamed");
        assertThat(probe.timeline().notes()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {6, 9})
    void instantsAreReadEvenIfNoPropertiesEverWere(int version) throws IOException {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), version);
        table.upsert(START, 1);
        Files.delete(table.base().resolve(".hoodie/hoodie.properties"));

        Timeline timeline = new Probe(table.base()).timeline();
        assertThat(timeline.info()).isEqualTo(new TableInfo(null, null, TableType.MERGE_ON_READ, null));
        assertThat(timeline.instants()).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({
        "moved/here, moved/here",
        "../../other/.hoodie/timeline, timeline",
        "/etc, timeline",
        "s3://elsewhere, timeline"
    })
    void theTimelinePathIsFollowedOnlyWithinTheTable(String stated, String used) throws IOException {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), 9);
        table.properties("hoodie.properties", WHOLE + "hoodie.timeline.path=" + stated, START);
        table.properties(used + "/20260601100000000.clean.requested", "", START);

        assertThat(new Probe(table.base()).timeline().instants()).hasSize(1);
    }
}
