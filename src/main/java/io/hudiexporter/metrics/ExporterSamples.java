package io.hudiexporter.metrics;

import io.hudiexporter.model.BuildInfo;
import io.hudiexporter.model.event.EventStatus;
import io.hudiexporter.model.event.WebhookStatus;
import io.hudiexporter.model.state.ExporterStatus;
import io.hudiexporter.model.state.ReloadStatus;
import io.hudiexporter.model.state.SourceStatus;
import io.hudiexporter.settings.SeriesSet;
import java.util.Map;

/** The exporter's own samples. */
record ExporterSamples(BuildInfo build, String externalUrl, boolean withUi) {
    void add(SampleSink sink, ExporterStatus status, EventStatus events, ReloadStatus reload) {
        SeriesWriter series = new SeriesWriter(sink, SeriesSet.ALL, Map.of());
        series.add(Metric.EXPORTER_BUILD_INFO, 1, build.version(), build.revision());
        series.add(Metric.EXPORTER_WEB_INFO, 1, externalUrl);
        series.add(Metric.EXPORTER_WEB_UI_ENABLED, withUi ? 1 : 0);
        series.add(Metric.EXPORTER_CONFIG_LAST_RELOAD_SUCCESSFUL, reload.successful() ? 1 : 0);
        series.addTime(Metric.EXPORTER_CONFIG_LAST_RELOAD_SUCCESS_TIMESTAMP_SECONDS, reload.loadedAt());
        series.addHistogram(Metric.EXPORTER_POLL_DURATION_SECONDS, status.pollDurations());
        series.addDuration(Metric.EXPORTER_POLL_LAG_SECONDS, status.pollLag());
        series.addDuration(Metric.EXPORTER_POLL_MAX_GAP_SECONDS, status.longestPollGap());
        series.add(Metric.EXPORTER_JOURNAL_UP, events.journalUp() ? 1 : 0);
        events.annotations().forEach((result, count) -> series.add(Metric.EXPORTER_ANNOTATIONS_TOTAL, count, result));
        series.add(Metric.EXPORTER_ANNOTATIONS_WAITING, events.waiting());
        for (WebhookStatus webhook : events.webhooks()) {
            webhook.results()
                    .forEach((result, count) ->
                            series.add(Metric.EXPORTER_WEBHOOK_EVENTS_TOTAL, count, webhook.name(), result));
            series.add(Metric.EXPORTER_WEBHOOK_WAITING_EVENTS, webhook.waiting(), webhook.name());
            series.addTime(
                    Metric.EXPORTER_WEBHOOK_OLDEST_WAITING_TIMESTAMP_SECONDS,
                    webhook.oldestRecordedAt(),
                    webhook.name());
        }
        for (SourceStatus source : status.sources()) {
            if (source.searched()) {
                series.add(Metric.EXPORTER_TABLES, source.tables(), source.name());
                series.add(Metric.EXPORTER_SOURCE_UP, source.problems().isEmpty() ? 1 : 0, source.name());
            }
            source.requests()
                    .forEach((operation, count) ->
                            series.add(Metric.EXPORTER_STORAGE_REQUESTS_TOTAL, count, source.name(), operation));
            series.add(Metric.EXPORTER_STORAGE_READ_BYTES_TOTAL, source.bytesRead(), source.name());
            SourceStatus.Hints hints = source.hints();
            series.add(Metric.EXPORTER_HINTS_TOTAL, hints.received(), source.name());
            series.add(Metric.EXPORTER_NOTIFICATIONS_MISSED_TOTAL, hints.missed(), source.name());
            if (hints.reliedOn() != null) {
                series.add(Metric.EXPORTER_NOTIFICATIONS_UP, hints.reliedOn() ? 1 : 0, source.name());
            }
        }
    }
}
