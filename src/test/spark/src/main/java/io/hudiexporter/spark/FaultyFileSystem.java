package io.hudiexporter.spark;

import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/** The local disk, on which a job can be made to die, or to wait, at a chosen file. */
public final class FaultyFileSystem extends LocalFileSystem {
    private static final AtomicReference<Failure> FAILURE = new AtomicReference<>();
    private static final AtomicReference<Hold> HOLD = new AtomicReference<>();

    private record Failure(Pattern at, String below, AtomicReference<String> firstRefused) {}

    private record Hold(Pattern at, CompletableFuture<Void> reached, CompletableFuture<Void> released) {}

    public FaultyFileSystem() {
        super(new Disk());
    }

    @Override
    public void initialize(URI name, Configuration conf) throws IOException {
        super.initialize(name, conf);
        setWriteChecksum(false);
        setVerifyChecksum(false);
    }

    /** From the first change of a matching path on, all changes below a folder fail, so the job cannot tidy up. */
    static void failFrom(Pattern at, String below) {
        FAILURE.set(new Failure(at, below, new AtomicReference<>()));
    }

    /** Ends the failure, and returns the path at which it began. */
    static Optional<String> mend() {
        return Optional.ofNullable(FAILURE.getAndSet(null))
                .map(failure -> failure.firstRefused().get());
    }

    /** The first change of a matching path waits for {@link #release}. The result completes when one waits. */
    static CompletableFuture<Void> holdAt(Pattern at) {
        Hold hold = new Hold(at, new CompletableFuture<>(), new CompletableFuture<>());
        HOLD.set(hold);
        return hold.reached();
    }

    static void release() {
        Optional.ofNullable(HOLD.getAndSet(null))
                .ifPresent(hold -> hold.released().complete(null));
    }

    private static void beforeChangeOf(Path file) throws IOException {
        String path = file.toUri().getPath();
        Hold hold = HOLD.get();
        if (hold != null && hold.at().matcher(path).find() && hold.reached().complete(null)) {
            hold.released().join();
        }
        Failure failure = FAILURE.get();
        if (failure != null && path.startsWith(failure.below())) {
            if (failure.at().matcher(path).find()) {
                failure.firstRefused().compareAndSet(null, path);
            }
            if (failure.firstRefused().get() != null) {
                throw new IOException("refused by the test: " + path);
            }
        }
    }

    private static final class Disk extends RawLocalFileSystem {
        @Override
        protected OutputStream createOutputStreamWithMode(Path file, boolean append, FsPermission permission)
                throws IOException {
            beforeChangeOf(file);
            return super.createOutputStreamWithMode(file, append, permission);
        }

        @Override
        public boolean rename(Path from, Path to) throws IOException {
            beforeChangeOf(to);
            return super.rename(from, to);
        }

        @Override
        public boolean delete(Path path, boolean recursive) throws IOException {
            // Hadoop deletes a file's checksum before it creates the file.
            if (exists(path)) {
                beforeChangeOf(path);
            }
            return super.delete(path, recursive);
        }

        /** Hadoop would start chmod for each file. */
        @Override
        public void setPermission(Path path, FsPermission permission) {}

        /** Hadoop would start ls to learn a file's owner. */
        @Override
        public FileStatus getFileStatus(Path path) throws IOException {
            FileStatus status = super.getFileStatus(path);
            return new FileStatus(
                    status.getLen(),
                    status.isDirectory(),
                    1,
                    status.getBlockSize(),
                    status.getModificationTime(),
                    status.getPath());
        }
    }
}
