package io.hudiexporter.web.shards;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.util.RawValue;
import io.hudiexporter.fleet.Fleet;
import io.hudiexporter.web.http.HttpError;
import io.hudiexporter.web.http.Json;
import io.hudiexporter.web.http.QueryParameters;
import io.vertx.ext.web.RoutingContext;
import java.net.URLEncoder;
import java.util.Map;

/**
 * Passes a request about one table to the shard that polls it. Only that shard has the table's history and events, and
 * knows of it once it is gone. If that shard does not answer, the route's next handler reads the table from storage.
 */
public record OwnerForwarding(Fleet fleet) {

    public void table(RoutingContext context) {
        forwardTableRoute(context, "");
    }

    /** Any shard reads the other timelines from storage, which may take longer than a shard is given. */
    public void instants(RoutingContext context) {
        if (new QueryParameters(context).text("timeline").orElse("active").equalsIgnoreCase("active")) {
            forwardTableRoute(context, "/instants");
        } else {
            context.next();
        }
    }

    public void bars(RoutingContext context) {
        forwardTableRoute(context, "/bars");
    }

    public void events(RoutingContext context) {
        new QueryParameters(context)
                .text("table")
                .ifPresentOrElse(id -> forward(context, id, "/api/v1/events"), context::next);
    }

    private void forwardTableRoute(RoutingContext context, String suffix) {
        String id = context.pathParam("table");
        forward(context, id, "/api/v1/tables/" + URLEncoder.encode(id, UTF_8).replace("+", "%20") + suffix);
    }

    private void forward(RoutingContext context, String id, String path) {
        PeerRequests peers = PeerRequests.of(context);
        if (!peers.canAsk() || peers.shard().owns(id)) {
            context.next();
            return;
        }
        int owner = peers.shard().ownerOf(id);
        peers.send(Map.of(owner, peers.route(path, Map.of())), OwnerForwarding::usable, answers -> {
            PeerAnswer answer = answers.get(owner);
            if (answer != null) {
                Json.send(
                        context,
                        answer.status(),
                        new RawValue(answer.body().toString(UTF_8).strip()));
            } else if (fleet.table(id).isPresent()) {
                context.next();
            } else {
                throw new HttpError(
                        502,
                        "only the shard that would poll " + id + " can tell whether it is watched. "
                                + String.join(" ", peers.missing().notes()));
            }
        });
    }

    /** An error about the request or the table is the answer. One about the other shard itself is not. */
    private static PeerAnswer usable(PeerAnswer answer) throws PeerFailure {
        if (!answer.ready() && answer.status() != 200) {
            throw new PeerFailure(MissingShards.STARTING);
        }
        if (answer.status() == 429 || answer.status() == 500) {
            throw answer.asFailure();
        }
        return answer;
    }
}
