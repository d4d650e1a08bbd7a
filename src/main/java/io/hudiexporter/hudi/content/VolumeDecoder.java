package io.hudiexporter.hudi.content;

import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.hudi.content.parser.Decoder;
import io.hudiexporter.hudi.content.parser.ValueReader;
import io.hudiexporter.model.Text;
import java.io.IOException;

/** Sums up a commit's write statistics by partition and file group. */
final class VolumeDecoder implements Decoder<WriteVolume> {

    private final WriteVolume volume;
    private String fileId = "";
    private long bytes;
    private long records;

    VolumeDecoder(WriteVolume.Measure measure) {
        this.volume = new WriteVolume(measure);
    }

    @Override
    public WriteVolume decode(ValueReader value) throws IOException {
        value.withField(
                "partitionToWriteStats",
                () -> value.forEachField(name -> {
                    WriteVolume.Partition partition = volume.newPartition();
                    if (value.forEachItem(() -> readFile(partition, value)) > 0) {
                        volume.addPartition(Text.cut(name, ValueReader.SHORT_TEXT_LENGTH), partition);
                    }
                }));
        return volume;
    }

    private void readFile(WriteVolume.Partition partition, ValueReader value) throws IOException {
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
        partition.addFile(fileId, new WriteVolume.Amount(bytes, records, 1));
    }
}
