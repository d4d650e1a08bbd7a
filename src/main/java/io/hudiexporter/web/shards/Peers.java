package io.hudiexporter.web.shards;

import io.hudiexporter.schedule.ConcurrencyLimit;
import io.hudiexporter.settings.Shard;
import io.hudiexporter.settings.WebAccess;
import io.vertx.core.Context;
import io.vertx.ext.web.RoutingContext;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What all requests share for asking the other shards. */
public final class Peers {
    private static final long MAX_ANSWER_BYTES =
            Math.min(64L << 20, Runtime.getRuntime().maxMemory() / 10);

    private final AnswerBudget budget = new AnswerBudget(MAX_ANSWER_BYTES);
    private final Shard shard;
    private final BooleanSupplier ready;
    private final Executor workers;
    private final @Nullable PeerClient client;

    private record Merging() implements ConcurrencyLimit.Group {}

    public Peers(
            Context eventLoop,
            ConcurrencyLimit workers,
            Shard shard,
            BooleanSupplier ready,
            @Nullable PeerUrl url,
            Supplier<WebAccess> access) {
        this.shard = shard;
        this.ready = ready;
        this.workers = work -> workers.submit(new Merging(), false, work);
        this.client = url == null ? null : new PeerClient(eventLoop, url, shard, access, budget.maxBytesOfOneAnswer());
    }

    /** This handler runs on the event loop, before each route of the API. It gives the request its {@link PeerRequests}. */
    public void prepare(RoutingContext context) {
        boolean isReady = ready.getAsBoolean();
        boolean fromPeer = context.request().headers().contains(ShardHeaders.SHARD);
        if (fromPeer) {
            ShardHeaders.put(context.response(), shard, isReady);
        }
        AnswerBudget.Share share = budget.newShare();
        context.addEndHandler(ended -> share.close());
        new PeerRequests(context, shard, isReady, fromPeer ? null : client, share, workers).attach();
        context.next();
    }
}
