package io.hudiexporter.events;

import static io.hudiexporter.testing.MadeUpTable.START;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.hudiexporter.journal.JournalException;
import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.event.EventKind;
import io.hudiexporter.poll.Probe;
import io.hudiexporter.testing.Contents;
import io.hudiexporter.testing.MadeUpArchive;
import io.hudiexporter.testing.MadeUpTable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SchemaEventsTest {
    @TempDir
    Path lake;

    private MadeUpTable table;
    private Probe probe;

    @BeforeEach
    void create() throws IOException {
        table = new MadeUpTable(lake.resolve("t"), 9);
        probe = new Probe(table.base());
    }

    @Test
    void theTitleNamesTheWorstChangesAndTheTextAllOfThem() throws Exception {
        commit(0, "UPSERT", """
                {"type":"record","name":"a","fields":[{"name":"qty","type":"int"},{"name":"price","type":"double","doc":"In euros"},{"name":"k","type":"int"}]}""");
        String changed = commit(1, "UPSERT", """
                {"type":"record","name":"b","fields":[{"name":"qty","type":"long"},{"name":"k","type":["null","int"]},{"name":"sku","type":"string"}]}""");

        Event event = probe.events(EventKind.SCHEMA_CHANGE).get(0);
        assertThat(event.title()).isEqualTo("made_up: added sku, dropped price, widened qty int → long, and 1 more");
        assertThat(event.text().lines())
                .containsExactly(
                        "Breaking: a column is gone, or data that is already written no longer reads.",
                        "- added sku (string, required, with no default)",
                        "- dropped price (double): In euros",
                        "- widened qty int → long",
                        "- made k nullable");
        assertThat(tuple(event.instant(), event.time(), event.end()))
                .isEqualTo(tuple(changed, START.plusSeconds(90), null));
    }

    @Test
    void whatIsNoChangeGivesNoEvent() throws Exception {
        commit(0, "UPSERT", Contents.schema("id", "note"));
        table.compaction(START.plusSeconds(60), Duration.ZERO);
        commit(3, "DELETE", Contents.schema("id"));
        commit(4, "UPSERT", "");
        commit(5, "UPSERT", "\"null\"");
        commit(6, "UPSERT", Contents.schema("_hoodie_commit_time", "note", "id").replace("\"row\"", "\"other\""));
        commit(7, "UPSERT", Contents.schema("id", "note").replace("\"note\",", "\"note\",\"doc\":\"New\","));
        table.completed("replacecommit", START.plusSeconds(480), Contents.commit("CLUSTER", 1, Contents.schema("id")));

        assertThat(probe.events(EventKind.SCHEMA_CHANGE)).isEmpty();
    }

    @Test
    void aSlowWriterWithTheOldSchemaDropsNothing() throws Exception {
        commit(0, "UPSERT", Contents.schema("id"));
        String slow = table.request("deltacommit", START.plusSeconds(60), Contents.EMPTY);
        commit(2, "UPSERT", Contents.schema("id", "note"));
        probe.poll();
        table.complete(slow, "deltacommit", START.plusSeconds(600), Contents.upsert(1));
        commit(11, "UPSERT", Contents.schema("id", "note"));

        assertThat(titles()).containsExactly("made_up: added note");
    }

    @Test
    void writersThatTakeTurnsGiveThreeEventsAndARealChangeStillShows() throws Exception {
        probe.poll();
        for (int minute = 0; minute < 40; minute++) {
            commit(minute, "UPSERT", minute % 2 == 0 ? Contents.schema("id") : Contents.schema("id", "note"));
            (minute % 7 == 0 ? probe.restart() : probe).poll();
        }
        commit(40, "UPSERT", Contents.schema("id", "note", "new"));

        assertThat(titles())
                .containsExactly(
                        "made_up: added note", "made_up: dropped note", "made_up: added note", "made_up: added new");
        assertThat(probe.events(EventKind.SCHEMA_CHANGE).get(2).text()).contains("take turns");
    }

    @ParameterizedTest
    @ValueSource(ints = {6, 9})
    void turnsThatBeganBeforeTheFirstSightGiveNoEventAgain(int version) throws Exception {
        table = new MadeUpTable(lake.resolve("u"), version);
        MadeUpArchive archive = new MadeUpArchive(table);
        for (int minute = 0; minute < 40; minute++) {
            commit(minute, "UPSERT", minute % 2 == 0 ? Contents.schema("id") : Contents.schema("id", "note"));
            archive.keep(5, 10, START.plusSeconds(60L * minute + 31));
        }

        assertThat(new Probe(table.base()).events(EventKind.SCHEMA_CHANGE)).isEmpty();
    }

    @Test
    void theSameChangeDaysLaterIsNews() throws Exception {
        for (int turn = 0; turn < 6; turn++) {
            commit(turn * 24 * 60, "UPSERT", turn % 2 == 0 ? Contents.schema("id") : Contents.schema("id", "note"));
        }

        assertThat(titles()).hasSize(5);
    }

    @Test
    void aCommitThatASavepointKeepsActiveIsNotTheOneBeforeTheNext() throws Exception {
        String saved = commit(0, "UPSERT", Contents.schema("id"));
        table.complete(saved, "savepoint", START.plusSeconds(40), Contents.savepoint("ops", START.plusSeconds(40), ""));
        String changed = commit(1, "UPSERT", Contents.schema("id", "note"));
        probe.poll();
        MadeUpArchive archive = new MadeUpArchive(table);
        for (int minute = 2; minute < 6; minute++) {
            String newest = commit(minute, "UPSERT", Contents.schema("id", "note"));
            archive.archive(time -> !time.equals(saved) && !time.equals(newest), START.plusSeconds(60L * minute + 31));
            probe.poll();
        }

        assertThat(probe.events(EventKind.SCHEMA_CHANGE)).map(Event::instant).containsExactly(changed);
        assertThat(probe.restartWithoutJournal().events(EventKind.SCHEMA_CHANGE))
                .isEmpty();
    }

    private String commit(int minute, String operation, String schema) throws IOException {
        return table.completed("deltacommit", START.plusSeconds(60L * minute), Contents.commit(operation, 1, schema));
    }

    private List<String> titles() throws JournalException {
        return probe.events(EventKind.SCHEMA_CHANGE).stream().map(Event::title).toList();
    }
}
