package io.hudiexporter.web.api;

import io.hudiexporter.fleet.Fleet;
import io.hudiexporter.model.state.PollResult;
import io.hudiexporter.model.state.Table;
import io.hudiexporter.model.state.TableSnapshot;
import io.hudiexporter.query.QueryFailedException;
import io.hudiexporter.query.TableQueries;
import io.hudiexporter.schedule.DaemonThreads;
import io.hudiexporter.web.http.HttpError;
import io.hudiexporter.web.http.Json;
import io.vertx.ext.web.RoutingContext;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.function.Function;

/**
 * Answers requests about one table. Those that go to storage run on threads of their own, a few for each source, so
 * that a slow store delays neither a scrape nor another source.
 */
public final class TableAccess {
    private static final int READS_PER_SOURCE = 4;
    private static final int REQUESTS_PER_SOURCE = 24;
    private static final int REQUESTS_IN_ALL = 64;

    /** Each holds up to some megabytes of decoded content. */
    private static final int READS_IN_ALL = 12;

    private final Fleet fleet;
    private final Executor threads = DaemonThreads.named("detail");
    private final Limits inAll = new Limits(new Semaphore(REQUESTS_IN_ALL), new Semaphore(READS_IN_ALL, true));
    private final Map<String, Limits> bySource = new ConcurrentHashMap<>();

    public TableAccess(Fleet fleet) {
        this.fleet = fleet;
    }

    Table table(String id) {
        return fleet.table(id).orElseThrow(() -> notWatched(id));
    }

    /** Finds a table by its base path, in any of the forms that people type. */
    public Optional<Table> tableAt(String typed) {
        return PathSpellings.of(typed).stream()
                .flatMap(location -> fleet.tableAt(location).stream())
                .findFirst();
    }

    /** Computes the body of a response, which is sent as JSON. It may read from storage. */
    public interface Answer {
        Object from(TableQueries queries) throws QueryFailedException;
    }

    static PollResult lastPollOf(TableSnapshot snapshot) {
        if (snapshot.lastPoll() == null) {
            throw new HttpError(
                    503,
                    snapshot.failure() == null
                            ? "the table has not been read yet"
                            : snapshot.failure().message());
        }
        return snapshot.lastPoll();
    }

    /** Returns nothing for a table that another shard polls. */
    Optional<TableSnapshot> ownSnapshot(String id) {
        return fleet.snapshot(id);
    }

    /** Answers from the table's snapshot. A table that another shard polls has none here, so it is read on demand. */
    void answerFromSnapshot(RoutingContext context, Function<TableSnapshot, Object> answer) {
        String id = context.pathParam("table");
        ownSnapshot(id)
                .ifPresentOrElse(
                        snapshot -> Json.send(context, 200, answer.apply(snapshot)),
                        () -> answerFromStorage(context, id, queries -> answer.apply(queries.snapshot())));
    }

    public void answerFromStorage(RoutingContext context, String id, Answer answer) {
        Limits ofSource = bySource.computeIfAbsent(
                table(id).source(),
                name -> new Limits(new Semaphore(REQUESTS_PER_SOURCE), new Semaphore(READS_PER_SOURCE, true)));
        if (!admit(ofSource)) {
            context.response().putHeader("Retry-After", "1");
            throw new HttpError(429, "too many requests are waiting for storage; try again shortly");
        }
        threads.execute(() -> {
            ofSource.reads().acquireUninterruptibly();
            inAll.reads().acquireUninterruptibly();
            try {
                if (!context.response().closed()) {
                    Json.send(context, 200, answer.from(fleet.view(id).orElseThrow(() -> notWatched(id))));
                }
            } catch (QueryFailedException e) {
                context.fail(new HttpError(e.getCause() == null ? 503 : 502, String.valueOf(e.getMessage())));
            } catch (RuntimeException e) {
                context.fail(e);
            } finally {
                inAll.release();
                ofSource.release();
            }
        });
    }

    private boolean admit(Limits ofSource) {
        if (!ofSource.requests().tryAcquire()) {
            return false;
        }
        if (inAll.requests().tryAcquire()) {
            return true;
        }
        ofSource.requests().release();
        return false;
    }

    private static HttpError notWatched(String id) {
        return new HttpError(404, "no table with the id " + id + " is watched; /api/v1/tables lists them");
    }

    /** Requests may wait; reads run. */
    private record Limits(Semaphore requests, Semaphore reads) {
        void release() {
            reads.release();
            requests.release();
        }
    }
}
