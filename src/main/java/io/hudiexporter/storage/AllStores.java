package io.hudiexporter.storage;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.settings.KerberosSettings;
import io.hudiexporter.settings.Settings;
import io.hudiexporter.settings.Source;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The local disk, and Hadoop for the rest. Sources with the same Hadoop settings share their connections. */
public final class AllStores implements Stores {
    private final Map<String, String> environment;
    private final Map<Client, HadoopStorage> clients = new HashMap<>();

    public AllStores(Map<String, String> environment) {
        this.environment = environment;
    }

    @Override
    public synchronized Storage open(Settings settings, Source source) {
        if (source.root().isLocal()) {
            return new LocalStorage();
        }
        return clients.computeIfAbsent(
                Client.of(settings, source),
                client -> new HadoopStorage(client.keys(), client.kerberos(), environment));
    }

    @Override
    public synchronized void closeUnused(Settings settings) {
        Set<Client> used = settings.sources().stream()
                .map(source -> Client.of(settings, source))
                .collect(Collectors.toSet());
        // Polls that are under way may finish first.
        Executor later =
                CompletableFuture.delayedExecutor(settings.poll().timeout().toMillis(), TimeUnit.MILLISECONDS);
        for (Client client : List.copyOf(clients.keySet())) {
            if (!used.contains(client)) {
                later.execute(requireNonNull(clients.remove(client))::close);
            }
        }
    }

    private record Client(
            Map<String, String> keys, @Nullable KerberosSettings kerberos) {
        static Client of(Settings settings, Source source) {
            return new Client(settings.hadoopFor(source), settings.kerberos());
        }
    }
}
