package io.hudiexporter.web.api;

import io.hudiexporter.fleet.listing.TableStatus;
import io.hudiexporter.model.finding.CureStep;
import io.hudiexporter.model.finding.Finding;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.model.input.InputLag;
import io.hudiexporter.model.state.PollResult;
import io.hudiexporter.model.state.Table;
import io.hudiexporter.model.state.TableSnapshot;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.TableInfo;
import io.hudiexporter.model.timeline.Timeline;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.model.timeline.TimelineZone;
import io.hudiexporter.web.http.Links;
import io.hudiexporter.web.http.StreamedList;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table and its findings, for the API and for {@code check}. */
public record TableJson(
        String table,
        String source,
        String path,
        @Nullable String name,
        @Nullable String database,
        Map<String, String> labels,
        @Nullable String tableType,
        @Nullable Integer tableVersion,
        boolean up,
        @Nullable String error,
        @Nullable Instant lastPollMs,
        @Nullable Instant lastCommitMs,
        @Nullable Instant lastDataMs,
        @Nullable Instant pendingCompactionSinceMs,
        @Nullable Duration freshnessMs,
        @Nullable ZoneJson timezone,
        List<String> notes,
        List<FindingJson> findings,
        Set<TableStatus> statuses,
        @Nullable Severity severityWhenLastRead,
        List<InputJson> inputs,
        List<String> readers) {

    public record TableList(List<TableJson> tables) {}

    record ZoneJson(int offsetSeconds, TimelineZone.Method method) {}

    /** Lists the worst table first. Without {@code links}, the {@code url} of each finding is null. */
    public static TableList list(List<TableSnapshot> snapshots, @Nullable Links links) {
        return new TableList(new StreamedList<>(
                snapshots.stream().sorted(TableSnapshot.WORST_FIRST).toList(), snapshot -> of(snapshot, links)));
    }

    static TableJson of(TableSnapshot snapshot, @Nullable Links links) {
        return of(snapshot, links, List.of());
    }

    static TableJson of(TableSnapshot snapshot, @Nullable Links links, List<String> moreNotes) {
        Table table = snapshot.table();
        Optional<PollResult> lastPoll = Optional.ofNullable(snapshot.lastPoll());
        Optional<Timeline> timeline = lastPoll.map(PollResult::timeline);
        Optional<TableInfo> info = timeline.map(Timeline::info);
        return new TableJson(
                table.id(),
                table.source(),
                table.location().text(),
                info.map(TableInfo::name).orElse(null),
                info.map(TableInfo::database).orElse(null),
                table.settings().labels(),
                info.map(TableInfo::type).map(Enum::name).orElse(null),
                info.map(TableInfo::version).orElse(null),
                snapshot.isUp(),
                snapshot.failure() == null ? null : snapshot.failure().message(),
                lastPoll.map(PollResult::polledAt).orElse(null),
                lastPoll.map(poll -> poll.history().ingestion().lastCommitAt()).orElse(null),
                lastPoll.map(poll -> poll.history().ingestion().lastDataAt()).orElse(null),
                timeline.flatMap(active -> active.oldestPending(Action.COMPACTION))
                        .map(TimelineInstant::pendingSince)
                        .orElse(null),
                table.settings().freshness(),
                timeline.map(Timeline::zone)
                        .map(zone -> new ZoneJson(zone.offset().getTotalSeconds(), zone.method()))
                        .orElse(null),
                Stream.concat(moreNotes.stream(), snapshot.notes()).toList(),
                snapshot.findings().stream()
                        .map(finding -> FindingJson.of(table, finding, links))
                        .toList(),
                TableStatus.of(snapshot),
                snapshot.severityWhenLastRead(),
                snapshot.links().inputs().stream().map(InputJson::of).toList(),
                snapshot.links().readers());
    }

    record InputJson(
            InputLag.Kind kind,
            String name,
            @Nullable Long waiting,
            @Nullable Instant waitingSinceMs,
            InputLag.@Nullable Method method,
            boolean inferred,
            @Nullable Long waitingRecords,
            @Nullable Long offset,
            boolean dataLost,
            @Nullable String problem) {
        static InputJson of(InputLag input) {
            return new InputJson(
                    input.kind(),
                    input.name(),
                    input.waiting(),
                    input.waitingSince(),
                    input.method(),
                    input.inferred(),
                    input.waitingRecords(),
                    input.offset(),
                    input.dataLost(),
                    input.problem());
        }
    }

    record FindingJson(
            FindingKind finding,
            Severity severity,
            @Nullable String instant,
            @Nullable Action action,
            Instant sinceMs,
            String summary,
            String remedy,
            @Nullable String causedBy,
            Finding.@Nullable Suppression suppressed,
            @Nullable String url,
            List<String> instants,
            List<StepJson> steps,
            @Nullable String causedByTable,
            List<String> affects) {
        static FindingJson of(Table table, Finding finding, @Nullable Links links) {
            TimelineInstant instant = finding.instant();
            return new FindingJson(
                    finding.kind(),
                    finding.severity(),
                    instant == null ? null : instant.time(),
                    instant == null ? null : instant.action(),
                    finding.since(),
                    finding.summary(),
                    finding.remedy(),
                    finding.causedBy(),
                    finding.suppressed(),
                    links == null ? null : links.finding(table, finding),
                    finding.instants().stream().map(TimelineInstant::time).toList(),
                    finding.steps().stream().map(StepJson::of).toList(),
                    finding.causedByTable(),
                    finding.affects());
        }
    }

    record StepJson(
            String text,
            @Nullable String command,
            CureStep.@Nullable Language language,
            CureStep.Risk risk,
            boolean tried) {
        static StepJson of(CureStep step) {
            return new StepJson(step.text(), step.command(), step.language(), step.risk(), step.tried());
        }
    }
}
