package io.hudiexporter.web.api;

import io.hudiexporter.fleet.Fleet;
import io.hudiexporter.fleet.listing.PathSpellings;
import io.hudiexporter.model.state.PollResult;
import io.hudiexporter.model.state.Table;
import io.hudiexporter.model.state.TableSnapshot;
import io.hudiexporter.query.QueryFailedException;
import io.hudiexporter.query.TableQueries;
import io.hudiexporter.schedule.ConcurrencyLimit;
import io.hudiexporter.web.http.HttpError;
import io.hudiexporter.web.http.Json;
import io.vertx.ext.web.RoutingContext;
import java.util.Optional;
import java.util.function.Function;

/**
 * Answers requests about one table. Those that go to storage run on threads of their own, a few for each source, so
 * that a slow store delays neither a scrape nor another source.
 */
public final class TableAccess {
    /** One read can hold some tens of megabytes, and most of the heap belongs to the tables. */
    private static final long HEAP_BYTES_PER_READ = 120L << 20;

    /** Twenty browsers make up to 120 requests at a time. */
    private static final int REQUESTS_PER_SOURCE = 128;

    private static final int REQUESTS_IN_ALL = 384;

    private record SourceGroup(String name) implements ConcurrencyLimit.Group {}

    private final Fleet fleet;
    private final ConcurrencyLimit limit;

    public TableAccess(Fleet fleet, ConcurrencyLimit limit) {
        this.fleet = fleet;
        this.limit = limit;
    }

    /** No source gets all places, so one whose store hangs leaves room for the others. */
    public static ConcurrencyLimit.Limits readsAtATime(long heapBytes) {
        int total = (int) Math.max(2, Math.min(12, heapBytes / HEAP_BYTES_PER_READ));
        return new ConcurrencyLimit.Limits(total, Math.min(4, total - 1), false);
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
        Runnable read = () -> {
            try {
                if (!context.response().closed()) {
                    Json.send(context, 200, answer.from(fleet.view(id).orElseThrow(() -> notWatched(id))));
                }
            } catch (QueryFailedException e) {
                context.fail(new HttpError(e.getCause() == null ? 503 : 502, String.valueOf(e.getMessage())));
            } catch (RuntimeException | Error e) {
                context.fail(e);
            }
        };
        if (!limit.trySubmit(new SourceGroup(table(id).source()), REQUESTS_PER_SOURCE, REQUESTS_IN_ALL, read)) {
            throw HttpError.tooMany("requests are waiting for storage");
        }
    }

    private static HttpError notWatched(String id) {
        return new HttpError(404, "no table with the id " + id + " is watched; /api/v1/tables lists them");
    }
}
