package io.hudiexporter.query;

import io.hudiexporter.hudi.content.Content;
import io.hudiexporter.hudi.content.ContentReader;
import io.hudiexporter.hudi.content.DecodedContent;
import io.hudiexporter.hudi.content.Extraction;
import io.hudiexporter.hudi.content.cursor.BadContentException;
import io.hudiexporter.model.timeline.StoredFile;
import io.hudiexporter.storage.Storage;
import io.hudiexporter.storage.StorageException;

/** The outcome of reading one instant file for a person. */
public sealed interface InstantContent {
    /** The file's record. */
    record Decoded(DecodedContent content) implements InstantContent {}

    /** Many pending files are, by design. */
    record Empty() implements InstantContent {}

    /** The file was delivered, and makes no sense. */
    record Undecodable(String message) implements InstantContent {}

    /** Archival or a rollback has deleted the file since the last poll. */
    record Deleted() implements InstantContent {}

    /** The store did not deliver it. */
    record Failed(String message) implements InstantContent {}

    static InstantContent read(
            ContentReader reader, Storage storage, StoredFile file, Extraction<DecodedContent> tree) {
        try {
            return file.length() == 0 ? new Empty() : new Decoded(reader.extract(Content.of(storage, file), tree));
        } catch (BadContentException e) {
            return new Undecodable(file.name() + " " + e.reason());
        } catch (StorageException e) {
            return e.reason() == StorageException.Reason.NOT_FOUND ? new Deleted() : new Failed(e.describe());
        }
    }
}
