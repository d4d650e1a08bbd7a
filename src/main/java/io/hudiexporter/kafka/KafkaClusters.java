package io.hudiexporter.kafka;

import io.hudiexporter.model.input.TopicReader;
import io.hudiexporter.model.input.TopicState;
import io.hudiexporter.settings.Settings;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** The Kafka clusters that some table reads. Only {@link #awaitAllTopics} blocks. */
public final class KafkaClusters implements AutoCloseable {
    private final Clock clock;
    private final Map<String, WatchedCluster> clusters = new ConcurrentHashMap<>();
    private boolean closed;

    public KafkaClusters(Clock clock) {
        this.clock = clock;
    }

    /** Watches the topics of these readers and no others. They are given by the cluster's name. */
    public synchronized void follow(Settings settings, Map<String, List<TopicReader>> readers) {
        for (WatchedCluster cluster : List.copyOf(clusters.values())) {
            String name = cluster.setup().name();
            if (!setupOf(name, settings).equals(Optional.of(cluster.setup()))) {
                clusters.remove(name);
                cluster.close();
            } else if (!readers.containsKey(name)) {
                cluster.follow(Map.of());
            }
        }
        if (!closed) {
            readers.forEach((name, ofCluster) -> setupOf(name, settings)
                    .ifPresent(setup -> clusters.computeIfAbsent(name, key -> new WatchedCluster(setup, clock))
                            .follow(ofCluster.stream()
                                    .collect(Collectors.groupingBy(
                                            reader -> reader.position().topic())))));
        }
    }

    private static Optional<WatchedCluster.Setup> setupOf(String name, Settings settings) {
        return Optional.ofNullable(settings.kafka().get(name))
                .map(keys -> new WatchedCluster.Setup(
                        name, keys, settings.poll().interval(), settings.poll().timeout()));
    }

    /** Empty until the first request for the topic has ended. */
    public Optional<TopicState> state(String cluster, String topic) {
        return Optional.ofNullable(clusters.get(cluster)).flatMap(watched -> watched.state(topic));
    }

    /** Returns when every topic has been answered or has failed. */
    public void awaitAllTopics() throws InterruptedException {
        for (WatchedCluster cluster : clusters.values()) {
            cluster.awaitAllTopics();
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        clusters.values().forEach(WatchedCluster::close);
    }
}
