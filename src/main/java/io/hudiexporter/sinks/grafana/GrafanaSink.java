package io.hudiexporter.sinks.grafana;

import io.hudiexporter.journal.Journal;
import io.hudiexporter.model.event.AnnotationResult;
import io.hudiexporter.model.event.EventStatus;
import io.hudiexporter.model.event.TableEvent;
import io.hudiexporter.settings.GrafanaSettings;
import io.hudiexporter.sinks.SinkThread;
import java.time.Clock;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Posts the journal's events to Grafana, as annotations. */
public final class GrafanaSink implements AutoCloseable {
    private final Journal journal;
    private final Supplier<GrafanaSettings> settings;
    private final AnnotationsApi api = new AnnotationsApi(AnnotationsApi.TIMEOUT);
    private final AnnotationDelivery delivery;
    private final SinkThread thread;

    /** {@code urlOf} gives the address that an annotation links to, if there is one. */
    public GrafanaSink(
            Journal journal,
            Supplier<GrafanaSettings> settings,
            Function<TableEvent, @Nullable String> urlOf,
            Clock clock) {
        this.journal = journal;
        this.settings = settings;
        this.delivery = new AnnotationDelivery(journal.outbox(), api, urlOf, clock);
        this.thread = new SinkThread("grafana", () -> delivery.step(settings.get()));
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
                journal.isUp(), counts, settings.get().isOn() ? journal.outbox().waiting() : 0, List.of());
    }

    @Override
    public void close() {
        thread.close();
        api.close();
    }
}
