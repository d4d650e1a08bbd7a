package io.hudiexporter.web.shards;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.util.RawValue;
import io.hudiexporter.model.Secrets;
import io.hudiexporter.model.Text;
import io.vertx.core.buffer.Buffer;
import java.io.IOException;

/**
 * An answer that came from the right shard.
 *
 * @param ready whether that shard had ended its first round of polls
 */
record PeerAnswer(int status, boolean ready, Buffer body) {
    private static final int MAX_ERROR_LENGTH = 200;

    /** What is passed on stays text. That takes little memory, and keeps the fields of a later release. */
    private static final ObjectMapper READER = new ObjectMapper()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .registerModule(new SimpleModule().addDeserializer(RawValue.class, new JsonDeserializer<>() {
                @Override
                public RawValue deserialize(JsonParser in, DeserializationContext context) throws IOException {
                    return new RawValue(context.readTree(in).toString());
                }
            }));

    record ErrorJson(String error) {}

    <T> T read(Class<T> type) throws PeerFailure {
        if (status != 200) {
            throw asFailure();
        }
        return parse(type);
    }

    PeerFailure asFailure() throws PeerFailure {
        String error = Secrets.safeLine(String.valueOf(parse(ErrorJson.class).error()));
        return new PeerFailure("the answer was HTTP " + status + " (" + Text.cut(error, MAX_ERROR_LENGTH) + ")");
    }

    private <T> T parse(Class<T> type) throws PeerFailure {
        try {
            T value = READER.readValue(body.getBytes(), type);
            if (value == null) {
                throw new IOException("the body is null");
            }
            return value;
        } catch (IOException e) {
            throw new PeerFailure("the answer (HTTP " + status + ") is not the JSON that this release expects");
        }
    }
}
