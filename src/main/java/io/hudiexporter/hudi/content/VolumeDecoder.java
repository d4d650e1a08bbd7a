package io.hudiexporter.hudi.content;

import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.hudi.content.cursor.Cursor;
import io.hudiexporter.model.Text;
import java.io.IOException;

/** Sums up a commit's write statistics by partition and file group. */
final class VolumeDecoder {
    private final Cursor cursor;
    private final WriteVolume volume = new WriteVolume();
    private String fileId = "";
    private long bytes;
    private long records;

    VolumeDecoder(Cursor cursor) {
        this.cursor = cursor;
    }

    WriteVolume decode() throws IOException {
        cursor.withField(
                "partitionToWriteStats",
                () -> cursor.forEachField(name -> {
                    String partition = Text.cut(name, Cursor.SHORT_TEXT);
                    cursor.forEachItem(() -> readFile(partition));
                }));
        return volume;
    }

    private void readFile(String partition) throws IOException {
        fileId = "";
        bytes = 0;
        records = 0;
        cursor.forEachField(name -> {
            switch (name) {
                case "fileId" -> fileId = Text.cut(requireNonNullElse(cursor.text(), ""), Cursor.SHORT_TEXT);
                case "totalWriteBytes" -> bytes = cursor.amount();
                case "numInserts", "numUpdateWrites", "numDeletes" -> records += cursor.amount();
                default -> {}
            }
        });
        volume.add(partition, fileId, new WriteVolume.Amount(bytes, records, 1));
    }
}
