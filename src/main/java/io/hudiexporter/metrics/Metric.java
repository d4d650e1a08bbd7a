package io.hudiexporter.metrics;

import io.hudiexporter.model.Labelled;
import java.util.List;
import java.util.Locale;

/** The catalogue. Samples, the reference page and the checks on alert rules all come from it. */
public enum Metric {
    TABLE_INFO(
            Type.GAUGE,
            "Always 1. What hoodie.properties says of the table.",
            "path",
            "name",
            "database",
            "table_type",
            "table_version"),
    TABLE_UP(Type.GAUGE, "1 if the latest poll read the table. At 0, the table's other series keep their last values."),
    TABLE_LAST_POLL_SUCCESS_TIMESTAMP_SECONDS(
            Type.GAUGE, "When the table was last read. Scrapes are answered from that poll."),
    TABLE_FRESHNESS_TARGET_SECONDS(Type.GAUGE, "The configured freshness. Absent where none is set."),
    TABLE_TIMEZONE_OFFSET_SECONDS(
            Type.GAUGE,
            "Offset from UTC of the table's instant times. The method is configured, inferred, property or assumed.",
            "method"),
    TABLE_FINDING(
            Type.GAUGE,
            "1 while the finding holds and is not suppressed, and otherwise absent.",
            "finding",
            "severity"),
    TABLE_FINDING_INSTANT_INFO(Type.GAUGE, "Always 1. The instant at fault in a finding.", "finding", "instant"),

    TIMELINE_INSTANTS(
            Type.GAUGE, "Instants on the active timeline, each once, in its highest state.", "action", "state"),
    INSTANT_DURATION_SECONDS(
            Type.HISTOGRAM,
            "Time from request to completion of the instants that completed since the first poll.",
            "action"),
    INSTANT_LAST_DURATION_SECONDS(
            Type.GAUGE, "Time from request to completion of the most recently completed instant.", "action"),
    INSTANT_LAST_COMPLETED_TIMESTAMP_SECONDS(
            Type.GAUGE, "When the most recently completed instant completed.", "action"),
    INSTANT_PENDING_OLDEST_AGE_SECONDS(
            Type.GAUGE, "Time since the oldest pending instant was requested. 0 with none pending.", "action"),
    INSTANT_PENDING_OLDEST_TIMESTAMP_SECONDS(
            Type.GAUGE, "When the oldest pending instant was requested. Absent with none pending.", "action"),

    COMPACTION_PENDING_FILE_GROUPS(
            Type.GAUGE, "File groups in all pending compaction plans. Absent while a plan is unreadable."),
    COMPACTION_PENDING_LOG_FILES(
            Type.GAUGE, "Log files in all pending compaction plans. Absent while a plan is unreadable."),
    COMPACTION_PENDING_LOG_BYTES(
            Type.GAUGE, "Size of the log files in all pending compaction plans. Absent while a plan does not give it."),
    COMPACTION_FAILED_ATTEMPTS(
            Type.GAUGE, "Rollbacks on the active timeline that name the oldest pending compaction plan."),
    COMPACTION_LAST_WAIT_SECONDS(
            Type.GAUGE, "Time from the planning of the last completed compaction to the start of its last attempt."),
    COMPACTION_LAST_RUN_SECONDS(Type.GAUGE, "Running time of the attempt that completed the last compaction."),
    DELTACOMMITS_SINCE_COMPACTION(
            Type.GAUGE,
            "Deltacommits completed since the last completed compaction was planned. It is a lower bound while that compaction lies in a part of the archive that was not read."),

    INGESTION_LAST_COMMIT_TIMESTAMP_SECONDS(Type.GAUGE, "When the last ingestion commit completed."),
    INGESTION_LAST_DATA_TIMESTAMP_SECONDS(
            Type.GAUGE, "When the last ingestion commit that changed a record completed."),
    INGESTION_MAX_EVENT_TIMESTAMP_SECONDS(
            Type.GAUGE, "The newest event time that was ingested. Absent unless the writer records event times."),
    INGESTION_RECORDS_TOTAL(
            Type.COUNTER, "Records changed by ingestion commits. The change is insert, update or delete.", "change"),
    WRITTEN_BYTES_TOTAL(Type.COUNTER, "Bytes written by commits, compactions and clusterings.", "action"),
    WRITTEN_FILES_TOTAL(
            Type.COUNTER, "Files written or appended to by commits, compactions and clusterings.", "action"),
    WRITE_ERRORS_TOTAL(Type.COUNTER, "Records that completed commits failed to write.", "action"),
    ROLLBACKS_TOTAL(Type.COUNTER, "Instants undone by completed rollbacks.", "undone_action"),

    CLEAN_DELETED_FILES_TOTAL(Type.COUNTER, "Files deleted by completed cleans."),
    CLEAN_FAILED_FILES_TOTAL(Type.COUNTER, "Files that completed cleans failed to delete."),

    METADATA_DELTACOMMITS_SINCE_COMPACTION(
            Type.GAUGE,
            "Deltacommits of the metadata table since its last compaction, or all its active ones if it shows none. Up to 10 intervals old."),
    METADATA_PENDING_OLDEST_TIMESTAMP_SECONDS(
            Type.GAUGE,
            "When the oldest pending instant of the metadata table was requested. Absent with none pending."),

    SCHEMA_CHANGES_TOTAL(
            Type.COUNTER,
            "Commits that changed the schema, each counted as its worst change: compatible or breaking.",
            "compatibility"),
    SCHEMA_LAST_CHANGE_TIMESTAMP_SECONDS(
            Type.GAUGE,
            "When the last commit that changed the schema completed, even if that was before the first poll.",
            "compatibility"),
    SCHEMA_COLUMNS(Type.GAUGE, "Top-level columns in the current schema, without Hudi's meta fields."),

    TIMELINE_RESETS_TOTAL(Type.COUNTER, "Times that the table was truncated or created anew."),

    EXPORTER_BUILD_INFO(Type.GAUGE, "Always 1. The running build.", "version", "revision"),
    EXPORTER_WEB_INFO(Type.GAUGE, "Always 1. The base of links to this exporter.", "external_url"),
    EXPORTER_TABLES(Type.GAUGE, "Tables that this shard watches and that are not gone.", "source"),
    EXPORTER_SOURCE_UP(
            Type.GAUGE,
            "1 if the latest search for tables could list every folder. Absent during the first search.",
            "source"),
    EXPORTER_POLL_DURATION_SECONDS(Type.HISTOGRAM, "Time taken by one poll of one table."),
    EXPORTER_POLL_LAG_SECONDS(Type.GAUGE, "How late the most overdue poll is."),
    EXPORTER_POLL_MAX_GAP_SECONDS(
            Type.GAUGE,
            "The longest time that the settings allow between two reads of a table that is up: poll.idle_interval plus poll.timeout."),
    EXPORTER_STORAGE_REQUESTS_TOTAL(
            Type.COUNTER,
            "Requests to storage: list, read or stat. On S3 each HTTP request counts, and elsewhere each call.",
            "source",
            "operation"),
    EXPORTER_STORAGE_READ_BYTES_TOTAL(Type.COUNTER, "Bytes read from files.", "source"),
    EXPORTER_JOURNAL_UP(
            Type.GAUGE, "1 if the latest write to the journal succeeded. At 0, events and annotations wait."),
    EXPORTER_ANNOTATIONS_TOTAL(
            Type.COUNTER,
            "Attempts to deliver an event to Grafana: posted, duplicate (it was there), failed (it is tried again) or dropped.",
            "result"),
    EXPORTER_ANNOTATIONS_WAITING(Type.GAUGE, "Events that have yet to reach Grafana."),
    EXPORTER_CONFIG_LAST_RELOAD_SUCCESSFUL(Type.GAUGE, "1 if the settings were loaded at the last attempt."),
    EXPORTER_CONFIG_LAST_RELOAD_SUCCESS_TIMESTAMP_SECONDS(Type.GAUGE, "When the settings in force were loaded.");

    /** Prometheus's metric types. */
    public enum Type implements Labelled {
        GAUGE,
        COUNTER,
        HISTOGRAM
    }

    private final String metricName = "hudi_" + name().toLowerCase(Locale.ROOT);
    private final Type type;
    private final String help;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> labels;

    Metric(Type type, String help, String... labels) {
        this.type = type;
        this.help = help;
        this.labels = List.of(labels);
    }

    public String metricName() {
        return metricName;
    }

    public Type type() {
        return type;
    }

    public String help() {
        return help;
    }

    /** Its own labels. A table's metric also has {@code table}, {@code source} and the configured ones. */
    public List<String> labels() {
        return labels;
    }

    public boolean isPerTable() {
        return !name().startsWith("EXPORTER_");
    }
}
