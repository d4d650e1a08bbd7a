package io.hudiexporter.hudi;

import static io.hudiexporter.testing.MadeUpTable.START;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.hudiexporter.hudi.content.ContentQuery;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantKey;
import io.hudiexporter.model.timeline.InstantState;
import io.hudiexporter.model.timeline.TimeRange;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.poll.Probe;
import io.hudiexporter.query.QueryFailedException;
import io.hudiexporter.query.TableQueries;
import io.hudiexporter.testing.Contents;
import io.hudiexporter.testing.MadeUpArchive;
import io.hudiexporter.testing.MadeUpTable;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ArchiveTest {
    @TempDir
    Path lake;

    private MadeUpTable table;
    private MadeUpArchive archive;
    private Probe probe;
    private int minute;

    @ParameterizedTest
    @EnumSource(names = {"UNCOMPRESSED", "GZIP", "SNAPPY", "ZSTD", "LZ4_RAW"})
    void parquetIsReadInEachCodecWithOneRequest(CompressionCodecName codec) throws Exception {
        create(9);
        archive.compressedWith(codec);
        Path file = archiveCommits(3);

        assertThat(archived(TimeRange.ALL).instants())
                .map(instant -> instant.commit().orElseThrow().totals().inserts())
                .containsExactly(1L, 2L, 3L);
        assertThat(probe.storage.drainRequests()).containsOnlyOnce("read " + file);
    }

    @Test
    void aLargeParquetFileIsReadInParts() throws Exception {
        create(9);
        archive.compressedWith(CompressionCodecName.UNCOMPRESSED);
        for (int i = 0; i < 3; i++) {
            table.completed("deltacommit", START.plusSeconds(60L * minute++), Contents.hugeCommit(8_000 + i, true));
        }
        assertThat(Files.size(archiveCommits(1))).isGreaterThan(5L << 20);

        assertThat(archived(TimeRange.ALL).instants())
                .map(instant -> instant.commit().orElseThrow().totals().inserts())
                .containsExactly(8_000L, 8_001L, 8_002L, 4L);
    }

    @Test
    void contentThatIsTooLargeLeavesTheTimes() throws Exception {
        create(9);
        table.completed("deltacommit", START.plusSeconds(60L * minute++), Contents.hugeCommit(150_000, true));
        archiveCommits(1);

        TableQueries.Archived found = archived(TimeRange.ALL);
        assertThat(found.instants())
                .map(TimelineInstant::completedAt, TimelineInstant::summary)
                .containsExactly(tuple(START.plusSeconds(30), null), tuple(START.plusSeconds(90), null));
        assertThat(found.problems()).singleElement().asString().contains("a page is too large", "only the times");
    }

    @Test
    void onlyWhatTheNewestWholeManifestNamesIsRead() throws Exception {
        create(9);
        archiveCommits(2);
        Files.writeString(
                archive.folder().resolve(table.time(START) + "_" + table.time(START) + "_1.parquet"), "unfinished");
        Files.writeString(archive.folder().resolve("manifest_10"), "{\"files\": [");

        assertThat(archived(TimeRange.ALL).instants()).hasSize(2);
        assertThat(archived(TimeRange.ALL).problems()).isEmpty();
    }

    @Test
    void aRowWithoutItsSchemaIsStillAnInstantAndHidesNoChangeBehindIt() throws Exception {
        create(9);
        table.upsert(START, 1);
        String bare = table.completed("deltacommit", START.plusSeconds(60), new byte[] {2, 0, 0, 4});
        table.completed(
                "deltacommit", START.plusSeconds(120), Contents.commit("UPSERT", 1, Contents.schema("id", "note")));
        archive.archive(time -> true, START.plusSeconds(200));

        assertThat(archived(TimeRange.ALL).instants()).hasSize(3);
        assertThat(archived(TimeRange.ALL).schemaChanges())
                .as("either of two commits can have made it")
                .isEmpty();
        assertThat(probe.view()
                        .archived(InstantKey.of(bare, Action.DELTACOMMIT), InstantState.COMPLETED, ContentQuery.SUMMARY)
                        .orElseThrow()
                        .problem())
                .contains("without its schema");
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 10, 500, 9_000})
    void theBlocksAroundATornOneAreRead(int bytesWritten) throws Exception {
        create(6);
        List<Path> files = List.of(archiveCommits(2), archiveCommits(2), archiveCommits(2));
        ByteArrayOutputStream appended = new ByteArrayOutputStream();
        appended.write(Files.readAllBytes(files.get(0)));
        appended.write(Files.readAllBytes(files.get(1)), 0, bytesWritten);
        appended.write(Files.readAllBytes(files.get(2)));
        Files.write(files.get(0), appended.toByteArray());
        Files.delete(files.get(1));
        Files.delete(files.get(2));

        TableQueries.Archived found = archived(TimeRange.ALL);
        assertThat(found.instants())
                .map(instant -> instant.commit().orElseThrow().totals().inserts())
                .containsExactly(1L, 2L, 5L, 6L);
        assertThat(found.problems())
                .containsExactly(
                        "The archive file .commits_.archive.1_1-0-1 has a block that is damaged or still being written.");
    }

    @ParameterizedTest
    @ValueSource(ints = {6, 9})
    void noDamageToAFileCostsMoreThanThatFile(int version) throws Exception {
        create(version);
        archiveCommits(2);
        Path file = archiveCommits(2);
        byte[] whole = Files.readAllBytes(file);
        Random random = new Random(version);
        for (int round = 0; round < 150; round++) {
            byte[] damaged = round % 3 == 0 ? Arrays.copyOf(whole, random.nextInt(whole.length)) : whole.clone();
            for (int flips = round % 3 * 2; flips > 0; flips--) {
                damaged[damaged.length - 1 - random.nextInt(Math.min(damaged.length, 2_000))] =
                        (byte) random.nextInt(256);
            }
            Files.write(file, damaged);
            Files.setLastModifiedTime(file, FileTime.from(START.plusSeconds(1_000 + round)));

            assertThat(archived(TimeRange.ALL).instants())
                    .map(TimelineInstant::time)
                    .contains(table.time(START), table.time(START.plusSeconds(60)));
        }
    }

    @Test
    void aRangeOfAnyAgeCostsFewReadsAndAllOfItStopsAtTheBudget() throws Exception {
        create(6);
        for (int run = 0; run < 1_200; run++) {
            minute = run * 60;
            archiveCommits(1);
        }
        table.upsert(START.plus(Duration.ofDays(50)), 1);
        Instant old = START.plus(Duration.ofHours(100));
        probe.poll();
        probe.restart().storage.drainRequests();

        assertThat(archived(new TimeRange(old, old.plus(Duration.ofHours(2)))).instants())
                .map(TimelineInstant::requestedAt)
                .containsExactly(old, old.plus(Duration.ofHours(1)), old.plus(Duration.ofHours(2)));
        assertThat(probe.storage.drainRequests()).hasSizeLessThan(60);

        probe.restart();
        TableQueries.Archived all = archived(TimeRange.ALL);
        assertThat(all.instants()).hasSize(1_000);
        assertThat(all.problems())
                .singleElement()
                .asString()
                .endsWith(
                        "ask again with to=" + START.plus(Duration.ofHours(200)).toEpochMilli() + ".");
    }

    @Test
    void aSlowStoreGivesWhatItCouldDeliverInTime() throws Exception {
        create(6);
        for (int run = 0; run < 10; run++) {
            archiveCommits(1);
        }
        TableQueries view = probe.view();
        probe.storage.inject(request -> probe.clock.advance(Duration.ofSeconds(request.startsWith("read") ? 9 : 0)));

        TableQueries.Archived found = view.archived(TimeRange.ALL);
        assertThat(found.instants()).hasSize(5);
        assertThat(found.problems()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(ints = {6, 9})
    void aLongCompactionIsFoundByOverlapAndAFileIsReadOnce(int version) throws Exception {
        create(version);
        String slow = table.compaction(START.minusSeconds(60), Duration.ofHours(30));
        for (int run = 0; run < 8; run++) {
            table.upsert(START.plus(Duration.ofHours(run)), 1);
            archive.archive(time -> true, START.plus(Duration.ofHours(31)));
        }
        TimeRange range = new TimeRange(START.plus(Duration.ofHours(20)), START.plus(Duration.ofHours(21)));

        assertThat(archived(range).instants())
                .map(TimelineInstant::time, TimelineInstant::action)
                .containsExactly(tuple(slow, Action.COMPACTION));
        probe.storage.drainRequests();
        archived(range);
        assertThat(probe.storage.drainRequests()).noneMatch(request -> request.matches("read .*(parquet|commits_.*)"));
    }

    @Test
    void theFileTimesOfACopyGiveNoDurationInTheArchiveEither() throws Exception {
        create(6);
        table.upsert(START, 1);
        try (DirectoryStream<Path> files = Files.newDirectoryStream(table.timeline(), "2026*")) {
            for (Path file : files) {
                Files.setLastModifiedTime(file, FileTime.from(START.plus(Duration.ofDays(3))));
            }
        }
        archive.archive(time -> true, START.plus(Duration.ofDays(4)));

        assertThat(archived(TimeRange.ALL).instants())
                .map(TimelineInstant::requestedAt, TimelineInstant::completedAt)
                .containsExactly(tuple(START, null));
    }

    @Test
    void aUtcTablesFileTimesAreOnTheClockOfItsJvm() throws Exception {
        MadeUpTable inShanghai = new MadeUpTable(lake.resolve("t"), 6, ZoneId.of("Asia/Shanghai"));
        create(6);
        table.properties(
                "hoodie.properties",
                "#Updated at 2026-06-01T09:00:00Z\n#Mon Jun 01 17:00:00 CST 2026\n" + MadeUpTable.propertiesOf(6)
                        + "hoodie.table.timeline.timezone=UTC\n",
                START);
        table.upsert(START, 1);
        new MadeUpArchive(inShanghai).archive(time -> true, START.plusSeconds(60));

        assertThat(archived(TimeRange.ALL).instants())
                .map(TimelineInstant::requestedAt, TimelineInstant::completedAt)
                .containsExactly(tuple(START, START.plusSeconds(30)));
    }

    private void create(int version) throws IOException {
        table = new MadeUpTable(lake.resolve("t"), version);
        archive = new MadeUpArchive(table);
        probe = new Probe(table.base());
    }

    /** The commit of minute {@code n} has {@code n + 1} inserts. */
    private Path archiveCommits(int count) throws IOException {
        for (int i = 0; i < count; i++) {
            table.upsert(START.plusSeconds(60L * minute), ++minute);
        }
        return archive.archive(time -> true, START.plusSeconds(60L * minute));
    }

    private TableQueries.Archived archived(TimeRange range) throws QueryFailedException {
        return probe.view().archived(range);
    }
}
