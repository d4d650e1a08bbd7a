package io.hudiexporter.hudi.archive;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.hudiexporter.hudi.content.parser.BadContentException;
import io.hudiexporter.model.Faults;
import io.hudiexporter.storage.StorageException;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/** Reads the records of a file in Hudi's log format, and skips any block that is damaged or half written. */
final class LogBlocks {
    private static final byte[] MAGIC = "#HUDI#".getBytes(US_ASCII);
    private static final String DAMAGED = "has a block that is damaged or still being written";
    private static final int AVRO_DATA_BLOCK = 3;
    private static final int SCHEMA_KEY = 2;
    private static final int MAX_HEADER_BYTES = 1 << 20;

    /** After a crash, the next block can begin within the torn block's stated length, so the search for it rewinds. */
    private static final int MAX_REWIND_BYTES = 4 << 20;

    /** Decodes one record. It need not read to the record's end. */
    interface RecordReader<T> {
        Optional<T> read(long position, String schema, InputStream record, int length) throws IOException;
    }

    /** The records of the readable blocks, and why any other block was skipped. */
    record Result<T>(List<T> records, @Nullable String problem) {}

    private final BufferedInputStream file;
    private long position;

    private LogBlocks(InputStream in) {
        this.file = new BufferedInputStream(in);
    }

    static <T> Result<T> read(InputStream in, RecordReader<T> reader) throws IOException {
        LogBlocks blocks = new LogBlocks(in);
        List<T> records = new ArrayList<>();
        String problem = null;
        for (long skipped = blocks.skipPastMagic(); skipped != -1; skipped = blocks.skipPastMagic()) {
            problem = problem == null && skipped != 0 ? DAMAGED : problem;
            blocks.file.mark(MAX_REWIND_BYTES);
            try {
                records.addAll(blocks.readBlock(reader));
            } catch (StorageException e) {
                throw e;
            } catch (IOException | RuntimeException e) {
                Faults.rethrowIfOutOfMemory(e);
                problem = e instanceof BadContentException bad && bad.isOverLimit() ? bad.reason() : DAMAGED;
                blocks.rewind();
            }
        }
        return new Result<>(records, problem);
    }

    /** Returns how many other bytes were skipped, or -1 at the end of the file. */
    private long skipPastMagic() throws IOException {
        long read = 0;
        int matched = 0;
        while (matched < MAGIC.length) {
            int next = file.read();
            if (next < 0) {
                return read == 0 ? -1 : read;
            }
            read++;
            matched = next == MAGIC[matched] ? matched + 1 : next == MAGIC[0] ? 1 : 0;
        }
        return read - MAGIC.length;
    }

    private void rewind() {
        try {
            file.reset();
        } catch (IOException tooFarBack) {
            // The search goes on from here.
        }
    }

    private <T> List<T> readBlock(RecordReader<T> reader) throws IOException {
        DataInputStream outer = new DataInputStream(file);
        long length = outer.readLong();
        DataInputStream block = new DataInputStream(slice(file, length - Long.BYTES));
        block.readInt();
        List<T> records = block.readInt() == AVRO_DATA_BLOCK ? readRecords(block, reader) : List.of();
        IOUtils.consume(block);
        if (outer.readLong() != length + MAGIC.length) {
            throw new IOException("the trailer does not match");
        }
        return records;
    }

    private <T> List<T> readRecords(DataInputStream block, RecordReader<T> reader) throws IOException {
        String schema = null;
        for (int entries = block.readInt(); entries > 0; entries--) {
            int key = block.readInt();
            int length = block.readInt();
            if (length > MAX_HEADER_BYTES) {
                throw new IOException("the header is too long");
            }
            byte[] value = block.readNBytes(length);
            schema = key == SCHEMA_KEY ? new String(value, UTF_8) : schema;
        }
        if (schema == null) {
            throw new IOException("the header has no schema");
        }
        // The content's length, and the block's version.
        block.skipNBytes(Long.BYTES + Integer.BYTES);
        List<T> records = new ArrayList<>();
        for (int count = block.readInt(); count > 0; count--) {
            int length = block.readInt();
            InputStream record = slice(block, length);
            reader.read(position++, schema, record, length).ifPresent(records::add);
            IOUtils.consume(record);
        }
        return records;
    }

    private static InputStream slice(InputStream in, long length) throws IOException {
        if (length < 0) {
            throw new IOException("a length is negative");
        }
        return BoundedInputStream.builder()
                .setInputStream(in)
                .setMaxCount(length)
                .setPropagateClose(false)
                .get();
    }
}
