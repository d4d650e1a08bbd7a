package io.hudiexporter.app;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.discovery.SourceNotifications;
import io.hudiexporter.discovery.WatchedSource;
import io.hudiexporter.fleet.Fleet;
import io.hudiexporter.fleet.HintedTable;
import io.hudiexporter.hints.QueueReceiver;
import io.hudiexporter.model.Hint;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Keeps one receiver for each queue that the sources name. */
final class NotificationQueues implements AutoCloseable {
    private final Fleet fleet;
    private final Consumer<List<HintedTable>> onHints;
    private final Map<QueueReceiver.Queue, QueueReceiver> receivers = new HashMap<>();
    private volatile Map<WatchedSource, QueueReceiver.Queue> queues = Map.of();
    private boolean closed;

    NotificationQueues(Fleet fleet, Consumer<List<HintedTable>> onHints) {
        this.fleet = fleet;
        this.onHints = onHints;
    }

    synchronized void followSettings() {
        // Two receivers of one queue would take each other's messages, so the first source's credentials serve all.
        Map<String, QueueReceiver.Queue> byUrl = new HashMap<>();
        Map<WatchedSource, QueueReceiver.Queue> next = new HashMap<>();
        for (WatchedSource source : fleet.sources()) {
            String url = source.source().store().queueUrl();
            if (url != null && !closed) {
                next.put(
                        source,
                        byUrl.computeIfAbsent(
                                url.replace(
                                        "{shard}", String.valueOf(fleet.shard().index())),
                                own -> new QueueReceiver.Queue(
                                        own, fleet.settings().hadoopFor(source.source()))));
            }
        }
        Map<WatchedSource, QueueReceiver.Queue> before = queues;
        queues = next;
        before.forEach((source, queue) -> {
            if (!queue.equals(next.get(source))) {
                source.notifications().forgetQueue();
            }
        });
        for (QueueReceiver.Queue queue : List.copyOf(receivers.keySet())) {
            if (!byUrl.containsValue(queue)) {
                requireNonNull(receivers.remove(queue)).close();
            }
        }
        byUrl.values()
                .forEach(queue ->
                        receivers.computeIfAbsent(queue, key -> new QueueReceiver(queue, new Listener(queue))));
    }

    /** Notices the messages that have not come. */
    void checkProgress() {
        queues.keySet()
                .forEach(source ->
                        source.notifications().check(fleet.settings().poll().interval()));
    }

    @Override
    public synchronized void close() {
        closed = true;
        followSettings();
    }

    private final class Listener implements QueueReceiver.Listener {
        private final QueueReceiver.Queue queue;

        Listener(QueueReceiver.Queue queue) {
            this.queue = queue;
        }

        @Override
        public void onAnswer(List<Hint> hints) {
            forItsSources(SourceNotifications::queueAnswered);
            if (!hints.isEmpty()) {
                onHints.accept(hints.stream()
                        .distinct()
                        .flatMap(hint -> fleet.resolve(hint).stream())
                        .distinct()
                        .toList());
            }
        }

        @Override
        public void onFailure(String reason) {
            forItsSources(notifications -> notifications.queueFailed(reason));
        }

        private void forItsSources(Consumer<SourceNotifications> action) {
            synchronized (NotificationQueues.this) {
                queues.forEach((source, ofSource) -> {
                    if (ofSource.equals(queue)) {
                        action.accept(source.notifications());
                    }
                });
            }
        }
    }
}
