package io.hudiexporter.spark.host;

import java.io.IOException;
import java.net.URI;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.io.IOUtils;

/**
 * The plugin's own Hadoop clients. It never uses Hadoop's cache: a job often sets its credentials after the context has
 * started, and would then be given a client that was made without them. For the same reason, a client is replaced when
 * the driver's settings change.
 */
final class FileSystemClients implements AutoCloseable {
    /** A request may still use a replaced client, so the latest few stay open. */
    private static final int MAX_REPLACED = 8;

    private final Configuration driver;
    private final Map<URI, Map<String, String>> sessionKeys = new ConcurrentHashMap<>();
    private final Map<Key, Client> clients = new ConcurrentHashMap<>();
    private final Queue<FileSystem> replaced = new ConcurrentLinkedQueue<>();
    private volatile boolean isClosed;

    private record Key(URI store, Map<String, String> overrides) {}

    private record Client(FileSystem fileSystem, Map<String, String> driverKeys, Map<String, String> sessionKeys) {}

    FileSystemClients(Configuration driver) {
        this.driver = driver;
    }

    void setSessionKeys(URI store, Map<String, String> keys) {
        sessionKeys.put(store, keys);
    }

    /** The overrides win over a session's settings, and those over the driver's. */
    FileSystem get(URI store, Map<String, String> overrides) throws IOException {
        Key key = new Key(store, overrides);
        Map<String, String> ofDriver = driver.getValByRegex("^d?fs\\.");
        Map<String, String> ofSession = sessionKeys.getOrDefault(store, Map.of());
        Client known = clients.get(key);
        if (known != null
                && known.driverKeys().equals(ofDriver)
                && known.sessionKeys().equals(ofSession)) {
            return known.fileSystem();
        }
        Configuration settings = new Configuration(driver);
        ofSession.forEach(settings::set);
        overrides.forEach(settings::set);
        // With this on, a new client would abort other writers' uploads.
        settings.setBoolean("fs.s3a.multipart.purge", false);
        FileSystem created = FileSystem.newInstance(store, settings);
        Client before = clients.put(key, new Client(created, ofDriver, ofSession));
        if (before != null && replaced.add(before.fileSystem()) && replaced.size() > MAX_REPLACED) {
            IOUtils.closeStream(replaced.poll());
        }
        // Connecting can take until after the context has stopped.
        if (isClosed) {
            close();
            throw new IOException("the driver is stopping");
        }
        return created;
    }

    @Override
    public void close() {
        isClosed = true;
        clients.values().forEach(client -> IOUtils.closeStream(client.fileSystem()));
        replaced.forEach(IOUtils::closeStream);
    }
}
