package io.hudiexporter.hudi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.demo.TarFiles;
import io.hudiexporter.hudi.archive.ArchiveFile;
import io.hudiexporter.hudi.archive.ArchiveFiles;
import io.hudiexporter.hudi.content.Content;
import io.hudiexporter.hudi.content.ContentQuery;
import io.hudiexporter.hudi.content.ContentReader;
import io.hudiexporter.hudi.listing.InstantFileName;
import io.hudiexporter.hudi.masking.ValueMask;
import io.hudiexporter.hudi.properties.PropertiesParser;
import io.hudiexporter.hudi.time.InstantTime;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.schema.TableSchema;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantSummary;
import io.hudiexporter.model.timeline.StoredFile;
import io.hudiexporter.model.timeline.Totals;
import io.hudiexporter.query.InstantContent;
import io.hudiexporter.schema.SchemaDiff;
import io.hudiexporter.schema.SchemaNormalizer;
import io.hudiexporter.storage.Entry;
import io.hudiexporter.storage.Storage;
import io.hudiexporter.storage.StorageException;
import io.hudiexporter.testing.Contents;
import io.hudiexporter.testing.SampleTables;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;

/**
 * Feeds any bytes to every decoder, for {@code bin/fuzz}. A decoder may give any verdict, but it must not throw, hang
 * or run out of memory or stack.
 */
public final class DecoderFuzzTarget {
    private static final ContentReader READER = new ContentReader();

    private DecoderFuzzTarget() {}

    /** Writes real files to start from into the folder that is named. */
    public static void main(String[] args) throws IOException {
        Path corpus = Files.createDirectories(Path.of(args[0]));
        for (String sample : List.of(
                "v6_0.15.0_cow_services",
                "v9_1.2.0_cow_services",
                "v9_1.2.0_schema_on_read",
                "v6_0.15.0_schema_on_read",
                "v9_1.1.1_mor_compaction_retried_pending",
                "v9_1.1.1_upgraded_from_6")) {
            for (TarFiles.RecordedFile file : SampleTables.OURS.files(sample)) {
                if (file.path().matches("\\.hoodie/((timeline/(history/)?)?[^./][^/]*|archived/\\.commits_[^/]*\\d)")
                        && file.content().length > 0) {
                    Files.write(
                            corpus.resolve(sample + "-" + Path.of(file.path()).getFileName()), file.content());
                }
            }
        }
    }

    public static void fuzzerTestOneInput(byte[] content) throws StorageException {
        Storage storage = new OneFile(content);
        StoredFile file = new StoredFile(new Location("/t"), "file", content.length, Instant.EPOCH);
        Content instant = Content.of(storage, file);
        if (READER.completed(instant, Action.COMMIT).orElseThrow() instanceof InstantSummary.Commit commit) {
            Totals totals = commit.totals();
            assertThat(List.of(
                            totals.inserts(),
                            totals.updates(),
                            totals.deletes(),
                            totals.bytes(),
                            totals.files(),
                            totals.errors()))
                    .allMatch(total -> total >= 0);
            if (commit.schema() != null) {
                TableSchema other =
                        SchemaNormalizer.of(Contents.schema("id", "name"), null).orElseThrow();
                assertThat(SchemaDiff.between(other, commit.schema()).isPresent())
                        .isEqualTo(SchemaDiff.between(commit.schema(), other).isPresent());
            }
        }
        if (READER.compactionPlan(instant) instanceof InstantSummary.CompactionPlan plan && plan.logBytes() != null) {
            assertThat(plan.logBytes()).isNotNegative();
        }
        READER.replaceRequest(instant);
        for (Action action : List.of(Action.ROLLBACK, Action.CLEAN, Action.SAVEPOINT)) {
            READER.completed(instant, action);
        }
        for (String name : List.of("archive.parquet", "archive.log")) {
            StoredFile archive = new StoredFile(file.folder(), name, content.length, Instant.EPOCH);
            new ArchiveFiles(READER).read(storage, new ArchiveFile(archive, null, null), null);
        }
        assertThat(InstantContent.read(READER, storage, file, ContentQuery.tree(ValueMask.DEFAULT)))
                .isNotInstanceOf(InstantContent.Failed.class);
        PropertiesParser.parse(content);
        InstantFileName.parse(new String(content, 0, Math.min(content.length, 64), UTF_8))
                .ifPresent(name -> InstantTime.parse(name.time()));
    }

    private static final class OneFile implements Storage {
        private final byte[] content;

        OneFile(byte[] content) {
            this.content = content;
        }

        @Override
        public InputStream openAt(StoredFile file, long offset) {
            return new ByteArrayInputStream(content, (int) offset, content.length);
        }

        @Override
        public List<Entry> list(Location folder) {
            throw new UnsupportedOperationException("decoders only read");
        }

        @Override
        public boolean exists(Location location) {
            throw new UnsupportedOperationException("decoders only read");
        }

        @Override
        public Location canonical(Location location) {
            return location;
        }
    }
}
