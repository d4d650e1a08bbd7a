package io.hudiexporter.metrics;

import io.hudiexporter.model.schema.Compatibility;
import io.hudiexporter.model.schema.TableSchema;
import io.hudiexporter.model.state.History;
import io.hudiexporter.model.state.InstantCounts;
import io.hudiexporter.model.state.PollResult;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.Totals;

/** The samples for ingestion, written files, rollbacks, cleans and schema changes. */
final class WriteSamples {
    private WriteSamples() {}

    static void add(SeriesWriter series, PollResult lastPoll) {
        History history = lastPoll.history();
        InstantCounts counts = lastPoll.counts();
        var ingestion = history.ingestion();
        series.addTime(Metric.INGESTION_LAST_COMMIT_TIMESTAMP_SECONDS, ingestion.lastCommitAt());
        series.addTime(Metric.INGESTION_LAST_DATA_TIMESTAMP_SECONDS, ingestion.lastDataAt());
        series.addTime(Metric.INGESTION_MAX_EVENT_TIMESTAMP_SECONDS, ingestion.maxEventTime());
        series.add(Metric.INGESTION_RECORDS_TOTAL, counts.ingested().inserts(), "insert");
        series.add(Metric.INGESTION_RECORDS_TOTAL, counts.ingested().updates(), "update");
        series.add(Metric.INGESTION_RECORDS_TOTAL, counts.ingested().deletes(), "delete");

        for (Action action : Action.values()) {
            boolean writes = action.writesFiles() && counts.actions().contains(action);
            if (writes) {
                Totals written = counts.written().getOrDefault(action, Totals.ZERO);
                series.add(Metric.WRITTEN_BYTES_TOTAL, written.bytes(), action);
                series.add(Metric.WRITTEN_FILES_TOTAL, written.files(), action);
                series.add(Metric.WRITE_ERRORS_TOTAL, written.errors(), action);
            }
            if (writes || counts.rollbacks().containsKey(action)) {
                series.add(Metric.ROLLBACKS_TOTAL, counts.rollbacks().getOrDefault(action, 0L), action);
            }
        }

        series.add(Metric.CLEAN_DELETED_FILES_TOTAL, counts.cleanedFiles());
        series.add(Metric.CLEAN_FAILED_FILES_TOTAL, counts.uncleanedFiles());
        for (Compatibility compatibility : Compatibility.values()) {
            series.add(
                    Metric.SCHEMA_CHANGES_TOTAL, counts.schemaChanges().getOrDefault(compatibility, 0L), compatibility);
            series.addTime(
                    Metric.SCHEMA_LAST_CHANGE_TIMESTAMP_SECONDS,
                    history.lastSchemaChangeAt().get(compatibility),
                    compatibility);
        }
        TableSchema schema = history.schemas().current();
        series.add(
                Metric.SCHEMA_COLUMNS, schema == null ? null : schema.columns().size());
        series.add(Metric.TIMELINE_RESETS_TOTAL, counts.resets());
    }
}
