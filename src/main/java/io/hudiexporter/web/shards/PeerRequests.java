package io.hudiexporter.web.shards;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.hudiexporter.settings.Shard;
import io.hudiexporter.web.http.HttpError;
import io.vertx.ext.web.RoutingContext;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The requests to other shards that one incoming request causes. One worker uses it at a time, and none waits. */
public final class PeerRequests {
    private static final String KEY = PeerRequests.class.getName();

    private final MissingShards missing = new MissingShards();
    private final RoutingContext context;
    private final Shard shard;
    private final boolean ready;
    private final @Nullable PeerClient client;
    private final AnswerBudget.Share share;
    private final Executor workers;

    /** Converts a shard's answer, or refuses it. */
    interface Reader<T> {
        T read(PeerAnswer answer) throws PeerFailure;
    }

    PeerRequests(
            RoutingContext context,
            Shard shard,
            boolean ready,
            @Nullable PeerClient client,
            AnswerBudget.Share share,
            Executor workers) {
        this.context = context;
        this.shard = shard;
        this.ready = ready;
        this.client = client;
        this.share = share;
        this.workers = workers;
    }

    public static PeerRequests of(RoutingContext context) {
        return requireNonNull(context.get(KEY));
    }

    void attach() {
        context.put(KEY, this);
    }

    public Shard shard() {
        return shard;
    }

    public MissingShards missing() {
        return missing;
    }

    boolean canAsk() {
        return client != null;
    }

    /** Returns the route with the incoming request's parameters, of which {@code changed} replaces some. */
    public String route(String path, Map<String, ?> changed) {
        return Stream.<Map.Entry<String, ?>>concat(
                        context.queryParams().entries().stream()
                                .filter(given -> changed.keySet().stream().noneMatch(given.getKey()::equalsIgnoreCase)),
                        changed.entrySet().stream())
                .map(each -> URLEncoder.encode(each.getKey(), UTF_8) + "="
                        + URLEncoder.encode(String.valueOf(each.getValue()), UTF_8))
                .collect(joining("&", path + "?", ""));
    }

    /** Asks every other shard. This shard counts as missing while it starts, as it would for any of them. */
    public <T> void askAll(String route, Class<T> type, Consumer<Map<Integer, T>> then) {
        if (!ready && shard.count() > 1) {
            missing.add(shard.index(), MissingShards.STARTING);
        }
        Map<Integer, String> routes = new HashMap<>();
        IntStream.range(0, shard.count())
                .filter(index -> index != shard.index())
                .forEach(index -> routes.put(index, route));
        ask(routes, type, then);
    }

    /**
     * Asks shards at the same time, and then goes on in a worker with the answers of those that gave one. The others are
     * added to {@link #missing}. So is a shard that is still starting, though its answer is used.
     */
    public <T> void ask(Map<Integer, String> routes, Class<T> type, Consumer<Map<Integer, T>> then) {
        send(routes, answer -> answer.read(type), then);
    }

    /** Posts JSON to a shard, if it can be reached, and waits for nothing. */
    public void tell(int index, String route, String json) {
        if (client != null) {
            client.post(index, route, context.request().getHeader("Authorization"), json);
        }
    }

    <T> void send(Map<Integer, String> routes, Reader<T> reader, Consumer<Map<Integer, T>> then) {
        if (client == null || routes.isEmpty()) {
            routes.keySet().forEach(index -> missing.add(index, "not asked, because --shard.peer-url is not set"));
            then.accept(Map.of());
            return;
        }
        String login = context.request().getHeader("Authorization");
        Map<Integer, CompletableFuture<PeerAnswer>> calls = new HashMap<>();
        for (Map.Entry<Integer, String> route : routes.entrySet()) {
            calls.put(route.getKey(), client.get(route.getKey(), route.getValue(), login, share));
        }
        var unused = CompletableFuture.allOf(calls.values().toArray(CompletableFuture<?>[]::new))
                .whenCompleteAsync(
                        (nothing, anyFailure) -> {
                            try {
                                if (!context.response().closed()) {
                                    then.accept(read(calls, reader));
                                }
                            } catch (RuntimeException | Error e) {
                                context.fail(e);
                            }
                        },
                        workers);
    }

    private <T> Map<Integer, T> read(Map<Integer, CompletableFuture<PeerAnswer>> calls, Reader<T> reader) {
        Map<Integer, T> answers = new TreeMap<>();
        calls.forEach((index, call) -> {
            try {
                PeerAnswer answer = outcomeOf(call);
                answers.put(index, reader.read(answer));
                if (!answer.ready()) {
                    missing.add(index, MissingShards.STARTING);
                }
            } catch (PeerFailure e) {
                missing.add(index, String.valueOf(e.getMessage()));
            }
        });
        return answers;
    }

    private static PeerAnswer outcomeOf(CompletableFuture<PeerAnswer> ended) throws PeerFailure {
        try {
            return ended.join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof PeerFailure failure) {
                throw failure;
            }
            throw e.getCause() instanceof HttpError error ? error : e;
        }
    }
}
