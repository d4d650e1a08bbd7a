package io.hudiexporter.query;

import io.hudiexporter.hudi.content.Content;
import io.hudiexporter.hudi.content.ContentQuery;
import io.hudiexporter.hudi.content.ContentReader;
import io.hudiexporter.hudi.content.DecodedContent;
import io.hudiexporter.hudi.content.parser.BadContentException;
import io.hudiexporter.model.timeline.StoredFile;
import io.hudiexporter.storage.Storage;
import io.hudiexporter.storage.StorageException;

/** The result of reading one instant file for a request. */
public sealed interface InstantContent {
    record Decoded(DecodedContent content) implements InstantContent {}

    /** Many requested and inflight files are empty by design. */
    record Empty() implements InstantContent {}

    /** The file is damaged, or over a limit. */
    record Undecodable(String message) implements InstantContent {}

    /** Archival or a rollback has deleted the file since the last poll. */
    record Deleted() implements InstantContent {}

    /** The store failed. */
    record Failed(String message) implements InstantContent {}

    static InstantContent read(
            ContentReader reader, Storage storage, StoredFile file, ContentQuery<DecodedContent> tree) {
        try {
            return file.length() == 0 ? new Empty() : new Decoded(reader.extract(Content.of(storage, file), tree));
        } catch (BadContentException e) {
            return new Undecodable(file.name() + " " + e.reason());
        } catch (StorageException e) {
            return e.reason() == StorageException.Reason.NOT_FOUND ? new Deleted() : new Failed(e.describe());
        }
    }
}
