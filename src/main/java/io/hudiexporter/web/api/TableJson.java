package io.hudiexporter.web.api;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hudiexporter.model.finding.CureStep;
import io.hudiexporter.model.finding.Finding;
import io.hudiexporter.model.state.PollResult;
import io.hudiexporter.model.state.Table;
import io.hudiexporter.model.state.TableSnapshot;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.TableInfo;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.model.timeline.TimelineZone;
import io.hudiexporter.web.http.Json;
import io.hudiexporter.web.http.Links;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tables and their findings as JSON, for the API and for {@code check}. */
public final class TableJson {
    private TableJson() {}

    /** Worst first. Without {@code links}, each {@code url} is null. */
    public static ObjectNode list(List<TableSnapshot> snapshots, @Nullable Links links) {
        ObjectNode json = Json.object();
        ArrayNode tables = json.putArray("tables");
        snapshots.stream()
                .sorted(TableSnapshot.WORST_FIRST)
                .forEachOrdered(snapshot -> tables.add(of(snapshot, links)));
        return json;
    }

    static ObjectNode of(TableSnapshot snapshot, @Nullable Links links) {
        Table table = snapshot.table();
        Optional<PollResult> lastPoll = Optional.ofNullable(snapshot.lastPoll());
        Optional<TableInfo> info = lastPoll.map(found -> found.timeline().info());
        Duration freshness = table.settings().freshness();
        ObjectNode json = Json.object()
                .put("table", table.id())
                .put("source", table.source())
                .put("path", table.location().text())
                .put("name", info.map(TableInfo::name).orElse(null))
                .put("database", info.map(TableInfo::database).orElse(null));
        table.settings().labels().forEach(json.putObject("labels")::put);
        json.put("tableType", info.map(found -> found.type().name()).orElse(null))
                .put("tableVersion", info.map(TableInfo::version).orElse(null))
                .put("up", snapshot.isUp())
                .put(
                        "error",
                        snapshot.failure() == null ? null : snapshot.failure().message())
                .put(
                        "lastPollMs",
                        lastPoll.map(found -> Json.millis(found.polledAt())).orElse(null))
                .put(
                        "lastCommitMs",
                        lastPoll.map(found ->
                                        Json.millis(found.history().ingestion().lastCommitAt()))
                                .orElse(null))
                .put(
                        "lastDataMs",
                        lastPoll.map(found ->
                                        Json.millis(found.history().ingestion().lastDataAt()))
                                .orElse(null))
                .put(
                        "pendingCompactionSinceMs",
                        lastPoll.flatMap(found -> found.timeline().oldestPending(Action.COMPACTION))
                                .map(plan -> Json.millis(plan.pendingSince()))
                                .orElse(null))
                .put("freshnessMs", freshness == null ? null : freshness.toMillis())
                .set(
                        "timezone",
                        lastPoll.map(found -> zone(found.timeline().zone())).orElse(null));
        ArrayNode notes = json.putArray("notes");
        lastPoll.ifPresent(found -> found.timeline().notes().forEach(notes::add));
        ArrayNode findings = json.putArray("findings");
        snapshot.findings().forEach(finding -> findings.add(finding(table, finding, links)));
        return json;
    }

    private static ObjectNode zone(TimelineZone zone) {
        return Json.object()
                .put("offsetSeconds", zone.offset().getTotalSeconds())
                .put("method", zone.method().label());
    }

    private static ObjectNode finding(Table table, Finding finding, @Nullable Links links) {
        ObjectNode json = Json.object()
                .put("finding", finding.kind().label())
                .put("severity", finding.severity().label())
                .put(
                        "instant",
                        finding.instant() == null ? null : finding.instant().time())
                .put(
                        "action",
                        finding.instant() == null
                                ? null
                                : finding.instant().action().label())
                .put("sinceMs", finding.since().toEpochMilli())
                .put("summary", finding.summary())
                .put("remedy", finding.remedy())
                .put("causedBy", finding.causedBy())
                .put(
                        "suppressed",
                        finding.suppressed() == null
                                ? null
                                : finding.suppressed().label())
                .put("url", links == null ? null : links.finding(table, finding));
        finding.instants().stream().map(TimelineInstant::time).forEachOrdered(json.putArray("instants")::add);
        finding.steps().stream().map(TableJson::step).forEachOrdered(json.putArray("steps")::add);
        return json;
    }

    private static ObjectNode step(CureStep step) {
        return Json.object()
                .put("text", step.text())
                .put("command", step.command())
                .put(
                        "language",
                        step.language() == null ? null : step.language().label())
                .put("risk", step.risk().label())
                .put("tried", step.tried());
    }
}
