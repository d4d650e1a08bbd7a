package io.hudiexporter.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hudiexporter.demo.Recording.InstantFile;
import io.hudiexporter.demo.TarFiles.RecordedFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.EncoderFactory;

/** Writes the archive of layout 1: files in Hudi's log format, with a block for each state of each instant. */
final class LogArchiveWriter implements ArchiveWriter {
    private static final byte[] MAGIC = "#HUDI#".getBytes(UTF_8);
    private static final int LOG_FORMAT_VERSION = 1;
    private static final int AVRO_DATA_BLOCK = 3;
    private static final int SCHEMA_KEY = 2;
    private static final int BLOCK_VERSION = 3;

    private final Path folder;
    private final ZoneId zone;
    private int runs;

    LogArchiveWriter(Path table, ZoneId zone) {
        this.folder = table.resolve(".hoodie/archived");
        this.zone = zone;
    }

    @Override
    public void write(List<List<InstantFile>> instants, Instant now) throws IOException {
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        for (List<InstantFile> states : instants) {
            for (InstantFile file : states) {
                log.write(blockOf(ArchivedEntries.of(file, zone)));
            }
        }
        runs++;
        new RecordedFile(nameOf(runs), log.toByteArray(), now).writeBelow(folder);
        Files.deleteIfExists(folder.resolve(nameOf(runs - KEPT_FILES)));
    }

    private static String nameOf(int run) {
        return ".commits_.archive." + run + "_1-0-1";
    }

    private static byte[] blockOf(GenericRecord entry) throws IOException {
        ByteArrayOutputStream datum = new ByteArrayOutputStream();
        new GenericDatumWriter<GenericRecord>(entry.getSchema())
                .write(entry, EncoderFactory.get().directBinaryEncoder(datum, null));
        byte[] schema = entry.getSchema().toString().getBytes(UTF_8);
        int contentLength = 3 * Integer.BYTES + datum.size();
        int length = 6 * Integer.BYTES + 2 * Long.BYTES + schema.length + contentLength;

        ByteBuffer block = ByteBuffer.allocate(MAGIC.length + Long.BYTES + length);
        block.put(MAGIC).putLong(length).putInt(LOG_FORMAT_VERSION).putInt(AVRO_DATA_BLOCK);
        // The header has one entry, the content one record, and the footer nothing.
        block.putInt(1).putInt(SCHEMA_KEY).putInt(schema.length).put(schema);
        block.putLong(contentLength)
                .putInt(BLOCK_VERSION)
                .putInt(1)
                .putInt(datum.size())
                .put(datum.toByteArray());
        return block.putInt(0).putLong((long) length + MAGIC.length).array();
    }
}
