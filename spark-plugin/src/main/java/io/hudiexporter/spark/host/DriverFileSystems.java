package io.hudiexporter.spark.host;

import io.hudiexporter.spark.bridge.DriverFiles;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.URI;
import java.nio.file.AccessDeniedException;
import java.security.PrivilegedExceptionAction;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.security.AccessControlException;
import org.apache.hadoop.security.UserGroupInformation;

/** Reads with the driver's Hadoop, settings and user, so that any connector and credential provider works. */
public final class DriverFileSystems implements DriverFiles, AutoCloseable {
    private static final String S3A = "s3a:";

    private final Configuration configuration;
    private final FileSystemClients clients;
    private final UserGroupInformation user;
    private final ClassLoader driverLoader;

    /** The exporter calls every bucket {@code s3a}, but a driver may have another connector for {@code s3}. */
    private final Map<String, String> schemesByBucket = new ConcurrentHashMap<>();

    private interface Request<T> {
        T send(FileSystem store, Path path) throws IOException;
    }

    /** For the job's thread, whose user and class loader it keeps. */
    public DriverFileSystems(Configuration configuration) throws IOException {
        this.configuration = configuration;
        this.clients = new FileSystemClients(configuration);
        this.user = UserGroupInformation.getCurrentUser();
        this.driverLoader = Thread.currentThread().getContextClassLoader();
    }

    @Override
    public String qualify(String text) throws IOException {
        Path path;
        try {
            path = new Path(text);
        } catch (IllegalArgumentException e) {
            throw new IOException(e.getMessage(), e);
        }
        Path qualified = path.isUriPathAbsolute() || path.toUri().getAuthority() != null
                ? withDefaultStore(path)
                : asDriver(() -> clients.get(
                                FileSystem.getDefaultUri(configuration).resolve("/"), Map.of())
                        .makeQualified(path));
        URI uri = qualified.toUri();
        if (uri.getScheme().matches("s3[an]?") && uri.getAuthority() != null) {
            schemesByBucket.putIfAbsent(uri.getAuthority(), uri.getScheme());
        }
        return qualified.toString();
    }

    @Override
    public List<Child> list(String folder, int limit, Map<String, String> keys) throws IOException {
        return request(folder, keys, (store, path) -> {
            List<Child> children = new ArrayList<>();
            RemoteIterator<FileStatus> listing = store.listStatusIterator(path);
            while (children.size() < limit && listing.hasNext()) {
                FileStatus child = listing.next();
                if (child.getPath().toUri().getPath().equals(path.toUri().getPath())) {
                    throw new FileNotFoundException(folder + " is a file");
                }
                children.add(new Child(
                        child.getPath().getName(), child.isDirectory(), child.getLen(), child.getModificationTime()));
            }
            return children;
        });
    }

    @Override
    public InputStream open(String file, long offset, Map<String, String> keys) throws IOException {
        return request(file, keys, (store, path) -> {
            FSDataInputStream in = store.open(path);
            try {
                if (offset > 0) {
                    in.seek(offset);
                }
                return in;
            } catch (IOException e) {
                IOUtils.closeStream(in);
                throw e;
            }
        });
    }

    @Override
    public boolean exists(String path, Map<String, String> keys) throws IOException {
        return request(path, keys, FileSystem::exists);
    }

    @Override
    public Iterable<Map.Entry<String, String>> settings() {
        return configuration;
    }

    /** From now on, the store of this qualified path is read with a session's Hadoop settings too. */
    public void setSessionKeys(String path, Map<String, String> keys) {
        clients.setSessionKeys(pathOf(path).toUri().resolve("/"), keys);
    }

    @Override
    public void close() {
        clients.close();
    }

    /** As Hadoop qualifies a path, but without connecting to its store. */
    private Path withDefaultStore(Path path) {
        URI fallback = FileSystem.getDefaultUri(configuration);
        URI uri = path.toUri();
        String scheme = uri.getScheme() == null ? fallback.getScheme() : uri.getScheme();
        String authority = uri.getAuthority() == null && scheme.equals(fallback.getScheme())
                ? fallback.getAuthority()
                : uri.getAuthority();
        return new Path(scheme, authority, uri.getPath().isEmpty() ? "/" : uri.getPath());
    }

    private <T> T request(String location, Map<String, String> keys, Request<T> request) throws IOException {
        Path path = pathOf(location);
        try {
            return asDriver(() -> request.send(clients.get(path.toUri().resolve("/"), keys), path));
        } catch (AccessControlException e) {
            throw new AccessDeniedException(location, null, e.getMessage());
        }
    }

    private Path pathOf(String location) {
        // Without the slash, a bare bucket would mean the user's home folder in it.
        Path given = new Path(location + "/");
        URI uri = given.toUri();
        return location.startsWith(S3A)
                ? new Path(schemesByBucket.getOrDefault(uri.getAuthority(), "s3a"), uri.getAuthority(), uri.getPath())
                : given;
    }

    private <T> T asDriver(PrivilegedExceptionAction<T> action) throws IOException {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(driverLoader);
        try {
            return user.doAs(action);
        } catch (InterruptedException e) {
            thread.interrupt();
            throw new InterruptedIOException();
        } finally {
            thread.setContextClassLoader(before);
        }
    }
}
