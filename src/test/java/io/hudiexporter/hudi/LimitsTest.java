package io.hudiexporter.hudi;

import static io.hudiexporter.testing.MadeUpTable.START;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hudiexporter.hudi.archive.ArchiveFile;
import io.hudiexporter.hudi.archive.ArchiveFiles;
import io.hudiexporter.hudi.content.Content;
import io.hudiexporter.hudi.content.ContentReader;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.finding.Finding;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantSummary;
import io.hudiexporter.model.timeline.StoredFile;
import io.hudiexporter.model.timeline.TimeRange;
import io.hudiexporter.poll.Probe;
import io.hudiexporter.schema.SchemaNormalizer;
import io.hudiexporter.schema.SchemaWindow;
import io.hudiexporter.storage.Entry;
import io.hudiexporter.storage.Storage;
import io.hudiexporter.testing.Contents;
import io.hudiexporter.testing.MadeUpArchive;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.testing.Scrape;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericRecordBuilder;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A limit that is hit is named, and is never reported as damage. */
class LimitsTest {
    @TempDir
    Path lake;

    private MadeUpTable table;
    private Probe probe;

    @BeforeEach
    void createTable() throws IOException {
        table = new MadeUpTable(lake.resolve("t"), 9);
        probe = new Probe(table.base());
    }

    @Test
    void aSchemaWithOneFieldTooManyIsNotedAndTheEarlierOneIsNoLongerCurrent() throws Exception {
        commit(0, Contents.schema("id", "price"));
        assertThat(probe.scrape().value("hudi_schema_columns")).isEqualTo(2);
        String wide = commit(1, wideSchema(100_001));
        assertThat(probe.scrape().value("hudi_ingestion_records_total", "change=insert"))
                .isEqualTo(1);

        for (Probe process : List.of(probe, new Probe(table.base()))) {
            assertThat(process.timeline().notes())
                    .containsExactly(
                            "The schema of deltacommit " + wide
                                    + " is over the limit of 100000 fields or 100 levels, so its columns and changes are unknown.");
            assertThat(process.scrape().value("hudi_schema_columns")).isNull();
            assertThat(process.restart().scrape().value("hudi_schema_columns")).isNull();
            assertThat(process.timeline().notes()).hasSize(1);
            assertThat(SchemaWindow.of(process.timeline(), 10).author().time()).isEqualTo(wide);
        }

        commit(2, Contents.schema("id"));
        assertThat(probe.scrape().value("hudi_schema_columns")).isEqualTo(1);
        assertThat(probe.scrape().all("hudi_schema_changes_total"))
                .map(Scrape.Line::value)
                .containsExactly(0.0, 0.0);
    }

    @Test
    void aSchemaAtTheLimitIsRead() {
        assertThat(SchemaNormalizer.of(wideSchema(100_000), null)
                        .orElseThrow()
                        .columns()
                        .size())
                .isEqualTo(100_000);
    }

    @ParameterizedTest
    @ValueSource(ints = {101, 2_000})
    void aSchemaThatIsTooDeepIsNoted(int levels) throws IOException {
        String type = "{\"type\":\"array\",\"items\":".repeat(levels) + "\"long\"" + "}".repeat(levels);
        commit(0, Contents.schema("id").replace("\"long\"", type));

        assertThat(probe.timeline().notes()).singleElement().asString().contains("over the limit", "100 levels");
    }

    @Test
    void aCommitOverALimitIsNotCorruptAndHidesTheEarlierSchema() throws IOException {
        commit(0, Contents.schema("id"));
        table.completed(
                "deltacommit",
                START.plusSeconds(60),
                ("{\"a\":" + "[".repeat(200) + "]".repeat(200) + "}").getBytes(UTF_8));

        assertThat(probe.timeline().notes())
                .singleElement()
                .asString()
                .contains("limit")
                .doesNotContain("damaged");
        assertThat(probe.poll().findings()).map(Finding::kind).doesNotContain(FindingKind.INSTANT_CORRUPT);
        assertThat(probe.scrape().value("hudi_schema_columns")).isNull();
        assertThat(SchemaWindow.of(probe.timeline(), 10).author()).isNull();
    }

    @Test
    void aLongAvroTextIsOverTheLimitOnlyIfTheFileHoldsIt() throws IOException {
        Schema schema = SchemaBuilder.record("r")
                .fields()
                .requiredString("operationType")
                .endRecord();
        byte[] whole = Contents.avro(new GenericRecordBuilder(schema)
                .set("operationType", "x".repeat(20_000_001))
                .build());

        assertThat(summary(Content.of("file", whole)))
                .isEqualTo(
                        InstantSummary.Unreadable.overLimit("file", "holds a text over the limit of 20000000 bytes"));
        assertThat(summary(Content.of("file", Arrays.copyOf(whole, 1_000))))
                .isEqualTo(InstantSummary.Unreadable.damaged("file", "is cut short"));
    }

    @Test
    void propertiesOverTheLimitAreNotCalledDamaged() throws IOException {
        table.upsert(START, 1);
        growPast16MiB(table.base().resolve(".hoodie/hoodie.properties"));

        assertThat(probe.timeline().notes())
                .containsExactly("hoodie.properties is over the limit of 16.0 MiB, and is not read.");
        assertThat(probe.after(Duration.ofHours(1)).poll().findings())
                .map(Finding::kind)
                .doesNotContain(FindingKind.PROPERTIES_INVALID);
        assertThatThrownBy(probe.view()::properties).hasMessageContaining("over the limit of 16.0 MiB");

        table.properties("hoodie.properties.backup", MadeUpTable.propertiesOf(9), START);
        assertThat(probe.timeline().notes())
                .containsExactly("hoodie.properties is over the limit of 16.0 MiB, so its backup is read instead.");
    }

    @Test
    void anInternalSchemaHistoryOverTheLimitIsNoted() throws Exception {
        String name = table.upsert(START, 1) + ".schemacommit";
        growPast16MiB(
                Files.createDirectory(table.base().resolve(".hoodie/.schema")).resolve(name));
        List<String> notes = new ArrayList<>();

        assertThat(probe.view().internalSchemaHistory(probe.timeline(), notes::add))
                .isEmpty();
        assertThat(notes).containsExactly(name + " is over the limit of 16.0 MiB, and is left out.");
    }

    @Test
    void aManifestOverTheLimitIsNotTakenForHalfWritten() throws IOException {
        table.upsert(START, 1);
        MadeUpArchive archive = new MadeUpArchive(table);
        archive.archive(time -> true, START.plusSeconds(60));
        growPast16MiB(archive.folder().resolve("manifest_10"));

        assertThatThrownBy(() -> probe.view().archived(TimeRange.ALL))
                .hasMessageEndingWith("manifest_10 is over the limit of 16.0 MiB");
    }

    @Test
    void theUnreadableArchiveFilesThatAreNotNamedAreCounted() throws Exception {
        MadeUpArchive archive = new MadeUpArchive(table);
        for (int minute = 0; minute < 7; minute++) {
            commit(minute, Contents.schema("id"));
            Files.writeString(archive.archive(time -> true, START.plusSeconds(60L * minute + 40)), "garbled");
        }

        assertThat(probe.view().archived(TimeRange.ALL).problems()).hasSize(6).endsWith("2 more files cannot be read.");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFullHeapIsNeverReportedAsDamage(boolean wrapped) {
        OutOfMemoryError full = new OutOfMemoryError("Java heap space");
        Runnable fail = () -> {
            if (wrapped) {
                throw new IllegalArgumentException("Self-suppression not permitted", full);
            }
            throw full;
        };
        Storage storage = new FailingReads(fail);

        assertThatThrownBy(() -> summary(Content.of(storage, stored("1.commit"))))
                .isSameAs(full);
        for (String name : List.of("archive.parquet", "archive.log")) {
            ArchiveFile file = new ArchiveFile(stored(name), null, null);
            assertThatThrownBy(() -> new ArchiveFiles(new ContentReader()).read(storage, file, null))
                    .isSameAs(full);
        }
    }

    /** Each file begins like a log block or like JSON, and the read after that fails. */
    private record FailingReads(Runnable fail) implements Storage {
        @Override
        public InputStream openAt(StoredFile file, long offset) {
            String start = file.name().endsWith(".log") ? "#HUDI#" : "{    ";
            return new SequenceInputStream(new ByteArrayInputStream(start.getBytes(UTF_8)), new InputStream() {
                @Override
                public int read() {
                    fail.run();
                    return -1;
                }

                @Override
                public int read(byte[] buffer, int from, int length) {
                    return read();
                }
            });
        }

        @Override
        public List<Entry> list(Location folder) {
            return List.of();
        }

        @Override
        public boolean exists(Location location) {
            return true;
        }

        @Override
        public Location canonical(Location location) {
            return location;
        }
    }

    private static StoredFile stored(String name) {
        return new StoredFile(new Location("/t"), name, 100, Instant.EPOCH);
    }

    private static InstantSummary summary(Content file) throws IOException {
        return new ContentReader().completed(file, Action.COMMIT).orElseThrow();
    }

    private static void growPast16MiB(Path path) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
            file.setLength((16 << 20) + 1);
        }
    }

    private static String wideSchema(int columns) {
        return Contents.schema(
                IntStream.range(0, columns).mapToObj(i -> "c" + i).toArray(String[]::new));
    }

    private String commit(int minute, String schema) throws IOException {
        return table.completed("deltacommit", START.plusSeconds(60L * minute), Contents.commit("UPSERT", 1, schema));
    }
}
