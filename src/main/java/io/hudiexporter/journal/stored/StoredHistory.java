package io.hudiexporter.journal.stored;

import static io.hudiexporter.journal.stored.StoredEnum.ACTION;
import static io.hudiexporter.journal.stored.StoredEnum.COMPATIBILITY;

import io.hudiexporter.model.schema.Compatibility;
import io.hudiexporter.model.schema.TableSchema;
import io.hudiexporter.model.state.CommitActivity;
import io.hudiexporter.model.state.CommitCount;
import io.hudiexporter.model.state.History;
import io.hudiexporter.model.state.HistoryCoverage;
import io.hudiexporter.model.state.HourlyVolume;
import io.hudiexporter.model.state.IngestionHistory;
import io.hudiexporter.model.state.SchemaLog;
import io.hudiexporter.model.state.ServiceBacklog;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.TimelineInstant;
import java.io.IOException;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;

/** A history without its schema log and its volumes, which are in {@link StoredTimeline} and {@link StoredVolume}. */
final class StoredHistory {
    private StoredHistory() {}

    static void write(RowWriter out, History history, StoredSchemas schemas) throws IOException {
        out.number(history.lastCompleted().size());
        for (Map.Entry<Action, TimelineInstant> last : ACTION.entriesOf(history.lastCompleted())) {
            out.constant(ACTION, last.getKey());
            StoredInstant.write(out, last.getValue(), schemas);
        }
        writeIngestion(out, history.ingestion());
        out.number(history.lastSchemaChangeAt().size());
        for (Map.Entry<Compatibility, Instant> last : COMPATIBILITY.entriesOf(history.lastSchemaChangeAt())) {
            out.constant(COMPATIBILITY, last.getKey());
            out.moment(last.getValue());
        }
        out.number(history.longestPlans().size());
        for (Map.Entry<Action, Map<LocalDate, Duration>> plans : ACTION.entriesOf(history.longestPlans())) {
            out.constant(ACTION, plans.getKey());
            writeDurations(out, plans.getValue());
        }
        writeCount(out, history.backlog().deltacommits());
        writeCount(out, history.backlog().logWrites());
        writeCount(out, history.backlog().rewrites());
        out.number(history.commitsWithErrors().size());
        for (TimelineInstant commit : history.commitsWithErrors()) {
            StoredInstant.write(out, commit, schemas);
        }
        HistoryCoverage coverage = history.coverage();
        out.moment(coverage.from());
        out.moment(coverage.consultedFrom());
        out.text(coverage.archivedUpTo());
        out.moment(coverage.lastArchivalAt());
    }

    static History read(RowReader in, SchemaLog schemaLog, Map<String, TableSchema> schemas) throws IOException {
        Map<Action, TimelineInstant> lastCompleted = new HashMap<>();
        for (int left = in.smallNumber(); left > 0; left--) {
            lastCompleted.put(in.constant(ACTION), StoredInstant.read(in, schemas));
        }
        IngestionHistory ingestion = readIngestion(in);
        Map<Compatibility, Instant> lastSchemaChangeAt = new HashMap<>();
        for (int left = in.smallNumber(); left > 0; left--) {
            lastSchemaChangeAt.put(in.constant(COMPATIBILITY), in.moment());
        }
        Map<Action, Map<LocalDate, Duration>> longestPlans = new HashMap<>();
        for (int left = in.smallNumber(); left > 0; left--) {
            longestPlans.put(in.constant(ACTION), readDurations(in));
        }
        ServiceBacklog backlog = new ServiceBacklog(readCount(in), readCount(in), readCount(in));
        List<TimelineInstant> commitsWithErrors = new ArrayList<>();
        for (int left = in.smallNumber(); left > 0; left--) {
            commitsWithErrors.add(StoredInstant.read(in, schemas));
        }
        HistoryCoverage coverage =
                new HistoryCoverage(in.optionalMoment(), in.optionalMoment(), in.optionalText(), in.optionalMoment());
        return new History(
                lastCompleted,
                ingestion,
                schemaLog,
                lastSchemaChangeAt,
                longestPlans,
                backlog,
                commitsWithErrors,
                coverage);
    }

    static void writeMoments(RowWriter out, SortedMap<String, Instant> moments) throws IOException {
        out.number(moments.size());
        for (Map.Entry<String, Instant> moment : moments.entrySet()) {
            out.text(moment.getKey());
            out.moment(moment.getValue());
        }
    }

    static NavigableMap<String, Instant> readMoments(RowReader in) throws IOException {
        NavigableMap<String, Instant> moments = new TreeMap<>();
        for (int left = in.smallNumber(); left > 0; left--) {
            moments.put(in.text(), in.moment());
        }
        return Collections.unmodifiableNavigableMap(moments);
    }

    private static void writeIngestion(RowWriter out, IngestionHistory ingestion) throws IOException {
        out.moment(ingestion.lastCommitAt());
        out.moment(ingestion.lastDataAt());
        out.moment(ingestion.maxEventTime());
        writeMoments(out, ingestion.commits());
        boolean someHadNoData = !ingestion.dataCommits().equals(ingestion.commits());
        out.flag(someHadNoData);
        if (someHadNoData) {
            writeMoments(out, ingestion.dataCommits());
        }
        out.number(ingestion.activity().newestSlot());
        out.bytes(ingestion.activity().slots().toByteArray());
    }

    private static IngestionHistory readIngestion(RowReader in) throws IOException {
        Instant lastCommitAt = in.optionalMoment();
        Instant lastDataAt = in.optionalMoment();
        Instant maxEventTime = in.optionalMoment();
        NavigableMap<String, Instant> commits = readMoments(in);
        NavigableMap<String, Instant> dataCommits = in.flag() ? readMoments(in) : commits;
        CommitActivity activity = new CommitActivity(in.number(), new BigInteger(in.bytes()));
        return new IngestionHistory(
                lastCommitAt, lastDataAt, maxEventTime, commits, dataCommits, activity, HourlyVolume.NONE);
    }

    private static void writeDurations(RowWriter out, Map<LocalDate, Duration> byDay) throws IOException {
        out.number(byDay.size());
        for (Map.Entry<LocalDate, Duration> day : new TreeMap<>(byDay).entrySet()) {
            out.number(day.getKey().toEpochDay());
            out.number(day.getValue().toSeconds());
            out.number(day.getValue().toNanosPart());
        }
    }

    private static Map<LocalDate, Duration> readDurations(RowReader in) throws IOException {
        Map<LocalDate, Duration> byDay = new HashMap<>();
        for (int left = in.smallNumber(); left > 0; left--) {
            byDay.put(LocalDate.ofEpochDay(in.number()), Duration.ofSeconds(in.number(), in.number()));
        }
        return Map.copyOf(byDay);
    }

    private static void writeCount(RowWriter out, CommitCount count) throws IOException {
        out.text(count.after());
        out.text(count.upTo());
        out.number(count.count());
    }

    private static CommitCount readCount(RowReader in) throws IOException {
        return new CommitCount(in.optionalText(), in.optionalText(), in.number());
    }
}
