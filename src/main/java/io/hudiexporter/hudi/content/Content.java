package io.hudiexporter.hudi.content;

import io.hudiexporter.model.timeline.StoredFile;
import io.hudiexporter.storage.Storage;
import io.hudiexporter.storage.StorageException;
import java.io.ByteArrayInputStream;
import java.io.InputStream;

/** The bytes of one instant file, wherever they are kept. */
public record Content(String name, long length, Opener opener) {

    public interface Opener {
        InputStream open() throws StorageException;
    }

    public static Content of(Storage storage, StoredFile file) {
        return new Content(file.name(), file.length(), () -> storage.open(file));
    }

    public static Content of(String name, byte[] bytes) {
        return new Content(name, bytes.length, () -> new ByteArrayInputStream(bytes));
    }
}
