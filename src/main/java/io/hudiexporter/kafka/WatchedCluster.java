package io.hudiexporter.kafka;

import io.hudiexporter.model.Comparables;
import io.hudiexporter.model.input.TopicReader;
import io.hudiexporter.model.input.TopicState;
import io.hudiexporter.settings.KafkaSettings;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.common.errors.InterruptException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Polls one cluster on a thread of its own, so that a dead broker delays nothing else. */
final class WatchedCluster implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(WatchedCluster.class);
    private static final Duration LONGEST_TIMEOUT = Duration.ofSeconds(10);

    /** When any of this changes, the cluster is watched anew. */
    record Setup(String name, KafkaSettings settings, Duration interval, Duration timeout) {}

    private final Setup setup;
    private final Clock clock;
    private final Semaphore newTopics = new Semaphore(0);
    private final Thread thread = new Thread(this::run, "kafka");

    private volatile Map<String, List<TopicReader>> readers = Map.of();
    private volatile Map<String, TopicState> states = Map.of();

    WatchedCluster(Setup setup, Clock clock) {
        this.setup = setup;
        this.clock = clock;
        thread.setDaemon(true);
        thread.start();
    }

    Setup setup() {
        return setup;
    }

    /** The readers are by topic. A topic that is new is polled at once. */
    void follow(Map<String, List<TopicReader>> next) {
        boolean hasNew = !readers.keySet().containsAll(next.keySet());
        readers = next;
        if (hasNew) {
            newTopics.release();
        }
    }

    Optional<TopicState> state(String topic) {
        return Optional.ofNullable(states.get(topic));
    }

    synchronized void awaitAllTopics() throws InterruptedException {
        while (!states.keySet().containsAll(readers.keySet()) && thread.isAlive()) {
            wait(setup.timeout().toMillis());
        }
    }

    private void run() {
        try (OffsetRequests requests =
                new OffsetRequests(setup.settings(), Comparables.min(setup.timeout(), LONGEST_TIMEOUT))) {
            TopicPoller poller = new TopicPoller(requests, clock);
            newTopics.acquire();
            while (!Thread.currentThread().isInterrupted()) {
                newTopics.drainPermits();
                publish(poller.poll(readers));
                var unused = newTopics.tryAcquire(setup.interval().toMillis(), TimeUnit.MILLISECONDS);
            }
        } catch (InterruptedException | InterruptException e) {
            LOG.atDebug().addKeyValue("cluster", setup.name()).log("a Kafka cluster is no longer watched");
        }
    }

    private synchronized void publish(Map<String, TopicState> next) {
        Map<String, List<String>> topicsByReason = new TreeMap<>();
        next.forEach((topic, state) -> {
            if (state instanceof TopicState.Unknown unknown && !(states.get(topic) instanceof TopicState.Unknown)) {
                topicsByReason
                        .computeIfAbsent(unknown.reason(), reason -> new ArrayList<>())
                        .add(topic);
            }
        });
        topicsByReason.forEach((reason, topics) -> LOG.atWarn()
                .addKeyValue("cluster", setup.name())
                .addKeyValue(
                        "topics", topics.get(0) + (topics.size() == 1 ? "" : " and " + (topics.size() - 1) + " more"))
                .addKeyValue("reason", reason)
                .log("Kafka's offsets cannot be read, so the lag behind them is unknown"));
        states = next;
        notifyAll();
    }

    /** What the last poll found can still be asked for. */
    @Override
    public void close() {
        thread.interrupt();
    }
}
