package io.hudiexporter.web.api;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_NULL;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.hudiexporter.hudi.content.summary.ContentSummary;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The figures of an instant's file. Those that do not apply are left out. */
@JsonInclude(NON_NULL)
record ContentSummaryJson(
        @Nullable PlanJson plan,
        @Nullable InstantsJson toUndo,
        @Nullable Long filesDeleted,
        @Nullable String earliestRetained,
        @Nullable String lastCompleted,
        @Nullable String savedBy,
        @Nullable String comment) {
    static ContentSummaryJson of(ContentSummary summary) {
        ContentSummary.Plan plan = summary.plan();
        ContentSummary.Instants toUndo = summary.toUndo();
        return new ContentSummaryJson(
                plan == null ? null : PlanJson.of(plan),
                toUndo == null ? null : new InstantsJson(toUndo.count(), toUndo.first()),
                summary.filesDeleted(),
                summary.earliestRetained(),
                summary.lastCompleted(),
                summary.savedBy(),
                summary.comment());
    }

    record PlanJson(
            long fileGroups, long logFiles, @Nullable Long logBytes, List<FileGroupJson> largest) {
        static PlanJson of(ContentSummary.Plan plan) {
            List<FileGroupJson> largest = plan.largest().stream()
                    .map(group ->
                            new FileGroupJson(group.partition(), group.fileId(), group.logFiles(), group.logBytes()))
                    .toList();
            return new PlanJson(plan.fileGroups(), plan.logFiles(), plan.logBytes(), largest);
        }
    }

    record FileGroupJson(
            @Nullable String partition,
            @Nullable String fileId,
            long logFiles,
            @Nullable Long logBytes) {}

    record InstantsJson(long count, List<String> first) {}
}
