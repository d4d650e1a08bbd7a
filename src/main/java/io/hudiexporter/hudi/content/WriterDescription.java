package io.hudiexporter.hudi.content;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.hudiexporter.hudi.content.parser.ValueReader;
import io.hudiexporter.model.Secrets;
import io.hudiexporter.model.Text;
import java.io.IOException;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Works out from a commit's extra metadata which writer made it. */
final class WriterDescription {
    private static final ObjectMapper JSON = new ObjectMapper();

    private @Nullable String identifier;
    private @Nullable String program;
    private @Nullable String engine;

    void read(String key, ValueReader value) throws IOException {
        switch (key) {
            case "_hudi_streaming_sink_checkpoint" -> identifier = identifierIn(value.text());
            case "deltastreamer.checkpoint.key", "streamer.checkpoint.key.v2" -> program = "Hudi Streamer";
            case "flink_checkpoint_id", "HoodieMetadataKey" -> program = "Flink";
            case "engine" -> engine = value.shortText();
            default -> {
                if (engine == null && key.startsWith("_hoodie.spark.")) {
                    engine = "Spark";
                }
            }
        }
    }

    /** Returns the most specific description that was found. */
    @Nullable
    String writer() {
        return identifier != null ? identifier : program != null ? program : engine;
    }

    /** Spark Structured Streaming records {@code {"identifier": "batch id"}}. */
    private static @Nullable String identifierIn(@Nullable String checkpoint) {
        if (checkpoint == null) {
            return null;
        }
        try {
            Iterator<String> names = JSON.readTree(checkpoint).fieldNames();
            return names.hasNext() ? Text.cut(Secrets.maskWithin(names.next()), ValueReader.SHORT_TEXT_LENGTH) : null;
        } catch (JsonProcessingException e) {
            return null;
        }
    }
}
