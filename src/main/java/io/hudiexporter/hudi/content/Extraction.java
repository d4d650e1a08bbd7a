package io.hudiexporter.hudi.content;

import io.hudiexporter.hudi.content.cursor.BadContentException;
import io.hudiexporter.hudi.content.cursor.Cursor;
import io.hudiexporter.hudi.content.cursor.Decoder;
import java.util.function.Consumer;

/** Something to make of an instant file for a person who asks, wherever the file is kept. */
public final class Extraction<T> {
    /** The whole record, cut down if it is huge. */
    public static final Extraction<DecodedContent> TREE =
            new Extraction<>(cursor -> TreeDecoder.forReading(cursor).decode());

    /** The same with no limit on lists, and more room, for callers that refuse a record that was cut. */
    public static final Extraction<DecodedContent> WHOLE_TREE =
            new Extraction<>(cursor -> TreeDecoder.forWhole(cursor).decode());

    /** A commit's Avro schema as it was written. */
    public static final Extraction<String> SCHEMA =
            new Extraction<>(cursor -> cursor.nestedField("extraMetadata", "schema", Cursor::text)
                    .orElseThrow(() -> new BadContentException("holds no schema")));

    private final Decoder<T> decoder;

    private Extraction(Decoder<T> decoder) {
        this.decoder = decoder;
    }

    /** Hands over each commit's volume as soon as it is whole, so that those of one archive file are never all held. */
    public static Extraction<Boolean> volumeTo(Consumer<WriteVolume> receiver) {
        return new Extraction<>(cursor -> {
            receiver.accept(new VolumeDecoder(cursor).decode());
            return true;
        });
    }

    Decoder<T> decoder() {
        return decoder;
    }
}
