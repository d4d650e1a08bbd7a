package io.hudiexporter.hudi.archive;

import io.hudiexporter.model.timeline.StoredFile;
import io.hudiexporter.storage.Storage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.SeekableInputStream;
import org.jspecify.annotations.Nullable;

/** Lets Parquet seek in a stored file. Its end is fetched in one request, which for most archive files is all of it. */
final class StoredInputFile implements InputFile {
    private static final int TAIL_BYTES = 1 << 20;

    private final Storage storage;
    private final StoredFile file;
    private final byte[] tail;
    private final long tailStart;

    StoredInputFile(Storage storage, StoredFile file) throws IOException {
        this.storage = storage;
        this.file = file;
        this.tailStart = Math.max(0, file.length() - TAIL_BYTES);
        try (InputStream in = storage.openAt(file, tailStart)) {
            this.tail = in.readNBytes(TAIL_BYTES);
        }
    }

    @Override
    public long getLength() {
        return file.length();
    }

    @Override
    public SeekableInputStream newStream() {
        Bytes bytes = new Bytes();
        return new DelegatingSeekableInputStream(bytes) {
            @Override
            public long getPos() {
                return bytes.position;
            }

            @Override
            public void seek(long newPosition) throws IOException {
                if (newPosition != bytes.position) {
                    bytes.close();
                    bytes.position = newPosition;
                }
            }
        };
    }

    private final class Bytes extends InputStream {
        long position;
        private @Nullable InputStream open;

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            if (open == null) {
                open = position >= tailStart
                        ? new ByteArrayInputStream(tail, Math.toIntExact(position - tailStart), tail.length)
                        : storage.openAt(file, position);
            }
            int read = open.read(buffer, offset, length);
            position += Math.max(0, read);
            return read;
        }

        @Override
        public void close() throws IOException {
            if (open != null) {
                open.close();
                open = null;
            }
        }
    }
}
