package io.hudiexporter.sinks.grafana;

import io.hudiexporter.journal.Journal;
import io.hudiexporter.model.event.AnnotationResult;
import io.hudiexporter.model.event.EventStatus;
import io.hudiexporter.model.event.TableEvent;
import io.hudiexporter.settings.GrafanaSettings;
import java.time.Clock;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Posts annotations from a thread of its own, which shares nothing with a poll but the journal. */
public final class GrafanaSink implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(GrafanaSink.class);
    private static final long SHUTDOWN_WAIT_MILLIS = 2_000;

    private final Journal journal;
    private final Supplier<GrafanaSettings> settings;
    private final AnnotationsApi api = new AnnotationsApi(AnnotationsApi.TIMEOUT);
    private final AnnotationDelivery delivery;
    private final CountDownLatch stopping = new CountDownLatch(1);
    private final Thread thread = new Thread(this::run, "grafana");

    /** {@code urlOf} gives the address that an annotation links to, if there is one. */
    public GrafanaSink(
            Journal journal,
            Supplier<GrafanaSettings> settings,
            Function<TableEvent, @Nullable String> urlOf,
            Clock clock) {
        this.journal = journal;
        this.settings = settings;
        this.delivery = new AnnotationDelivery(journal.outbox(), api, urlOf, clock);
        thread.setDaemon(true);
    }

    public void start() {
        thread.start();
    }

    public EventStatus status() {
        Map<AnnotationResult, Long> counts = new EnumMap<>(AnnotationResult.class);
        for (AnnotationResult result : AnnotationResult.values()) {
            counts.put(result, delivery.countOf(result));
        }
        counts.merge(AnnotationResult.DROPPED, journal.outbox().dropped(), Long::sum);
        return new EventStatus(
                journal.isUp(), counts, settings.get().isOn() ? journal.outbox().waiting() : 0);
    }

    /** A running request may finish first, so that the next process need not wait to learn its outcome. */
    @Override
    public void close() {
        stopping.countDown();
        try {
            thread.join(SHUTDOWN_WAIT_MILLIS);
            thread.interrupt();
            thread.join(SHUTDOWN_WAIT_MILLIS);
        } catch (InterruptedException e) {
            thread.interrupt();
            Thread.currentThread().interrupt();
        }
        api.close();
    }

    private void run() {
        try {
            Duration wait = Duration.ZERO;
            while (!stopping.await(wait.toNanos(), TimeUnit.NANOSECONDS)) {
                wait = step();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private Duration step() throws InterruptedException {
        try {
            return delivery.step(settings.get());
        } catch (RuntimeException e) {
            LOG.atError().setCause(e).log("a fault in the exporter holds up annotations");
            return Duration.ofMinutes(1);
        }
    }
}
