package io.hudiexporter.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.hudiexporter.demo.Recording.InstantFile;
import io.hudiexporter.demo.TarFiles.RecordedFile;
import io.hudiexporter.hudi.time.InstantTime;
import io.hudiexporter.model.timeline.InstantState;
import java.io.IOException;
import java.time.Duration;
import java.time.ZoneOffset;

/**
 * Adds to each commit the instant of the input that it has read. The commits must be JSON, and both tables in UTC.
 *
 * @param delay how long after each of the input's commits the reader's is requested
 */
record UpstreamPosition(Duration delay) implements Replay.FileEditor {
    private static final ObjectMapper JSON = new ObjectMapper();

    @Override
    public RecordedFile edit(InstantFile instant) throws IOException {
        RecordedFile file = instant.file();
        if (instant.name().state() != InstantState.COMPLETED) {
            return file;
        }
        JsonNode commit = JSON.readTree(file.content());
        commit.withObject("extraMetadata")
                .put(
                        "_upstream_instant",
                        InstantTime.format(instant.requestedAt().minus(delay), ZoneOffset.UTC));
        return new RecordedFile(file.path(), commit.toString().getBytes(UTF_8), file.modified());
    }
}
