package io.hudiexporter.hudi.content.summary;

import io.hudiexporter.hudi.content.parser.ValueReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Streams a record of any action, and keeps only a few entries of each list. */
public final class ContentSummaryDecoder {
    private static final int MAX_FILE_GROUPS = 8;
    private static final int MAX_INSTANTS = 20;

    private static final Comparator<ContentSummary.FileGroup> LARGEST_FIRST = Comparator.comparing(
                    ContentSummary.FileGroup::logBytes, Comparator.nullsFirst(Comparator.<Long>naturalOrder()))
            .thenComparingLong(ContentSummary.FileGroup::logFiles)
            .reversed();

    private final ValueReader value;
    private final List<ContentSummary.FileGroup> largest = new ArrayList<>();
    private long fileGroups;
    private long logFiles;
    private @Nullable Long logBytes = 0L;

    private ContentSummary.@Nullable Plan plan;
    private ContentSummary.@Nullable Instants toUndo;
    private @Nullable Long filesDeleted;
    private @Nullable String earliestRetained;
    private @Nullable String lastCompleted;
    private @Nullable String savedBy;
    private @Nullable String comment;

    public ContentSummaryDecoder(ValueReader value) {
        this.value = value;
    }

    public ContentSummary decode() throws IOException {
        value.forEachField(name -> {
            if (value.kind() != ValueReader.Kind.NULL) {
                readField(name);
            }
        });
        return new ContentSummary(plan, toUndo, filesDeleted, earliestRetained, lastCompleted, savedBy, comment);
    }

    private void readField(String name) throws IOException {
        switch (name) {
            case "operations" -> {
                value.forEachItem(() -> keepIfLarge(readFileGroup()));
                plan = new ContentSummary.Plan(fileGroups, logFiles, logBytes, List.copyOf(largest));
            }
            case "clusteringPlan" -> {
                value.withField(
                        "inputGroups",
                        () -> value.forEachItem(
                                () -> value.withField("slices", () -> value.forEachItem(this::readFileGroup))));
                plan = new ContentSummary.Plan(fileGroups, logFiles, null, List.of());
            }
            case "instantsToRollback" -> readInstantsToUndo();
            case "totalFilesDeleted" -> filesDeleted = value.amount();
            case "earliestCommitToRetain" -> earliestRetained = value.shortText();
            case "earliestInstantToRetain" -> value.withField("timestamp", () -> earliestRetained = value.shortText());
            case "lastCompletedCommitTimestamp" -> lastCompleted = value.shortText();
            case "savepointedBy" -> savedBy = value.shortText();
            case "comments" -> comment = value.shortText();
            default -> {}
        }
    }

    private ContentSummary.FileGroup readFileGroup() throws IOException {
        FileGroupFields group = new FileGroupFields();
        value.forEachField(name -> {
            switch (name) {
                case "partitionPath" -> group.partition = value.shortText();
                case "fileId" -> group.fileId = value.shortText();
                case "deltaFilePaths" -> group.logFiles = value.forEachItem(() -> {});
                case "metrics" ->
                    value.withField(
                            "TOTAL_LOG_FILES_SIZE",
                            () -> group.logBytes = value.kind() == ValueReader.Kind.NUMBER ? value.amount() : null);
                default -> {}
            }
        });
        fileGroups++;
        logFiles += group.logFiles;
        logBytes = logBytes == null || group.logBytes == null ? null : logBytes + group.logBytes;
        return new ContentSummary.FileGroup(group.partition, group.fileId, group.logFiles, group.logBytes);
    }

    private void keepIfLarge(ContentSummary.FileGroup group) {
        largest.add(group);
        largest.sort(LARGEST_FIRST);
        if (largest.size() > MAX_FILE_GROUPS) {
            largest.remove(MAX_FILE_GROUPS);
        }
    }

    /** A completed restore has bare times under the same name. Those it has undone, so they are left out. */
    private void readInstantsToUndo() throws IOException {
        List<String> first = new ArrayList<>();
        long count = value.forEachItem(() -> value.withField("commitTime", () -> {
            String time = value.shortText();
            if (time != null && first.size() < MAX_INSTANTS) {
                first.add(time);
            }
        }));
        toUndo = first.isEmpty() ? null : new ContentSummary.Instants(count, List.copyOf(first));
    }

    private static final class FileGroupFields {
        @Nullable
        String partition;

        @Nullable
        String fileId;

        long logFiles;

        @Nullable
        Long logBytes;
    }
}
