package io.hudiexporter.web.shards;

import io.hudiexporter.model.Text;
import io.hudiexporter.settings.Shard;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpServerResponse;

/** The headers by which shards recognize each other. Processes of different releases have to agree on them. */
final class ShardHeaders {
    /** This names the sender of a request or an answer. A request that has it is never passed on, so none can loop. */
    static final String SHARD = "Hudi-Shard";

    private static final String READY = "Hudi-Shard-Ready";
    private static final int MAX_NAME_LENGTH = 20;

    private ShardHeaders() {}

    static String nameOf(Shard shard) {
        return shard.index() + "/" + shard.count();
    }

    static void put(HttpServerResponse response, Shard shard, boolean ready) {
        response.putHeader(SHARD, nameOf(shard)).putHeader(READY, String.valueOf(ready));
    }

    static boolean isReady(HttpClientResponse response) {
        return Boolean.parseBoolean(response.getHeader(READY));
    }

    /** The tables of any other shard would be counted twice or not at all. */
    static void requireFrom(Shard expected, HttpClientResponse response) throws PeerFailure {
        String sender = response.getHeader(SHARD);
        if (sender == null) {
            throw new PeerFailure(withoutSender(response.statusCode()));
        }
        if (!sender.equals(nameOf(expected))) {
            throw new PeerFailure("the answer came from shard " + Text.cut(sender, MAX_NAME_LENGTH) + " and not from "
                    + nameOf(expected) + "; check --shard and --shard.peer-url");
        }
    }

    private static String withoutSender(int status) {
        return switch (status) {
            case 401 -> "the user name or password was refused; give all shards the same users";
            case 200, 404 ->
                "the server there is an older release, runs with --no-web.ui, or has a route prefix that --shard.peer-url lacks";
            default -> "the answer was HTTP " + status;
        };
    }
}
