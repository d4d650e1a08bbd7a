package io.hudiexporter.storage;

import io.hudiexporter.model.Location;
import io.hudiexporter.model.Secrets;
import io.hudiexporter.model.StorageOperation;
import io.hudiexporter.model.timeline.StoredFile;
import io.hudiexporter.settings.KerberosSettings;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options.OpenFileOptions;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.fs.UnsupportedFileSystemException;
import org.apache.hadoop.security.AccessControlException;
import org.apache.hadoop.util.functional.FutureIO;
import org.apache.hadoop.util.functional.RemoteIterators;
import org.jspecify.annotations.Nullable;

/** Reads remote stores through Hadoop's file systems. Nothing is loaded until the first request. */
final class HadoopStorage implements Storage {
    private static final Pattern OBJECT_STORE = Pattern.compile("(s3a|abfss?|gs)://.*", Pattern.DOTALL);

    private final Map<String, String> keys;
    private final @Nullable KerberosSettings kerberos;
    private final Map<String, String> environment;
    private final Map<String, Connection> connections = new ConcurrentHashMap<>();
    private final MetersByPath calls = new MetersByPath();
    private @Nullable Configuration configuration;
    private volatile Secrets secrets;
    private volatile boolean closed;

    HadoopStorage(Map<String, String> keys, @Nullable KerberosSettings kerberos, Map<String, String> environment) {
        this.keys = keys;
        this.kerberos = kerberos;
        this.environment = environment;
        this.secrets = Secrets.among(keys.entrySet());
    }

    @Override
    public Runnable beginCall(StorageOperation operation, Location location, RequestMeter meter) {
        Location target = S3Schemes.forHadoop(location, keys);
        return isS3(target) ? calls.begin(target, meter) : Storage.super.beginCall(operation, location, meter);
    }

    @Override
    public List<Entry> list(Location folder) throws StorageException {
        return request(folder, (store, path) -> {
            List<Entry> entries = new ArrayList<>();
            for (RemoteIterator<FileStatus> children = childrenOf(store, path); children.hasNext(); ) {
                FileStatus child = children.next();
                if (entries.isEmpty()
                        && child.getPath().toUri().getPath().equals(path.toUri().getPath())) {
                    throw StorageException.notAFolder(folder);
                }
                entries.add(entryOf(child));
                StorageException.checkListingSize(folder, entries);
            }
            return entries;
        });
    }

    @Override
    public InputStream openAt(StoredFile file, long offset) throws StorageException {
        return request(file.location(), (store, path) -> {
            FSDataInputStream in = FutureIO.awaitFuture(store.openFile(path)
                    .optLong(OpenFileOptions.FS_OPTION_OPENFILE_LENGTH, file.length())
                    .opt(
                            OpenFileOptions.FS_OPTION_OPENFILE_READ_POLICY,
                            OpenFileOptions.FS_OPTION_OPENFILE_READ_POLICY_WHOLE_FILE)
                    .build());
            try {
                if (offset > 0) {
                    in.seek(offset);
                }
                return in;
            } catch (IOException e) {
                IOUtils.closeQuietly(in);
                throw e;
            }
        });
    }

    @Override
    public boolean exists(Location location) throws StorageException {
        try {
            // On Azure's Blob endpoint, getFileStatus writes a marker for a folder that has none. A listing does not.
            request(
                    location,
                    (store, path) -> HadoopSettings.isAzureBlob(path.toUri())
                            ? store.listStatusIterator(path).hasNext()
                            : store.getFileStatus(path));
            return true;
        } catch (StorageException e) {
            if (e.reason() == StorageException.Reason.NOT_FOUND) {
                return false;
            }
            throw e;
        }
    }

    @Override
    public Location canonical(Location location) {
        return location;
    }

    @Override
    public StorageException translate(Location location, Exception failure) {
        if (failure instanceof UnsupportedFileSystemException || failure.getCause() instanceof ClassNotFoundException) {
            return noConnector(location);
        }
        StorageException translated = failure instanceof AccessControlException
                ? StorageException.denied(location, failure)
                : StorageException.of(location, failure);
        // A store's refusal can quote the key that it refused. The cause is dropped, as a stack trace would show it.
        return new StorageException(translated.reason(), secrets.mask(translated.describe()), null);
    }

    synchronized void close() {
        closed = true;
        connections.values().forEach(Connection::close);
        if (configuration != null) {
            S3RequestCounter.uninstall(configuration);
        }
    }

    private <T> T request(Location location, Request<T> request) throws StorageException {
        Location target = S3Schemes.forHadoop(location, keys);
        try {
            Configuration settings = configuration();
            if (!OBJECT_STORE.matcher(target.text()).matches()) {
                HadoopLogin.ensureTicket(settings, kerberos);
            }
            // Without the slash, a bare bucket would mean the user's home folder in it.
            Path path = new Path(target.text() + "/");
            URI store = path.toUri().resolve("/");
            return request.send(
                    connections
                            .computeIfAbsent(store.toString(), key -> new Connection(store))
                            .get(settings),
                    path);
        } catch (FileNotFoundException e) {
            // S3 lists a missing folder as empty. A 404 for a listing is a gateway's, and says nothing of the table.
            throw translate(
                    location,
                    isS3(target) && e.getCause() != null ? new IOException("the store answered 404 to a listing") : e);
        } catch (IOException | RuntimeException e) {
            // Hadoop's clients throw a NullPointerException when an answer lacks the fields of their API.
            throw translate(
                    location,
                    e instanceof NullPointerException
                            ? new IOException("the answer is not that of this kind of store")
                            : e);
        }
    }

    @SuppressWarnings("deprecation") // Only isDirectory makes S3A look for a folder without sending a HEAD.
    private static RemoteIterator<FileStatus> childrenOf(FileSystem store, Path folder) throws IOException {
        try {
            return store.listStatusIterator(folder);
        } catch (AccessDeniedException e) {
            // After an empty listing, S3A sends a HEAD to see whether the path is a file. A policy that covers
            // "folder/*" refuses that HEAD, although the listing has shown that there is nothing to be denied.
            if (!String.valueOf(e.getReason()).startsWith("getFileStatus on s3a:")) {
                throw e;
            }
            if (store.isDirectory(folder)) {
                return RemoteIterators.remoteIteratorFromIterable(List.of());
            }
            throw new FileNotFoundException(folder.toString());
        }
    }

    private synchronized Configuration configuration() throws IOException {
        checkOpen();
        if (configuration == null) {
            Configuration built = HadoopSettings.build(keys, environment.get("HADOOP_CONF_DIR"));
            List<Map.Entry<String, String>> all = new ArrayList<>(environment.entrySet());
            built.forEach(all::add);
            secrets = Secrets.among(all);
            S3RequestCounter.install(built, calls);
            HadoopLogin.ensureIdentity(environment);
            configuration = built;
        }
        return configuration;
    }

    private void checkOpen() throws IOException {
        if (closed) {
            throw new IOException("the connection was closed by a reload or a shutdown");
        }
    }

    private static boolean isS3(Location location) {
        return location.text().startsWith("s3a://");
    }

    private static StorageException noConnector(Location location) {
        String fix = location.text().startsWith("gs://")
                ? "the GCS connector is not on the class path; get org.apache.hadoop:hadoop-gcp:3.5.0, and save it as hadoop-gcp.jar beside the exporter's jar"
                : S3Schemes.exampleEndpoint(location)
                        .map(endpoint -> "this store is read through its S3 interface; under the source's hadoop:, set "
                                + S3Schemes.ENDPOINT_KEY + " to " + endpoint
                                + ", with fs.s3a.endpoint.region, fs.s3a.access.key and fs.s3a.secret.key")
                        .orElse(
                                "no connector for this kind of path; local paths, s3://, hdfs:// and abfss:// are built in");
        return new StorageException(StorageException.Reason.REFUSED, "cannot read " + location + ": " + fix, null);
    }

    private static Entry entryOf(FileStatus status) {
        return new ListedEntry(
                status.getPath().getName(),
                new Entry.Attributes(
                        status.isDirectory(),
                        false,
                        status.getLen(),
                        Instant.ofEpochMilli(status.getModificationTime())));
    }

    private interface Request<T> {
        T send(FileSystem store, Path path) throws IOException;
    }

    /** Connects on first use, under a lock of its own so that one slow store does not hold up the others. */
    private final class Connection {
        private final URI store;
        private volatile @Nullable FileSystem fileSystem;

        Connection(URI store) {
            this.store = store;
        }

        synchronized FileSystem get(Configuration settings) throws IOException {
            if (fileSystem == null) {
                try {
                    fileSystem = FileSystem.newInstance(store, HadoopSettings.forStore(settings, store, environment));
                } catch (FileNotFoundException | NoSuchFileException e) {
                    // A missing key file must not be taken for a missing table.
                    throw new IOException("a file that the store's settings name is missing: " + e.getMessage());
                } catch (IOException e) {
                    // Google's library names the faulty credentials file only in its outermost message.
                    throw store.getScheme().equals("gs") ? new IOException(e.getMessage()) : e;
                }
                // Connecting can take long enough for the storage to be closed meanwhile.
                if (closed) {
                    close();
                    checkOpen();
                }
            }
            return fileSystem;
        }

        void close() {
            IOUtils.closeQuietly(fileSystem);
        }
    }
}
