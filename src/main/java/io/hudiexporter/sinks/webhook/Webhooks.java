package io.hudiexporter.sinks.webhook;

import io.hudiexporter.journal.EventFeed;
import io.hudiexporter.journal.Journal;
import io.hudiexporter.journal.JournalException;
import io.hudiexporter.model.event.TableEvent;
import io.hudiexporter.model.event.WebhookStatus;
import io.hudiexporter.settings.WebhookSettings;
import io.hudiexporter.sinks.SinkThread;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The sinks of all webhooks. */
public final class Webhooks implements AutoCloseable {
    private static final Duration IDLE_WAIT = Duration.ofMillis(250);
    private static final Duration WAIT_FOR_THE_JOURNAL = Duration.ofSeconds(5);

    /** An event is dropped once this many newer ones have been recorded. */
    private static final long MAX_ROWS_BEHIND_ON_DISK = 2_000_000;

    private static final long MAX_ROWS_BEHIND_IN_MEMORY = 100_000;

    private final Journal journal;
    private final Function<TableEvent, String> jsonOf;
    private final Clock clock;
    private final WebhookClient client = new WebhookClient();
    private final Map<String, Sink> sinks = new ConcurrentSkipListMap<>();
    private boolean closed;

    private final class Sink {
        private final WebhookDelivery delivery;
        private final SinkThread thread;
        private volatile WebhookSettings settings;

        Sink(WebhookSettings first) {
            settings = first;
            delivery = new WebhookDelivery(
                    first,
                    journal.feed(),
                    (webhook, event) -> client.send(webhook, event.id(), jsonOf.apply(event), clock.instant()),
                    journal.isOnDisk() ? MAX_ROWS_BEHIND_ON_DISK : MAX_ROWS_BEHIND_IN_MEMORY,
                    clock);
            thread = new SinkThread("webhook-" + first.name(), this::step);
            thread.start();
        }

        private Duration step() throws InterruptedException {
            try {
                EventFeed.Cursor before = journal.feed().newest();
                if (!delivery.step(settings)) {
                    journal.feed().awaitChangeFrom(before, IDLE_WAIT);
                }
                return Duration.ZERO;
            } catch (JournalException logged) {
                return WAIT_FOR_THE_JOURNAL;
            }
        }
    }

    public Webhooks(Journal journal, Function<TableEvent, String> jsonOf, Clock clock) {
        this.journal = journal;
        this.jsonOf = jsonOf;
        this.clock = clock;
    }

    /** Starts, changes and ends sinks. It blocks, so that a new webhook gets every event that is recorded afterwards. */
    public synchronized void configure(List<WebhookSettings> webhooks) {
        if (closed) {
            return;
        }
        Set<String> names = webhooks.stream().map(WebhookSettings::name).collect(Collectors.toSet());
        List<Sink> removed = sinks.values().stream()
                .filter(sink -> !names.contains(sink.settings.name()))
                .toList();
        sinks.keySet().retainAll(names);
        SinkThread.closeAll(removed.stream().map(sink -> sink.thread).toList());
        try {
            journal.feed().keepCursors(names, clock.instant());
        } catch (JournalException logged) {
            // Each sink makes its own cursor once the journal works.
        }
        webhooks.forEach(
                webhook -> sinks.computeIfAbsent(webhook.name(), name -> new Sink(webhook)).settings = webhook);
    }

    public List<WebhookStatus> statuses() {
        return sinks.values().stream().map(sink -> sink.delivery.status()).toList();
    }

    /** A request that is cut off is made again after the next start. */
    @Override
    public synchronized void close() {
        closed = true;
        SinkThread.closeAll(sinks.values().stream().map(sink -> sink.thread).toList());
        client.close();
    }
}
