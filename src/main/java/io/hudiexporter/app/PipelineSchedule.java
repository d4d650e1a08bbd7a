package io.hudiexporter.app;

import io.hudiexporter.fleet.Fleet;
import io.hudiexporter.model.Comparables;
import io.hudiexporter.model.Faults;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.Set;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Has the fleet follow its pipelines several times in each poll interval. Only the event loop may call it. */
final class PipelineSchedule {
    private static final Logger LOG = LoggerFactory.getLogger(PipelineSchedule.class);
    private static final Duration USUAL_PAUSE = Duration.ofSeconds(5);
    private static final int PAUSE_PER_RUN = 100;
    private static final int RUNS_PER_INTERVAL = 2;

    private final Vertx vertx;
    private final Fleet fleet;
    private final Consumer<Fleet.FollowUp> onFollowUp;

    private Set<String> loggedMistakes = Set.of();
    private long timer = -1;
    private boolean isRunning;

    PipelineSchedule(Vertx vertx, Fleet fleet, Consumer<Fleet.FollowUp> onFollowUp) {
        this.vertx = vertx;
        this.fleet = fleet;
        this.onFollowUp = onFollowUp;
    }

    void runNow() {
        if (isRunning) {
            return;
        }
        isRunning = true;
        vertx.cancelTimer(timer);
        long start = System.nanoTime();
        vertx.executeBlocking(fleet::followPipelines, false).onComplete(result -> {
            isRunning = false;
            timer = vertx.setTimer(
                    pauseAfter(Duration.ofNanos(System.nanoTime() - start)).toMillis(), id -> runNow());
            if (result.failed()) {
                LOG.atError()
                        .addKeyValue("reason", Faults.describe(result.cause()))
                        .log("tables cannot be linked to their inputs");
                return;
            }
            logNewMistakes();
            onFollowUp.accept(result.result());
        });
    }

    /** With thousands of readers a run is not cheap, so the pause grows with it. */
    private Duration pauseAfter(Duration run) {
        return Comparables.min(
                Comparables.max(USUAL_PAUSE, run.multipliedBy(PAUSE_PER_RUN)),
                fleet.settings().poll().interval().dividedBy(RUNS_PER_INTERVAL));
    }

    private void logNewMistakes() {
        Set<String> mistakes = fleet.inputMistakes();
        mistakes.stream()
                .filter(mistake -> !loggedMistakes.contains(mistake))
                .forEachOrdered(
                        mistake -> LOG.atWarn().addKeyValue("reason", mistake).log("a table's inputs need correcting"));
        loggedMistakes = mistakes;
    }
}
