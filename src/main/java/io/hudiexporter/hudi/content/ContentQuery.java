package io.hudiexporter.hudi.content;

import io.hudiexporter.hudi.content.parser.BadContentException;
import io.hudiexporter.hudi.content.parser.Decoder;
import java.util.Optional;
import java.util.function.Consumer;

/** What a request wants from an instant file, whether the file is active or archived. */
public final class ContentQuery<T> {
    /** The whole record, cut down if it is huge. */
    public static final ContentQuery<DecodedContent> TREE =
            new ContentQuery<>(value -> TreeDecoder.withDisplayLimits(value).decode());

    /** The whole record with higher limits, for callers that refuse a truncated one. */
    public static final ContentQuery<DecodedContent> WHOLE_TREE =
            new ContentQuery<>(value -> TreeDecoder.withHighLimits(value).decode());

    /** A commit's Avro schema as it was written. */
    public static final ContentQuery<String> SCHEMA = new ContentQuery<>(
            value -> value.nestedField("extraMetadata", "schema", field -> Optional.ofNullable(field.text()))
                    .orElseThrow(() -> new BadContentException("holds no schema")));

    private final Decoder<T> decoder;

    private ContentQuery(Decoder<T> decoder) {
        this.decoder = decoder;
    }

    /** Passes on each commit's volume at once, so that the volumes of a whole archive file are never in memory together. */
    public static ContentQuery<Boolean> volumeTo(Consumer<WriteVolume> receiver) {
        return new ContentQuery<>(value -> {
            receiver.accept(new VolumeDecoder().decode(value));
            return true;
        });
    }

    Decoder<T> decoder() {
        return decoder;
    }
}
