package io.hudiexporter.storage;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.settings.KerberosSettings;
import io.hudiexporter.settings.Settings;
import io.hudiexporter.settings.Source;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads local paths directly and all others through Hadoop. Sources with the same Hadoop settings share a client. */
public final class AllStores implements Stores {
    private final Map<String, String> environment;
    private final Map<ClientSettings, HadoopStorage> clients = new HashMap<>();
    private final Set<HadoopStorage> waitingToClose = ConcurrentHashMap.newKeySet();
    private final ScheduledExecutorService closer = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task, "storage-closer");
        thread.setDaemon(true);
        return thread;
    });

    public AllStores(Map<String, String> environment) {
        this.environment = environment;
    }

    @Override
    public synchronized Storage open(Settings settings, Source source) {
        if (source.root().isLocal()) {
            return new LocalStorage();
        }
        HadoopStorage client = clients.computeIfAbsent(
                ClientSettings.of(settings, source),
                key -> new HadoopStorage(key.hadoop(), key.kerberos(), environment));
        // A reload can race with the shutdown, and must not connect after it.
        if (closer.isShutdown()) {
            client.close();
        }
        return client;
    }

    @Override
    public synchronized void closeUnused(Settings settings) {
        Set<ClientSettings> used = settings.sources().stream()
                .map(source -> ClientSettings.of(settings, source))
                .collect(Collectors.toSet());
        for (ClientSettings key : List.copyOf(clients.keySet())) {
            if (!used.contains(key) && !closer.isShutdown()) {
                HadoopStorage client = requireNonNull(clients.remove(key));
                waitingToClose.add(client);
                Runnable close = () -> {
                    client.close();
                    waitingToClose.remove(client);
                };
                var unused = closer.schedule(close, settings.poll().timeout().toMillis(), TimeUnit.MILLISECONDS);
            }
        }
    }

    @Override
    public synchronized void close() {
        closer.shutdownNow();
        waitingToClose.forEach(HadoopStorage::close);
        clients.values().forEach(HadoopStorage::close);
    }

    private record ClientSettings(
            Map<String, String> hadoop, @Nullable KerberosSettings kerberos) {
        static ClientSettings of(Settings settings, Source source) {
            return new ClientSettings(settings.hadoopFor(source), settings.kerberos());
        }
    }
}
