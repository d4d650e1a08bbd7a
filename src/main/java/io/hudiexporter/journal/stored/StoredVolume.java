package io.hudiexporter.journal.stored;

import io.hudiexporter.model.state.History;
import io.hudiexporter.model.state.HourlyVolume;
import io.hudiexporter.model.state.IngestionHistory;
import java.io.IOException;
import java.time.Instant;

/** A table's hourly volumes. They end a state's head, so that a head of format 3 reads as one without any. */
final class StoredVolume {
    private StoredVolume() {}

    static void write(RowWriter out, HourlyVolume volume) throws IOException {
        if (!volume.equals(HourlyVolume.NONE)) {
            int[] hours = volume.newestFirst();
            out.moment(volume.from());
            out.moment(volume.upTo());
            out.number(hours.length);
            for (int records : hours) {
                out.number(records);
            }
        }
    }

    static History addTo(History history, RowReader in) throws IOException {
        if (in.isAtEnd()) {
            return history;
        }
        Instant from = in.moment();
        Instant upTo = in.moment();
        int[] hours = new int[in.smallNumber()];
        for (int i = 0; i < hours.length; i++) {
            hours[i] = in.smallNumber();
        }
        IngestionHistory ingestion = history.ingestion();
        return new History(
                history.lastCompleted(),
                new IngestionHistory(
                        ingestion.lastCommitAt(),
                        ingestion.lastDataAt(),
                        ingestion.maxEventTime(),
                        ingestion.commits(),
                        ingestion.dataCommits(),
                        ingestion.activity(),
                        new HourlyVolume(from, upTo, hours)),
                history.schemas(),
                history.lastSchemaChangeAt(),
                history.longestPlans(),
                history.backlog(),
                history.commitsWithErrors(),
                history.coverage());
    }
}
