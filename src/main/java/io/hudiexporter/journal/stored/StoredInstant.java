package io.hudiexporter.journal.stored;

import static io.hudiexporter.journal.stored.StoredEnum.ACTION;
import static io.hudiexporter.journal.stored.StoredEnum.STATE;

import io.hudiexporter.model.schema.TableSchema;
import io.hudiexporter.model.timeline.InstantState;
import io.hudiexporter.model.timeline.StoredFile;
import io.hudiexporter.model.timeline.TimelineInstant;
import java.io.IOException;
import java.util.EnumMap;
import java.util.Map;

final class StoredInstant {
    private StoredInstant() {}

    static void write(RowWriter out, TimelineInstant instant, StoredSchemas schemas) throws IOException {
        writeAllButFiles(out, instant, schemas);
        out.number(instant.files().size());
        for (Map.Entry<InstantState, StoredFile> file : STATE.entriesOf(instant.files())) {
            writeFile(out, file.getKey(), file.getValue());
        }
    }

    /** Keeps only the file that was read, which is enough to tell that it need not be read again. */
    static void writeWithSummarizedFile(RowWriter out, TimelineInstant instant, StoredSchemas schemas)
            throws IOException {
        writeAllButFiles(out, instant, schemas);
        StoredFile file = instant.summarizedFile().orElse(null);
        out.number(file == null ? 0 : 1);
        if (file != null) {
            writeFile(out, instant.isCompleted() ? InstantState.COMPLETED : InstantState.REQUESTED, file);
        }
    }

    static TimelineInstant read(RowReader in, Map<String, TableSchema> schemas) throws IOException {
        return new TimelineInstant(
                in.text(),
                in.constant(ACTION),
                in.constant(STATE),
                in.optionalMoment(),
                in.optionalMoment(),
                in.optionalMoment(),
                StoredSummary.read(in, schemas),
                readFiles(in));
    }

    private static void writeAllButFiles(RowWriter out, TimelineInstant instant, StoredSchemas schemas)
            throws IOException {
        out.text(instant.time());
        out.constant(ACTION, instant.action());
        out.constant(STATE, instant.state());
        out.moment(instant.requestedAt());
        out.moment(instant.startedAt());
        out.moment(instant.completedAt());
        StoredSummary.write(out, instant.summary(), schemas);
    }

    private static void writeFile(RowWriter out, InstantState state, StoredFile file) throws IOException {
        out.constant(STATE, state);
        out.text(file.folder().text());
        out.text(file.name());
        out.number(file.length());
        out.moment(file.modified());
    }

    private static Map<InstantState, StoredFile> readFiles(RowReader in) throws IOException {
        int count = in.smallNumber();
        if (count == 1) {
            return Map.of(in.constant(STATE), readFile(in));
        }
        Map<InstantState, StoredFile> files = new EnumMap<>(InstantState.class);
        for (int left = count; left > 0; left--) {
            files.put(in.constant(STATE), readFile(in));
        }
        return files;
    }

    private static StoredFile readFile(RowReader in) throws IOException {
        return new StoredFile(in.location(), in.text(), in.number(), in.moment());
    }
}
