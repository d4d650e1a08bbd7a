package io.hudiexporter.demo;

import io.hudiexporter.demo.Recording.InstantFile;
import io.hudiexporter.hudi.time.InstantTime;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantState;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A writer of a layout 1 table that crashes in every write, and rolls the write back when it restarts. */
final class CrashingWriter implements SimulatedWriter {
    private static final Duration BETWEEN_RESTARTS = Duration.ofMinutes(4);

    private final Path table;
    private final List<InstantFile> rollback;
    private Instant nextRestart;
    private @Nullable String pendingWrite;

    /** The recording must hold a rollback of a commit, which is replayed for each failed write. */
    CrashingWriter(Recording recording, Path table, Instant firstAttempt) {
        this.table = table;
        this.rollback = recording.instantFiles().stream()
                .filter(file -> file.name().action() == Action.ROLLBACK)
                .toList();
        this.nextRestart = firstAttempt;
    }

    @Override
    public void advanceTo(Instant now) throws IOException {
        for (; nextRestart.plusSeconds(1).isBefore(now); nextRestart = nextRestart.plus(BETWEEN_RESTARTS)) {
            if (pendingWrite != null) {
                rollBack(pendingWrite);
            }
            pendingWrite = InflightWriteFiles.begin(table, Action.COMMIT, nextRestart.plusSeconds(1));
        }
    }

    private void rollBack(String failed) throws IOException {
        InflightWriteFiles.delete(table, Action.COMMIT, failed);
        String time = InstantTime.format(nextRestart, ZoneOffset.UTC);
        for (InstantFile file : rollback) {
            file.retimed(
                            original -> original.equals(file.name().time()) ? time : failed,
                            nextRestart.plusMillis(file.name().state() == InstantState.COMPLETED ? 800 : 20))
                    .writeBelow(table);
        }
    }
}
