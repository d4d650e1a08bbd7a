package io.hudiexporter.hudi.content;

import io.hudiexporter.hudi.content.parser.BadContentException;
import io.hudiexporter.hudi.content.parser.Decoder;
import io.hudiexporter.hudi.content.summary.ContentSummary;
import io.hudiexporter.hudi.content.summary.ContentSummaryDecoder;
import io.hudiexporter.hudi.masking.ValueMask;
import io.hudiexporter.model.Secrets;
import java.util.Optional;

/** What a request wants from an instant file, whether the file is active or archived. */
public final class ContentQuery<T> {
    /** The figures of a plan, a clean, a restore or a savepoint, from the whole record. */
    public static final ContentQuery<ContentSummary> SUMMARY =
            new ContentQuery<>(value -> new ContentSummaryDecoder(value).decode());

    /** A commit's Avro schema as it was written, but for passwords in URLs. */
    public static final ContentQuery<String> SCHEMA = new ContentQuery<>(
            value -> value.nestedField("extraMetadata", "schema", field -> Optional.ofNullable(field.text()))
                    .map(Secrets::maskUrls)
                    .orElseThrow(() -> new BadContentException("holds no schema")));

    private final Decoder<T> decoder;

    private ContentQuery(Decoder<T> decoder) {
        this.decoder = decoder;
    }

    /** The whole record, cut down if it is huge. */
    public static ContentQuery<DecodedContent> tree(ValueMask mask) {
        return new ContentQuery<>(
                value -> TreeDecoder.withDisplayLimits(value, mask).decode());
    }

    /** The whole record with higher limits, for callers that refuse a truncated one. */
    public static ContentQuery<DecodedContent> wholeTree(ValueMask mask) {
        return new ContentQuery<>(
                value -> TreeDecoder.withHighLimits(value, mask).decode());
    }

    /** Passes on each commit's volume at once, so that the volumes of a whole archive file are never in memory together. */
    public static ContentQuery<Boolean> volumeTo(WriteVolume receiver) {
        return new ContentQuery<>(value -> {
            receiver.add(new VolumeDecoder(receiver.measure()).decode(value));
            return true;
        });
    }

    Decoder<T> decoder() {
        return decoder;
    }
}
