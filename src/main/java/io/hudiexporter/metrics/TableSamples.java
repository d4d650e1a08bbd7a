package io.hudiexporter.metrics;

import io.hudiexporter.model.finding.Finding;
import io.hudiexporter.model.state.AuxiliaryFiles;
import io.hudiexporter.model.state.PollResult;
import io.hudiexporter.model.state.Table;
import io.hudiexporter.model.state.TableSnapshot;
import io.hudiexporter.model.timeline.TableInfo;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.model.timeline.TimelineZone;
import io.hudiexporter.settings.SeriesSet;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Adds all samples of one table. Those about its identity and health are made here. */
final class TableSamples {
    private TableSamples() {}

    static void add(SampleSink sink, SeriesSet wanted, TableSnapshot snapshot, Instant now) {
        if (!snapshot.wasTried()) {
            return;
        }
        Table table = snapshot.table();
        Map<String, String> labels = labelsOf(table);
        new PipelineSamples(sink, wanted, labels).add(snapshot);
        SeriesWriter series = new SeriesWriter(sink, wanted, labels);
        PollResult lastPoll = snapshot.lastPoll();
        addInfo(series, table, lastPoll == null ? null : lastPoll.timeline().info());
        series.add(Metric.TABLE_UP, snapshot.isUp() ? 1 : 0);
        series.addDuration(
                Metric.TABLE_FRESHNESS_TARGET_SECONDS, table.settings().freshness());
        for (Finding finding : snapshot.findings()) {
            if (!finding.alerts()) {
                continue;
            }
            series.add(Metric.TABLE_FINDING, 1, finding.kind(), finding.severity());
            TimelineInstant instant = finding.instant();
            if (instant != null) {
                series.add(Metric.TABLE_FINDING_INSTANT_INFO, 1, finding.kind(), instant.time());
            }
        }
        if (lastPoll == null) {
            return;
        }
        series.addTime(Metric.TABLE_LAST_POLL_SUCCESS_TIMESTAMP_SECONDS, lastPoll.polledAt());
        // A dropped table gets no more samples, because its pending ages would keep rising.
        if (!snapshot.isGone()) {
            TimelineZone zone = lastPoll.timeline().zone();
            series.add(Metric.TABLE_TIMEZONE_OFFSET_SECONDS, zone.offset().getTotalSeconds(), zone.method());
            InstantSamples.add(series, lastPoll, now);
            CompactionSamples.add(series, lastPoll);
            WriteSamples.add(series, lastPoll);
            addMetadata(series, lastPoll.auxiliary().metadata());
        }
    }

    private static void addMetadata(SeriesWriter series, AuxiliaryFiles.@Nullable MetadataStatus metadata) {
        if (metadata != null) {
            series.add(Metric.METADATA_DELTACOMMITS_SINCE_COMPACTION, metadata.deltacommits());
            series.addTime(
                    Metric.METADATA_PENDING_OLDEST_TIMESTAMP_SECONDS,
                    metadata.oldestPending() == null
                            ? null
                            : metadata.oldestPending().since());
        }
    }

    private static Map<String, String> labelsOf(Table table) {
        Map<String, String> labels = new LinkedHashMap<>();
        labels.put("table", table.id());
        labels.put("source", table.source());
        labels.putAll(table.settings().labels());
        return labels;
    }

    private static void addInfo(SeriesWriter series, Table table, @Nullable TableInfo info) {
        String path = table.location().text();
        if (info == null) {
            series.add(Metric.TABLE_INFO, 1, path, "", "", "", "");
        } else {
            series.add(
                    Metric.TABLE_INFO,
                    1,
                    path,
                    orEmpty(info.name()),
                    orEmpty(info.database()),
                    info.type().name(),
                    orEmpty(info.version()));
        }
    }

    /** Prometheus treats an empty label as absent. */
    private static String orEmpty(@Nullable Object value) {
        return value == null ? "" : value.toString();
    }
}
