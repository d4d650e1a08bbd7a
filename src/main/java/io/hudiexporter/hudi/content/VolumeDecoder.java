package io.hudiexporter.hudi.content;

import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.hudi.content.parser.Decoder;
import io.hudiexporter.hudi.content.parser.ValueReader;
import io.hudiexporter.model.Text;
import java.io.IOException;

/** Sums up a commit's write statistics by partition and file group. */
final class VolumeDecoder implements Decoder<WriteVolume> {

    private final WriteVolume volume = new WriteVolume();
    private String fileId = "";
    private long bytes;
    private long records;

    @Override
    public WriteVolume decode(ValueReader value) throws IOException {
        value.withField(
                "partitionToWriteStats",
                () -> value.forEachField(name -> {
                    String partition = Text.cut(name, ValueReader.SHORT_TEXT_LENGTH);
                    value.forEachItem(() -> readFile(partition, value));
                }));
        return volume;
    }

    private void readFile(String partition, ValueReader value) throws IOException {
        fileId = "";
        bytes = 0;
        records = 0;
        value.forEachField(name -> {
            switch (name) {
                case "fileId" -> fileId = Text.cut(requireNonNullElse(value.text(), ""), ValueReader.SHORT_TEXT_LENGTH);
                case "totalWriteBytes" -> bytes = value.amount();
                case "numInserts", "numUpdateWrites", "numDeletes" -> records += value.amount();
                default -> {}
            }
        });
        volume.add(partition, fileId, new WriteVolume.Amount(bytes, records, 1));
    }
}
