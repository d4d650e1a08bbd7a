package io.hudiexporter.demo;

import io.hudiexporter.demo.Recording.Step;
import io.hudiexporter.hudi.time.InstantTime;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.State;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A writer of a layout 1 table that dies in every write, and rolls that back when it is restarted. */
final class CrashLoop implements Player {
    private static final Duration BETWEEN_RESTARTS = Duration.ofMinutes(4);

    private final Path table;
    private final List<Step> rollback;
    private Instant nextRestart;
    private @Nullable String attempt;

    /** The recording must hold a rollback of a commit, which is played again for each attempt. */
    CrashLoop(Recording recording, Path table, Instant firstAttempt) {
        this.table = table;
        this.rollback = recording.steps().stream()
                .filter(step -> step.name().action() == Action.ROLLBACK)
                .toList();
        this.nextRestart = firstAttempt;
    }

    @Override
    public void advanceTo(Instant now) throws IOException {
        for (; nextRestart.plusSeconds(1).isBefore(now); nextRestart = nextRestart.plus(BETWEEN_RESTARTS)) {
            if (attempt != null) {
                rollBack(attempt);
            }
            attempt = OpenWrite.begin(table, Action.COMMIT, nextRestart.plusSeconds(1));
        }
    }

    private void rollBack(String failed) throws IOException {
        OpenWrite.delete(table, Action.COMMIT, failed);
        String time = InstantTime.format(nextRestart, ZoneOffset.UTC);
        for (Step step : rollback) {
            step.retimed(
                            recorded -> recorded.equals(step.name().time()) ? time : failed,
                            nextRestart.plusMillis(step.name().state() == State.COMPLETED ? 800 : 20))
                    .writeBelow(table);
        }
    }
}
