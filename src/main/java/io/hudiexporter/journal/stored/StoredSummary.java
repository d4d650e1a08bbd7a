package io.hudiexporter.journal.stored;

import static io.hudiexporter.journal.stored.StoredEnum.ACTION;
import static io.hudiexporter.journal.stored.StoredEnum.CAUSE;

import io.hudiexporter.model.schema.TableSchema;
import io.hudiexporter.model.timeline.InstantSummary;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

final class StoredSummary {
    private static final int NONE = 0;
    private static final int COMMIT = 1;
    private static final int COMPACTION_PLAN = 2;
    private static final int REPLACE_REQUEST = 3;
    private static final int PLAN = 4;
    private static final int ROLLBACK = 5;
    private static final int CLEAN = 6;
    private static final int SAVEPOINT = 7;
    private static final int UNREADABLE = 8;
    private static final int COMMIT_WITH_POSITION = 9;
    private static final int COMMIT_WITH_PARTITIONS = 10;
    private static final int COMMIT_WITH_BOTH = 11;

    private StoredSummary() {}

    static void write(RowWriter out, @Nullable InstantSummary summary, StoredSchemas schemas) throws IOException {
        if (summary == null) {
            out.number(NONE);
        } else if (summary instanceof InstantSummary.Commit commit) {
            if (commit.partitions() == null) {
                out.number(commit.position() == null ? COMMIT : COMMIT_WITH_POSITION);
            } else {
                out.number(commit.position() == null ? COMMIT_WITH_PARTITIONS : COMMIT_WITH_BOTH);
            }
            writeCommit(out, commit, schemas);
        } else if (summary instanceof InstantSummary.CompactionPlan plan) {
            out.number(COMPACTION_PLAN);
            out.number(plan.fileGroups());
            out.number(plan.logFiles());
            out.optionalNumber(plan.logBytes());
        } else if (summary instanceof InstantSummary.ReplaceRequest request) {
            out.number(REPLACE_REQUEST);
            out.flag(request.clustering());
        } else if (summary instanceof InstantSummary.Plan plan) {
            out.number(PLAN);
            out.text(plan.target());
        } else if (summary instanceof InstantSummary.Rollback rollback) {
            out.number(ROLLBACK);
            writeRollback(out, rollback);
        } else if (summary instanceof InstantSummary.Clean clean) {
            out.number(CLEAN);
            out.number(clean.deletedFiles());
            out.number(clean.failedFiles());
            out.text(clean.earliestRetained());
            out.text(clean.policy());
        } else if (summary instanceof InstantSummary.Savepoint savepoint) {
            out.number(SAVEPOINT);
            out.moment(savepoint.savedAt());
            out.text(savepoint.author());
            out.text(savepoint.comment());
        } else {
            InstantSummary.Unreadable file = (InstantSummary.Unreadable) summary;
            out.number(UNREADABLE);
            out.text(file.fileName());
            out.constant(CAUSE, file.cause());
            out.text(file.reason());
        }
    }

    static @Nullable InstantSummary read(RowReader in, Map<String, TableSchema> schemas) throws IOException {
        int form = in.smallNumber();
        return switch (form) {
            case NONE -> null;
            case COMMIT, COMMIT_WITH_POSITION, COMMIT_WITH_PARTITIONS, COMMIT_WITH_BOTH ->
                readCommit(in, schemas, form);
            case COMPACTION_PLAN -> new InstantSummary.CompactionPlan(in.number(), in.number(), in.optionalNumber());
            case REPLACE_REQUEST -> new InstantSummary.ReplaceRequest(in.flag());
            case PLAN -> new InstantSummary.Plan(in.optionalText());
            case ROLLBACK -> readRollback(in);
            case CLEAN -> new InstantSummary.Clean(in.number(), in.number(), in.optionalText(), in.optionalText());
            case SAVEPOINT -> new InstantSummary.Savepoint(in.optionalMoment(), in.optionalText(), in.optionalText());
            case UNREADABLE -> new InstantSummary.Unreadable(in.text(), in.constant(CAUSE), in.text());
            default -> throw new IOException("unknown form of summary " + form);
        };
    }

    private static void writeCommit(RowWriter out, InstantSummary.Commit commit, StoredSchemas schemas)
            throws IOException {
        out.text(commit.operation());
        out.flag(commit.compacted());
        StoredWritten.writeTotals(out, commit.totals());
        InstantSummary.FileWork work = commit.work();
        out.flag(work.wroteLogs());
        out.flag(work.wroteBaseFiles());
        out.flag(work.rewroteFiles());
        out.number(work.replacedGroups());
        out.number(work.compactedLogBytes());
        out.moment(commit.maxEventTime());
        out.flag(commit.schema() != null);
        if (commit.schema() != null) {
            out.text(schemas.nameOf(commit.schema()));
        }
        out.text(commit.writer());
        if (commit.position() != null) {
            StoredPosition.write(out, commit.position());
        }
        if (commit.partitions() != null) {
            StoredWritten.writePartitions(out, commit.partitions());
        }
    }

    private static InstantSummary readCommit(RowReader in, Map<String, TableSchema> schemas, int form)
            throws IOException {
        return new InstantSummary.Commit(
                in.optionalText(),
                in.flag(),
                StoredWritten.readTotals(in),
                new InstantSummary.FileWork(in.flag(), in.flag(), in.flag(), in.number(), in.number()),
                in.optionalMoment(),
                in.flag() ? StoredSchemas.named(in.text(), schemas) : null,
                in.optionalText(),
                form == COMMIT_WITH_POSITION || form == COMMIT_WITH_BOTH ? StoredPosition.read(in) : null,
                form == COMMIT_WITH_PARTITIONS || form == COMMIT_WITH_BOTH ? StoredWritten.readPartitions(in) : null);
    }

    private static void writeRollback(RowWriter out, InstantSummary.Rollback rollback) throws IOException {
        out.number(rollback.undone().size());
        for (InstantSummary.Undone undone : rollback.undone()) {
            out.text(undone.time());
            out.constant(ACTION, undone.action());
        }
    }

    private static InstantSummary readRollback(RowReader in) throws IOException {
        List<InstantSummary.Undone> undone = new ArrayList<>();
        for (int left = in.smallNumber(); left > 0; left--) {
            undone.add(new InstantSummary.Undone(in.text(), in.optionalConstant(ACTION)));
        }
        return new InstantSummary.Rollback(List.copyOf(undone));
    }
}
