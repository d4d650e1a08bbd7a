package io.hudiexporter.web.api;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_NULL;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.hudiexporter.model.schema.Compatibility;
import io.hudiexporter.model.schema.FieldChange;
import io.hudiexporter.model.schema.SchemaChange;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantState;
import io.hudiexporter.model.timeline.InstantSummary;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.model.timeline.Totals;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An instant, as the lists show it. The fields from {@code plan} on are left out where they do not apply. */
record InstantJson(
        String instant,
        Action action,
        InstantState state,
        @Nullable String operation,
        @Nullable Instant requestedMs,
        @Nullable Instant startedMs,
        @Nullable Instant completedMs,
        @Nullable String writer,
        @Nullable TotalsJson totals,
        @JsonInclude(NON_NULL) @Nullable PlanJson plan,
        @JsonInclude(NON_NULL) @Nullable List<UndoneJson> undone,
        @JsonInclude(NON_NULL) @Nullable String toUndo,
        @JsonInclude(NON_NULL) @Nullable String problem,
        @JsonInclude(NON_NULL) @Nullable SchemaChangeJson schemaChange) {

    static InstantJson of(TimelineInstant instant, @Nullable SchemaChange change) {
        InstantSummary summary = instant.summary();
        return new InstantJson(
                instant.time(),
                instant.action(),
                instant.state(),
                instant.operation().orElse(null),
                instant.requestedAt(),
                instant.startedAt(),
                instant.completedAt(),
                instant.commit().map(InstantSummary.Commit::writer).orElse(null),
                instant.commit().map(commit -> TotalsJson.of(commit.totals())).orElse(null),
                summary instanceof InstantSummary.CompactionPlan plan
                        ? new PlanJson(plan.fileGroups(), plan.logFiles(), plan.logBytes())
                        : null,
                summary instanceof InstantSummary.Rollback rollback
                        ? rollback.undone().stream()
                                .map(undone -> new UndoneJson(undone.time(), undone.action()))
                                .toList()
                        : null,
                summary instanceof InstantSummary.Plan plan ? plan.target() : null,
                summary instanceof InstantSummary.Unreadable file ? file.fileName() + " " + file.reason() : null,
                SchemaChangeJson.of(change));
    }

    record TotalsJson(long inserts, long updates, long deletes, long bytes, long errors) {
        static TotalsJson of(Totals totals) {
            return new TotalsJson(
                    totals.inserts(), totals.updates(), totals.deletes(), totals.bytes(), totals.errors());
        }
    }

    record PlanJson(
            long fileGroups, long logFiles, @Nullable Long logBytes) {}

    record UndoneJson(String instant, @Nullable Action action) {}

    record SchemaChangeJson(Compatibility compatibility, List<FieldChangeJson> changes) {
        static @Nullable SchemaChangeJson of(@Nullable SchemaChange change) {
            if (change == null) {
                return null;
            }
            List<FieldChangeJson> fields = change.changes().stream()
                    .map(field -> new FieldChangeJson(field.kind(), field.field(), field.from(), field.to()))
                    .toList();
            return new SchemaChangeJson(change.compatibility(), fields);
        }
    }

    record FieldChangeJson(
            FieldChange.Kind change,
            String field,
            @Nullable String from,
            @Nullable String to) {}
}
