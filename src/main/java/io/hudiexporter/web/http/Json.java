package io.hudiexporter.web.http;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hudiexporter.model.Page;
import io.vertx.ext.web.RoutingContext;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Small helpers for JSON bodies. */
public final class Json {
    private static final ObjectWriter WRITER = new ObjectMapper().writer();

    private Json() {}

    public static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }

    public static @Nullable Long millis(@Nullable Instant moment) {
        return moment == null ? null : moment.toEpochMilli();
    }

    public static <T> ObjectNode page(String name, Page<T> page, Function<T, JsonNode> item) {
        ObjectNode json = object();
        page.items().stream().map(item).forEachOrdered(json.putArray(name)::add);
        page.notes().forEach(json.put("truncated", page.truncated()).putArray("notes")::add);
        return json;
    }

    public static void send(RoutingContext context, int status, Object body) {
        context.response()
                .setStatusCode(status)
                .putHeader("Content-Type", "application/json; charset=utf-8")
                .end(write(WRITER, body) + "\n");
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

    public static void sendError(RoutingContext context, int status, String message) {
        send(context, status, object().put("error", message));
    }
}
