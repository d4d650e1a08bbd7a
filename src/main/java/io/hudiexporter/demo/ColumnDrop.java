package io.hudiexporter.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hudiexporter.demo.Recording.InstantFile;
import io.hudiexporter.demo.TarFiles.RecordedFile;
import io.hudiexporter.model.timeline.InstantState;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** A Spark stream whose batches lack a column from some write on. */
record ColumnDrop(String stream, String column) {
    private static final ObjectMapper JSON = new ObjectMapper();

    /** The recording's commits must be JSON, as in layout 1. */
    Recording inLastWrites(Recording recording, int writes) throws IOException {
        List<Instant> writeTimes = recording.writeTimes();
        Instant from = writeTimes.get(writeTimes.size() - writes);
        List<InstantFile> files = new ArrayList<>();
        for (InstantFile file : recording.instantFiles()) {
            boolean commit = file.name().state() == InstantState.COMPLETED
                    && file.name().action().writesFiles();
            files.add(
                    commit
                            ? rewritten(
                                    file,
                                    writeTimes.indexOf(file.requestedAt()),
                                    !file.requestedAt().isBefore(from))
                            : file);
        }
        return new Recording(recording.properties(), List.copyOf(files));
    }

    /** A table service has a negative batch number, and no checkpoint. */
    private InstantFile rewritten(InstantFile file, int batch, boolean dropped) throws IOException {
        RecordedFile recorded = file.file();
        JsonNode commit = JSON.readTree(recorded.content());
        ObjectNode extra = commit.withObject("extraMetadata");
        if (batch >= 0) {
            extra.put(
                    "_hudi_streaming_sink_checkpoint",
                    JSON.createObjectNode().put(stream, String.valueOf(batch)).toString());
        }
        if (dropped) {
            JsonNode schema = JSON.readTree(extra.path("schema").asText());
            schema.withArrayProperty("fields")
                    .removeIf(field -> field.path("name").asText().equals(column));
            extra.put("schema", schema.toString());
        }
        return new InstantFile(
                file.name(), new RecordedFile(recorded.path(), commit.toString().getBytes(UTF_8), recorded.modified()));
    }
}
