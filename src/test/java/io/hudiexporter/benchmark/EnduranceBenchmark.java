package io.hudiexporter.benchmark;

import io.hudiexporter.demo.Recording;
import io.hudiexporter.demo.Replay;
import io.hudiexporter.demo.ReplayTiming;
import io.hudiexporter.model.state.InstantCounts;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.poll.Probe;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.testing.SampleTables;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;

/** Replays one real table for weeks of its time, and looks for a heap that grows. */
final class EnduranceBenchmark {
    private static final int COMMITS = 100_000;

    /** A full collection may leave some dead objects in place, and only every fourth leaves none. */
    private static final int COLLECTIONS = 4;

    private EnduranceBenchmark() {}

    static void run(Path folder, Report report) throws IOException {
        Path table = folder.resolve("replayed");
        Replay replay = new Replay(
                Recording.of(SampleTables.OURS.files("v9_1.2.0_mor_healthy")),
                table,
                ZoneOffset.UTC,
                new ReplayTiming(1, Duration.ZERO, 8),
                MadeUpTable.START);
        Probe probe = new Probe(table).at(MadeUpTable.START);
        long early = liveBytesAfter(COMMITS / 10, replay, probe);
        long late = liveBytesAfter(COMMITS, replay, probe);
        report.row(
                "Heap growth from commit 10,000 to 100,000",
                (late - early) / 1000 + " KB",
                "",
                "flat: under 2 bytes a commit",
                late - early < 2L * (COMMITS - COMMITS / 10));
    }

    private static long liveBytesAfter(int commits, Replay replay, Probe probe) throws IOException {
        long counted = 0;
        while (counted < commits) {
            replay.advanceTo(probe.after(Duration.ofMinutes(1)).clock.instant());
            counted = probe.poll()
                    .lastPoll()
                    .counts()
                    .durations()
                    .getOrDefault(Action.DELTACOMMIT, InstantCounts.NO_DURATIONS)
                    .count();
            probe.storage.drainRequests();
        }
        long least = Long.MAX_VALUE;
        for (int i = 0; i < COLLECTIONS; i++) {
            ManagementFactory.getMemoryMXBean().gc();
            least = Math.min(
                    least,
                    ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
        }
        return least;
    }
}
