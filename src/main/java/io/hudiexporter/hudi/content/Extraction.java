package io.hudiexporter.hudi.content;

import io.hudiexporter.hudi.content.parser.BadContentException;
import io.hudiexporter.hudi.content.parser.Decoder;
import java.util.Optional;
import java.util.function.Consumer;

/** What a request wants from an instant file, whether the file is active or archived. */
public final class Extraction<T> {
    /** The whole record, cut down if it is huge. */
    public static final Extraction<DecodedContent> TREE =
            new Extraction<>(value -> TreeDecoder.withDisplayLimits(value).decode());

    /** The whole record with higher limits, for callers that refuse a truncated one. */
    public static final Extraction<DecodedContent> WHOLE_TREE =
            new Extraction<>(value -> TreeDecoder.withHighLimits(value).decode());

    /** A commit's Avro schema as it was written. */
    public static final Extraction<String> SCHEMA = new Extraction<>(
            value -> value.nestedField("extraMetadata", "schema", field -> Optional.ofNullable(field.text()))
                    .orElseThrow(() -> new BadContentException("holds no schema")));

    private final Decoder<T> decoder;

    private Extraction(Decoder<T> decoder) {
        this.decoder = decoder;
    }

    /** Passes on each commit's volume at once, so that the volumes of a whole archive file are never in memory together. */
    public static Extraction<Boolean> volumeTo(Consumer<WriteVolume> receiver) {
        return new Extraction<>(value -> {
            receiver.accept(new VolumeDecoder().decode(value));
            return true;
        });
    }

    Decoder<T> decoder() {
        return decoder;
    }
}
