package io.hudiexporter.events;

import static io.hudiexporter.testing.MadeUpTable.START;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.hudiexporter.demo.TarFiles.RecordedFile;
import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.event.EventKind;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.poll.Probe;
import io.hudiexporter.storage.StorageException;
import io.hudiexporter.testing.Contents;
import io.hudiexporter.testing.MadeUpArchive;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.testing.SampleTables;
import io.hudiexporter.testing.Scrape;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ResetTest {
    private static final String RESETS = "hudi_timeline_resets_total";
    private static final EventKind[] OF_TABLE = {EventKind.RESET, EventKind.TABLE_CHANGE};

    @TempDir
    Path lake;

    @ParameterizedTest
    @CsvSource({
        "v6_0.15.0, at once",
        "v9_1.2.0, at once",
        "v6_0.15.0, file by file",
        "v9_1.2.0, file by file",
        "v9_1.2.0, while down"
    })
    void aTruncateIsOneReset(String release, String how) throws Exception {
        Path base = SampleTables.OURS.unpack(release + "_truncate_before", lake.resolve("t"));
        Probe probe = new Probe(base).at(SampleTables.JUST_WRITTEN);
        List<TimelineInstant> before = probe.timeline().instants();
        if (how.equals("file by file")) {
            for (RecordedFile file : SampleTables.OURS.files(release + "_truncate_before")) {
                Files.delete(base.resolve(file.path()));
                probe.poll();
            }
            for (RecordedFile file : SampleTables.OURS.files(release + "_truncate_after")) {
                file.writeBelow(base);
                probe.poll();
            }
        } else {
            PathUtils.deleteDirectory(base);
            SampleTables.OURS.unpack(release + "_truncate_after", base);
        }
        (how.equals("while down") ? probe.restart() : probe).after(Duration.ofMinutes(1));

        assertThat(probe.events(OF_TABLE)).singleElement().satisfies(reset -> {
            assertThat(reset.kind()).isEqualTo(EventKind.RESET);
            assertThat(reset.instant()).isEqualTo(before.get(before.size() - 1).time());
            assertThat(reset.time()).isBetween(SampleTables.JUST_WRITTEN, probe.clock.instant());
        });
        assertThat(probe.scrape().value(RESETS)).isEqualTo(how.equals("while down") ? 0 : 1);
        assertThat(probe.restart().events(OF_TABLE)).hasSize(1);
    }

    @Test
    void aTableOfAnotherKindInTheSamePlaceIsOneResetAndKeepsNothingOfTheOld() throws Exception {
        Probe probe = Probe.ofSample("v6_0.15.0_mor_healthy", lake);
        probe.poll();
        PathUtils.deleteDirectory(lake.resolve("v6_0.15.0_mor_healthy"));
        SampleTables.OURS.unpack("v9_1.2.0_empty", lake.resolve("v6_0.15.0_mor_healthy"));

        assertThat(probe.events(OF_TABLE))
                .singleElement()
                .extracting(Event::text)
                .asString()
                .contains("table version 6 → 9");
        assertThat(probe.scrape().all("hudi_instant_last_completed_timestamp_seconds"))
                .isEmpty();
        assertThat(probe.scrape().all("hudi_schema_columns")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {6, 9})
    void aRestoreIsNoResetAndTakesItsSchemaBackWithIt(int version) throws Exception {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), version);
        table.upsert(START, 1);
        String undone = table.completed(
                "deltacommit", START.plusSeconds(60), Contents.commit("UPSERT", 1, Contents.schema("id", "note")));
        Probe probe = new Probe(table.base());
        probe.poll();
        table.delete(undone + "*");
        table.completed("restore", START.plusSeconds(120), Contents.restore(List.of(undone)));

        assertThat(probe.scrape().value("hudi_ingestion_last_commit_timestamp_seconds"))
                .isEqualTo(Scrape.seconds(START.plusSeconds(30)));
        table.upsert(START.plusSeconds(180), 1);
        assertThat(probe.events())
                .filteredOn(event -> event.kind() != EventKind.INGESTION)
                .map(Event::title)
                .containsExactly("made_up: added note", "Restored to a savepoint, undoing 1 instant");
    }

    @Test
    void rollingBackTheOnlyCommitIsNoReset() throws Exception {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), 6);
        String only = table.upsert(START, 1);
        Probe probe = new Probe(table.base());
        probe.poll();
        table.delete(only + "*");
        probe.poll();
        table.completed("rollback", START.plusSeconds(60), Contents.rollback(only, "deltacommit"));

        assertThat(probe.events()).map(Event::kind).containsExactly(EventKind.INGESTION, EventKind.ROLLBACK);
    }

    @Test
    void anUpgradeIsOneTableChangeAndNoNewCommit() throws Exception {
        MadeUpTable old = new MadeUpTable(lake.resolve("t"), 6);
        old.upsert(START, 1);
        String newest = old.upsert(START.plusSeconds(60), 1);
        Probe probe = new Probe(old.base());
        List<Event> before = probe.events();

        old.delete("2026*");
        probe.poll();
        MadeUpTable upgraded = new MadeUpTable(old.base(), 9);
        upgraded.properties("hoodie.properties", MadeUpTable.propertiesOf(6), START.minus(Duration.ofDays(400)));
        upgraded.upsert(START, 1);
        probe.poll();
        upgraded.upsert(START.plusSeconds(60), 1);
        probe.poll();
        upgraded.properties("hoodie.properties", MadeUpTable.propertiesOf(9), START.plusSeconds(600));

        assertThat(probe.events(EventKind.INGESTION)).isEqualTo(before);
        assertThat(probe.events(OF_TABLE))
                .map(Event::title, Event::instant)
                .containsExactly(tuple("made_up: table version 6 → 9", newest));
        assertThat(probe.scrape().value("hudi_ingestion_records_total", "change=insert"))
                .isZero();
        assertThat(probe.scrape().value("hudi_deltacommits_since_compaction")).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({"6, readable", "9, readable", "6, garbled", "9, garbled", "9, closed"})
    void aLongOutageIsNoResetEvenIfThePropertiesWereRewritten(int version, String archiveIs) throws Exception {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), version);
        table.upsert(START, 1);
        Probe probe = new Probe(table.base());
        probe.poll();
        table.upsert(START.plusSeconds(60), 1);
        Path archived = new MadeUpArchive(table).archive(time -> true, START.plusSeconds(100));
        table.upsert(START.plusSeconds(120), 1);
        table.properties("hoodie.properties", MadeUpTable.propertiesOf(version), START.plusSeconds(600));
        if (archiveIs.equals("garbled")) {
            Files.writeString(archived, "garbage");
        }
        probe.storage.fail(
                StorageException.Reason.ACCESS_DENIED,
                request -> archiveIs.equals("closed") && request.contains("history"));

        assertThat(probe.restart().events())
                .map(Event::kind)
                .containsOnly(EventKind.INGESTION)
                .hasSize(archiveIs.equals("readable") ? 3 : 2);
    }

    @Test
    void propertiesThatAreMissingForAWhileOrGainAKeyChangeNothing() throws Exception {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), 6);
        table.upsert(START, 1);
        Probe probe = new Probe(table.base());
        probe.poll();
        Files.delete(table.base().resolve(".hoodie/hoodie.properties"));
        probe.restart().poll();
        table.properties(
                "hoodie.properties", MadeUpTable.propertiesOf(6) + "hoodie.table.partition.fields=day\n", START);
        probe.poll();
        table.properties(
                "hoodie.properties", MadeUpTable.propertiesOf(6) + "hoodie.table.partition.fields=day:SIMPLE\n", START);
        assertThat(probe.events(OF_TABLE)).isEmpty();

        table.properties(
                "hoodie.properties", MadeUpTable.propertiesOf(6) + "hoodie.table.partition.fields=hour\n", START);
        assertThat(probe.events(OF_TABLE)).map(Event::title).containsExactly("made_up: partition fields day → hour");
    }
}
