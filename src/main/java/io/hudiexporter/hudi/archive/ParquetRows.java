package io.hudiexporter.hudi.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hudiexporter.hudi.content.parser.BadContentException;
import io.hudiexporter.model.Faults;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.timeline.StoredFile;
import io.hudiexporter.storage.Storage;
import io.hudiexporter.storage.StorageException;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.MessageType;

/** Reads the rows of a Parquet file with bounded memory. All tables share one instance. */
final class ParquetRows {
    /** Parquet holds a row group's columns in memory, still compressed. */
    static final long MAX_ROW_GROUP_BYTES = 64L << 20;

    private static final long SMALL_ROW_GROUP_BYTES = 4L << 20;
    private static final int SECONDS_TO_WAIT = 20;

    interface Visitor {
        /** Returns whether to go on. */
        boolean visit(long position, long rowsInFile, Row row) throws IOException;
    }

    /** A column that is null, or that the file lacks, reads as absent. */
    record Row(Group group) {
        Optional<byte[]> bytes(String column) {
            return group.getType().containsField(column) && group.getFieldRepetitionCount(column) > 0
                    ? Optional.of(group.getBinary(column, 0).getBytes())
                    : Optional.empty();
        }

        Optional<String> text(String column) {
            return bytes(column).map(bytes -> new String(bytes, UTF_8));
        }
    }

    /** Only one large row group is in memory at a time. */
    private final Semaphore largeRowGroupPermit = new Semaphore(1, true);

    void read(Storage storage, StoredFile file, Set<String> columns, Visitor visitor)
            throws StorageException, BadContentException {
        ParquetReadOptions options = ParquetReadOptions.builder(new PlainParquetConfiguration())
                .withCodecFactory(new PageCodecs())
                .build();
        try (ParquetFileReader reader = ParquetFileReader.open(new StoredInputFile(storage, file), options)) {
            MessageType stored = reader.getFileMetaData().getSchema();
            MessageType wanted = new MessageType(
                    stored.getName(),
                    stored.getFields().stream()
                            .filter(field -> columns.contains(field.getName()))
                            .toList());
            reader.setRequestedSchema(wanted);
            long position = 0;
            for (BlockMetaData rowGroup : reader.getRowGroups()) {
                boolean large = acquirePermitIfLarge(sizeOf(rowGroup, columns), file);
                try (PageReadStore pages = reader.readNextRowGroup()) {
                    RecordReader<Group> rows = new ColumnIOFactory()
                            .getColumnIO(wanted, stored)
                            .getRecordReader(pages, new GroupRecordConverter(wanted));
                    for (long row = 0; row < pages.getRowCount(); row++) {
                        if (!visitor.visit(position++, reader.getRecordCount(), new Row(rows.read()))) {
                            return;
                        }
                    }
                } finally {
                    largeRowGroupPermit.release(large ? 1 : 0);
                }
            }
        } catch (StorageException | BadContentException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            Faults.rethrowIfOutOfMemory(e);
            throw whyUnreadable(e);
        }
    }

    /** Parquet wraps what the store and the codecs throw. Its own messages are about its classes, so they are left out. */
    private static BadContentException whyUnreadable(Exception failure) throws StorageException {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof StorageException fromStore) {
                throw fromStore;
            }
            if (cause instanceof BadContentException fromCodec) {
                return fromCodec;
            }
        }
        return new BadContentException("is damaged, or is not a Parquet file", failure);
    }

    private static long sizeOf(BlockMetaData rowGroup, Set<String> columns) {
        return rowGroup.getColumns().stream()
                .filter(column -> columns.contains(column.getPath().toDotString()))
                .mapToLong(ColumnChunkMetaData::getTotalSize)
                .sum();
    }

    /** Returns whether the permit for a large row group was taken. */
    private boolean acquirePermitIfLarge(long size, StoredFile file) throws IOException {
        if (size > MAX_ROW_GROUP_BYTES) {
            throw BadContentException.overLimit(
                    "holds over " + Text.bytes(MAX_ROW_GROUP_BYTES) + " in one row group, which is the limit");
        }
        try {
            if (size > SMALL_ROW_GROUP_BYTES && !largeRowGroupPermit.tryAcquire(SECONDS_TO_WAIT, TimeUnit.SECONDS)) {
                throw new StorageException(
                        StorageException.Reason.REFUSED,
                        file.location() + " had to wait too long behind other large files",
                        null);
            }
            return size > SMALL_ROW_GROUP_BYTES;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new StorageException(StorageException.Reason.FAILED, "the exporter is stopping", e);
        }
    }
}
