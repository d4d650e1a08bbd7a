package io.hudiexporter.hudi.content;

import io.hudiexporter.hudi.content.parser.BadContentException;
import io.hudiexporter.hudi.content.parser.Decoder;
import io.hudiexporter.hudi.content.parser.ValueReader;
import io.hudiexporter.model.timeline.InstantSummary;
import java.io.IOException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Finds who made a savepoint, when and why. */
final class SavepointDecoder implements Decoder<InstantSummary> {

    private @Nullable Long millis;
    private @Nullable String author;
    private @Nullable String comment;

    @Override
    public InstantSummary decode(ValueReader value) throws IOException {
        value.forEachField(name -> {
            switch (name) {
                case "savepointedAt" -> millis = value.longOrZero();
                case "savepointedBy" -> author = value.shortText();
                case "comments" -> comment = value.shortText();
                default -> {}
            }
        });
        if (millis == null) {
            throw new BadContentException("is not savepoint metadata");
        }
        return new InstantSummary.Savepoint(millis > 0 ? Instant.ofEpochMilli(millis) : null, author, comment);
    }
}
