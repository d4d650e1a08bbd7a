package io.hudiexporter.hudi.content;

import io.hudiexporter.hudi.content.cursor.BadContentException;
import io.hudiexporter.hudi.content.cursor.Cursor;
import io.hudiexporter.model.timeline.InstantSummary;
import java.io.IOException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Finds who made a savepoint, when and why. */
final class SavepointDecoder {
    private final Cursor cursor;
    private @Nullable Long millis;
    private @Nullable String author;
    private @Nullable String comment;

    SavepointDecoder(Cursor cursor) {
        this.cursor = cursor;
    }

    InstantSummary decode() throws IOException {
        cursor.forEachField(name -> {
            switch (name) {
                case "savepointedAt" -> millis = cursor.longOrZero();
                case "savepointedBy" -> author = cursor.shortText();
                case "comments" -> comment = cursor.shortText();
                default -> {}
            }
        });
        if (millis == null) {
            throw new BadContentException("is not savepoint metadata");
        }
        return new InstantSummary.Savepoint(millis > 0 ? Instant.ofEpochMilli(millis) : null, author, comment);
    }
}
