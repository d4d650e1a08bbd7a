package io.hudiexporter.metrics;

import io.hudiexporter.model.Labelled;
import io.hudiexporter.settings.SeriesSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The catalogue of metrics. Samples, the reference page and the tests of the alert rules are all derived from it. */
public enum Metric {
    TABLE_INFO(
            Type.GAUGE,
            "Always 1. The labels give the table's path and what its hoodie.properties says.",
            "path",
            "name",
            "database",
            "table_type",
            "table_version"),
    TABLE_UP(
            Type.GAUGE,
            "1 if the latest poll could read the table. While it is 0, the other series keep their last values."),
    TABLE_LAST_POLL_SUCCESS_TIMESTAMP_SECONDS(
            Type.GAUGE, "When a poll last read the table. Scrapes return what that poll found."),
    TABLE_FRESHNESS_TARGET_SECONDS(Type.GAUGE, "The table's freshness setting. Absent if none is set."),
    TABLE_TIMEZONE_OFFSET_SECONDS(
            Type.GAUGE,
            "The UTC offset of the table's instant times. The method says where it came from: configured, inferred, property or assumed.",
            "method"),
    TABLE_FINDING(
            Type.GAUGE,
            "1 while the table has this finding. Absent if it has not, or if the finding is suppressed.",
            "finding",
            "severity"),
    TABLE_FINDING_INSTANT_INFO(
            Type.GAUGE, "Always 1. Names the instant that a finding is about.", "finding", "instant"),

    TABLE_FINDING_AFFECTS_INFO(
            Type.GAUGE,
            "Always 1. Names a table that is late only because of this finding. A finding has at most 20 of these.",
            "finding",
            "reader"),
    TIMELINE_INSTANTS(
            Type.GAUGE, "Instants on the active timeline. Each counts once, in its latest state.", "action", "state"),
    INSTANT_DURATION_SECONDS(
            Type.HISTOGRAM,
            "Time from request to completion, for instants that completed after the first poll.",
            "action"),
    INSTANT_LAST_DURATION_SECONDS(
            Type.GAUGE, "Time from request to completion of the most recently completed instant.", "action"),
    INSTANT_LAST_COMPLETED_TIMESTAMP_SECONDS(Type.GAUGE, "When an instant of this action last completed.", "action"),
    INSTANT_PENDING_OLDEST_AGE_SECONDS(
            Type.GAUGE, "Time since the oldest pending instant was requested. 0 if none is pending.", "action"),
    INSTANT_PENDING_OLDEST_TIMESTAMP_SECONDS(
            Type.GAUGE, "When the oldest pending instant was requested. Absent if none is pending.", "action"),

    COMPACTION_PENDING_FILE_GROUPS(
            Type.GAUGE, "File groups in all pending compaction plans. Absent while a plan is unreadable."),
    COMPACTION_PENDING_LOG_FILES(
            Type.GAUGE, "Log files in all pending compaction plans. Absent while a plan is unreadable."),
    COMPACTION_PENDING_LOG_BYTES(
            Type.GAUGE, "Size of the log files in all pending compaction plans. Absent if a plan does not record it."),
    COMPACTION_FAILED_ATTEMPTS(
            Type.GAUGE, "Rollbacks of the oldest pending compaction that are on the active timeline."),
    COMPACTION_LAST_WAIT_SECONDS(
            Type.GAUGE, "How long the last completed compaction waited, from its plan to its last attempt."),
    COMPACTION_LAST_RUN_SECONDS(Type.GAUGE, "How long the last attempt of the last completed compaction ran."),
    DELTACOMMITS_SINCE_COMPACTION(
            Type.GAUGE,
            "Deltacommits completed since the last completed compaction was planned. The true count may be higher if that compaction is in a part of the archive that was not read."),

    INGESTION_LAST_COMMIT_TIMESTAMP_SECONDS(Type.GAUGE, "When the last ingestion commit completed."),
    INGESTION_LAST_DATA_TIMESTAMP_SECONDS(
            Type.GAUGE, "When the last ingestion commit that changed a record completed."),
    INGESTION_MAX_EVENT_TIMESTAMP_SECONDS(
            Type.GAUGE, "The newest event time that was ingested. Absent unless the writer records event times."),
    INGESTION_RECORDS_TOTAL(
            Type.COUNTER, "Records changed by ingestion commits, by change: insert, update or delete.", "change"),
    INPUT_WAITING_COMMITS(
            Type.GAUGE,
            "Commits of an input table that wrote data and have not been read. Absent if that is unknown.",
            "input"),
    INPUT_WAITING_RECORDS(
            Type.GAUGE,
            "Records in those commits, or offsets of an input topic that have not been read. Absent if that is unknown.",
            "input"),
    INPUT_WAITING_OLDEST_TIMESTAMP_SECONDS(
            Type.GAUGE,
            "When the oldest input that has not been read arrived. Absent if nothing waits, or if that is unknown.",
            "input"),
    INPUT_OFFSET(
            Type.GAUGE,
            "The next offsets that the table's writer will read from a Kafka topic, summed over its partitions.",
            "input"),
    WRITTEN_BYTES_TOTAL(Type.COUNTER, "Bytes written by commits, compactions and clusterings.", "action"),
    WRITTEN_FILES_TOTAL(
            Type.COUNTER, "Files written or appended to by commits, compactions and clusterings.", "action"),
    WRITE_ERRORS_TOTAL(Type.COUNTER, "Records that completed commits failed to write.", "action"),
    ROLLBACKS_TOTAL(Type.COUNTER, "Instants undone by completed rollbacks.", "undone_action"),

    CLEAN_DELETED_FILES_TOTAL(Type.COUNTER, "Files deleted by completed cleans."),
    CLEAN_FAILED_FILES_TOTAL(Type.COUNTER, "Files that completed cleans failed to delete."),

    METADATA_DELTACOMMITS_SINCE_COMPACTION(
            Type.GAUGE,
            "Deltacommits of the metadata table since its last compaction, or all its active deltacommits if no compaction is listed. The value can be 10 poll intervals old."),
    METADATA_PENDING_OLDEST_TIMESTAMP_SECONDS(
            Type.GAUGE,
            "When the oldest pending instant of the metadata table was requested. Absent if none is pending."),

    SCHEMA_CHANGES_TOTAL(
            Type.COUNTER,
            "Commits that changed the schema. A commit counts as breaking if any of its changes is, and otherwise as compatible.",
            "compatibility"),
    SCHEMA_LAST_CHANGE_TIMESTAMP_SECONDS(
            Type.GAUGE,
            "When the last commit that changed the schema completed, even if that was before the first poll.",
            "compatibility"),
    SCHEMA_COLUMNS(Type.GAUGE, "Top-level columns in the current schema, without Hudi's meta fields."),

    TIMELINE_RESETS_TOTAL(Type.COUNTER, "How often the table was truncated or created again."),

    EXPORTER_BUILD_INFO(Type.GAUGE, "Always 1. The labels name the running build.", "version", "revision"),
    EXPORTER_WEB_INFO(Type.GAUGE, "Always 1. The label is the base URL of links to this exporter.", "external_url"),
    EXPORTER_WEB_UI_ENABLED(Type.GAUGE, "1 if the page and the API are served, and 0 with --no-web.ui."),
    EXPORTER_TABLES(Type.GAUGE, "Tables that this shard watches, not counting dropped ones.", "source"),
    EXPORTER_SOURCE_UP(
            Type.GAUGE,
            "1 if the latest search for tables could list every folder. Absent during the first search.",
            "source"),
    EXPORTER_POLL_DURATION_SECONDS(Type.HISTOGRAM, "Time taken by one poll of one table."),
    EXPORTER_POLL_LAG_SECONDS(Type.GAUGE, "How far the most overdue poll is behind its schedule."),
    EXPORTER_POLL_MAX_GAP_SECONDS(
            Type.GAUGE,
            "The longest time that the settings allow between two reads of a table that is up: poll.idle_interval plus poll.timeout. With notifications, 20 poll intervals take the place of the first."),
    EXPORTER_STORAGE_REQUESTS_TOTAL(
            Type.COUNTER,
            "Requests to storage: list, read or stat. On S3 this counts HTTP requests. On other stores it counts calls to the client.",
            "source",
            "operation"),
    EXPORTER_STORAGE_READ_BYTES_TOTAL(Type.COUNTER, "Bytes read from files.", "source"),
    EXPORTER_JOURNAL_UP(
            Type.GAUGE,
            "1 if the latest write to the journal succeeded and its disk answers. While it is 0, events and annotations wait."),
    EXPORTER_ANNOTATIONS_TOTAL(
            Type.COUNTER,
            "Attempts to deliver an event to Grafana: posted, duplicate (Grafana already had it), failed (it will be retried) or dropped.",
            "result"),
    EXPORTER_ANNOTATIONS_WAITING(Type.GAUGE, "Events that are waiting to be sent to Grafana."),
    EXPORTER_WEBHOOK_EVENTS_TOTAL(
            Type.COUNTER,
            "Attempts to deliver an event to a webhook: delivered, failed (it will be retried), rejected (the receiver refused it for good) or dropped (it waited too long).",
            "webhook",
            "result"),
    EXPORTER_WEBHOOK_WAITING_EVENTS(Type.GAUGE, "Events that are waiting to be sent to a webhook.", "webhook"),
    EXPORTER_WEBHOOK_OLDEST_WAITING_TIMESTAMP_SECONDS(
            Type.GAUGE, "When the oldest of those events was recorded. Absent if none is waiting.", "webhook"),
    EXPORTER_HINTS_TOTAL(
            Type.COUNTER, "Hints that named a path in this source, from /api/v1/notify or from its queue.", "source"),
    EXPORTER_NOTIFICATIONS_UP(
            Type.GAUGE,
            "1 while the source's notifications are relied on, and 0 while its tables are polled plainly. Absent if it has no queue.",
            "source"),
    EXPORTER_NOTIFICATIONS_MISSED_TOTAL(
            Type.COUNTER,
            "Changes that a poll found and no notification announced. Absent if the source has no queue.",
            "source"),
    EXPORTER_CONFIG_LAST_RELOAD_SUCCESSFUL(Type.GAUGE, "1 if the last attempt to load the settings succeeded."),
    EXPORTER_CONFIG_LAST_RELOAD_SUCCESS_TIMESTAMP_SECONDS(Type.GAUGE, "When the current settings were loaded.");

    public enum Type implements Labelled {
        GAUGE,
        COUNTER,
        HISTOGRAM
    }

    /** The metrics of a table that the alerts or the fleet dashboard use. */
    private static final Set<Metric> MINIMAL = EnumSet.of(
            TABLE_UP,
            TABLE_LAST_POLL_SUCCESS_TIMESTAMP_SECONDS,
            TABLE_FRESHNESS_TARGET_SECONDS,
            TABLE_FINDING,
            TABLE_FINDING_INSTANT_INFO,
            TABLE_FINDING_AFFECTS_INFO,
            INPUT_WAITING_COMMITS,
            INPUT_WAITING_RECORDS,
            INPUT_WAITING_OLDEST_TIMESTAMP_SECONDS,
            TIMELINE_INSTANTS,
            INSTANT_PENDING_OLDEST_AGE_SECONDS,
            INSTANT_PENDING_OLDEST_TIMESTAMP_SECONDS,
            COMPACTION_PENDING_FILE_GROUPS,
            COMPACTION_PENDING_LOG_BYTES,
            COMPACTION_FAILED_ATTEMPTS,
            DELTACOMMITS_SINCE_COMPACTION,
            INGESTION_LAST_DATA_TIMESTAMP_SECONDS,
            SCHEMA_LAST_CHANGE_TIMESTAMP_SECONDS);

    private final boolean perTable = !name().startsWith("EXPORTER_");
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

    /** Returns its own labels. A table's metric also has {@code table}, {@code source} and the configured ones. */
    public List<String> labels() {
        return labels;
    }

    /** Released settings may use the names of later metrics' labels. On those metrics, such a configured label is left out. */
    public boolean reservesItsLabels() {
        return this != TABLE_FINDING_AFFECTS_INFO
                && !name().startsWith("INPUT_")
                && !name().startsWith("EXPORTER_WEBHOOK_");
    }

    public boolean isPerTable() {
        return perTable;
    }

    /** The exporter's own metrics are in every set. */
    public boolean isIn(SeriesSet set) {
        return set == SeriesSet.ALL || !perTable || MINIMAL.contains(this);
    }
}
