package io.hudiexporter.hudi.content;

import io.hudiexporter.hudi.content.parser.AvroContainer;
import io.hudiexporter.hudi.content.parser.BadContentException;
import io.hudiexporter.hudi.content.parser.Decoder;
import io.hudiexporter.hudi.content.parser.JsonDocument;
import io.hudiexporter.model.Faults;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantSummary;
import io.hudiexporter.schema.SchemaCache;
import io.hudiexporter.storage.StorageException;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Optional;

/**
 * Reads instant files. The first bytes choose the parser, because both layouts can hold both formats. All tables
 * share one instance.
 */
public final class ContentReader {
    private static final int MAGIC_LENGTH = 4;

    /** Commit files of 300 MB have been reported. */
    private static final long MAX_FILE_BYTES = 2L << 30;

    private static final int MAX_BUFFER_BYTES = 64 * 1024;

    private final JsonDocument json = new JsonDocument();
    private final AvroContainer avro = new AvroContainer();
    private final SchemaCache schemas = new SchemaCache();

    /** Whether bytes are JSON or an Avro file, and not a bare Avro datum, which cannot be read without its schema. */
    public static boolean describesItself(byte[] bytes) {
        return bytes.length > 0
                && (bytes[0] == '{' || AvroContainer.startsWithMagic(Arrays.copyOf(bytes, MAGIC_LENGTH)));
    }

    /** Summarizes a completed file. Nothing is read for an action whose content is not needed. */
    public Optional<InstantSummary> completed(Content file, Action action) throws StorageException {
        Decoder<InstantSummary> decoder = switch (action) {
            case COMMIT, DELTACOMMIT, REPLACECOMMIT, COMPACTION, LOGCOMPACTION, CLUSTERING ->
                value -> new CommitDecoder(value).decode(schemas);
            case ROLLBACK, RESTORE -> new RollbackDecoder();
            case CLEAN -> new CleanDecoder();
            case SAVEPOINT -> new SavepointDecoder();
            case INDEXING -> null;
        };
        return decoder == null ? Optional.empty() : Optional.of(summarize(file, decoder));
    }

    public InstantSummary compactionPlan(Content file) throws StorageException {
        return summarize(file, new CompactionPlanDecoder());
    }

    public InstantSummary replaceRequest(Content file) throws StorageException {
        return summarize(file, new ReplaceRequestDecoder());
    }

    public InstantSummary rollbackPlan(Content file) throws StorageException {
        return summarize(file, PlanDecoders::rollback);
    }

    public InstantSummary cleanPlan(Content file) throws StorageException {
        return summarize(file, PlanDecoders::clean);
    }

    public <T> T extract(Content file, ContentQuery<T> extraction) throws StorageException, BadContentException {
        return read(file, extraction.decoder());
    }

    /** Decodes one record of a layout 1 archive, which is a bare datum of its block's schema. */
    public Optional<ArchivedRecord> archivedRecord(InputStream in, long length, String schema) throws IOException {
        return new ArchivedRecordDecoder(avro.openDatum(in, length, schema), schemas).decode();
    }

    /** Extracts from the instant file's content within a record of a layout 1 archive. */
    public <T> Optional<T> extractArchived(InputStream in, long length, String schema, ContentQuery<T> extraction)
            throws IOException {
        return ArchivedRecordDecoder.content(avro.openDatum(in, length, schema), extraction.decoder());
    }

    private InstantSummary summarize(Content file, Decoder<InstantSummary> decoder) throws StorageException {
        try {
            return read(file, decoder);
        } catch (BadContentException e) {
            return e.isOverLimit()
                    ? InstantSummary.Unreadable.overLimit(file.name(), e.reason())
                    : InstantSummary.Unreadable.damaged(file.name(), e.reason());
        }
    }

    private <T> T read(Content file, Decoder<T> decoder) throws StorageException, BadContentException {
        if (file.length() == 0) {
            throw new BadContentException("is empty");
        }
        if (file.length() > MAX_FILE_BYTES) {
            throw BadContentException.overLimit("is over the limit of " + Text.bytes(MAX_FILE_BYTES));
        }
        // A small file is fetched with one call to the store.
        int bufferSize = (int) Math.min(file.length(), MAX_BUFFER_BYTES);
        try (InputStream in = new BufferedInputStream(file.opener().open(), bufferSize)) {
            in.mark(MAGIC_LENGTH);
            boolean isAvro = AvroContainer.startsWithMagic(in.readNBytes(MAGIC_LENGTH));
            in.reset();
            return isAvro ? avro.read(in, file.length(), decoder) : json.read(in, bufferSize, decoder);
        } catch (StorageException | BadContentException e) {
            throw e;
        } catch (EOFException e) {
            throw new BadContentException("is cut short", e);
        } catch (IOException | RuntimeException e) {
            Faults.rethrowIfOutOfMemory(e);
            throw BadContentException.malformed(e);
        }
    }
}
