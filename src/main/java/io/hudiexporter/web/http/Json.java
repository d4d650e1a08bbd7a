package io.hudiexporter.web.http;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import io.hudiexporter.model.Labelled;
import io.vertx.ext.web.RoutingContext;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Function;

/**
 * Writes records as JSON. A component's name is its field's name, so renaming one changes the API. Times and durations
 * are written as milliseconds, and enums as their labels.
 */
public final class Json {
    private static final ObjectWriter WRITER = new ObjectMapper()
            .registerModule(new SimpleModule()
                    .addSerializer(Labelled.class, writtenAs(Labelled::label))
                    .addSerializer(Instant.class, writtenAs(Instant::toEpochMilli))
                    .addSerializer(Duration.class, writtenAs(Duration::toMillis)))
            .writer();

    record ErrorJson(String error) {}

    private Json() {}

    public static void send(RoutingContext context, int status, Object body) {
        context.response()
                .setStatusCode(status)
                .putHeader("Content-Type", "application/json; charset=utf-8")
                .end(write(WRITER, body) + "\n");
    }

    public static void sendError(RoutingContext context, int status, String message) {
        send(context, status, new ErrorJson(message));
    }

    public static String pretty(Object body) {
        return write(WRITER.withDefaultPrettyPrinter(), body);
    }

    private static String write(ObjectWriter writer, Object body) {
        try {
            return writer.writeValueAsString(body);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static <T> JsonSerializer<T> writtenAs(Function<T, Object> conversion) {
        return new JsonSerializer<>() {
            @Override
            public void serialize(T value, JsonGenerator out, SerializerProvider provider) throws IOException {
                provider.defaultSerializeValue(conversion.apply(value), out);
            }
        };
    }
}
