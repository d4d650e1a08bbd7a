package io.hudiexporter.web.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hudiexporter.model.Page;
import io.vertx.ext.web.RoutingContext;
import java.time.Instant;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Small helpers for JSON bodies. */
public final class Json {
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

    public static void send(RoutingContext context, int status, JsonNode body) {
        context.response()
                .setStatusCode(status)
                .putHeader("Content-Type", "application/json; charset=utf-8")
                .end(body + "\n");
    }

    public static void sendError(RoutingContext context, int status, String message) {
        send(context, status, object().put("error", message));
    }
}
