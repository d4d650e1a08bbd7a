package io.hudiexporter.demo;

import io.hudiexporter.demo.TarFiles.RecordedFile;
import io.hudiexporter.model.timeline.Action;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;

/** What follows from one abandoned write on a layout 1 table: its metadata table is never compacted again, and nothing is archived. */
final class Cascade implements Player {
    private final Replay replay;
    private final Path table;

    Cascade(Replay replay, Path table, Instant abandonedAt) throws IOException {
        this.replay = replay;
        this.table = table;
        OpenWrite.begin(table, Action.DELTACOMMIT, abandonedAt);
    }

    @Override
    public void advanceTo(Instant now) throws IOException {
        for (RecordedFile file : replay.playUntil(now)) {
            // The metadata table has a deltacommit for each of the table's.
            if (file.path().endsWith(".deltacommit")) {
                file.writeBelow(table.resolve(".hoodie/metadata"));
            }
        }
    }
}
