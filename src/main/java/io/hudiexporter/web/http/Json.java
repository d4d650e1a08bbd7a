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
import java.util.Map;
import java.util.function.Function;

/**
 * Writes records as JSON. A component's name is its field's name, so renaming one changes the API. Times and durations
 * are written as milliseconds, and enums as their labels.
 */
public final class Json {
    private static final String CONTENT_TYPE = "application/json; charset=utf-8";
    private static final ObjectWriter WRITER = new ObjectMapper()
            .registerModule(new SimpleModule()
                    .addSerializer(Labelled.class, writtenAs(Labelled::label))
                    .addSerializer(Instant.class, writtenAs(Instant::toEpochMilli))
                    .addSerializer(Duration.class, writtenAs(Duration::toMillis)))
            .writer();

    record ErrorJson(String error) {}

    private Json() {}

    /** Any thread but an event loop may call it. Put a long list into the body as a {@link StreamedList}. */
    public static void send(RoutingContext context, int status, Object body) {
        boolean gzip = new QueryParameters(context).acceptsGzip();
        context.response()
                .setStatusCode(status)
                .putHeader("Content-Type", CONTENT_TYPE)
                .putHeader("Vary", "Accept-Encoding");
        try {
            Downloads.send(
                    context, gzip ? Map.of("Content-Encoding", "gzip") : Map.of(), new JsonBody(WRITER, body, gzip));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static void sendError(RoutingContext context, int status, String message) {
        context.response()
                .setStatusCode(status)
                .putHeader("Content-Type", CONTENT_TYPE)
                .end(write(WRITER, new ErrorJson(message)) + "\n");
    }

    public static String oneLine(Object body) {
        return write(WRITER, body);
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
