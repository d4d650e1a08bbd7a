package io.hudiexporter.web.api;

import io.hudiexporter.fleet.Fleet;
import io.hudiexporter.fleet.listing.TableListing;
import io.hudiexporter.fleet.listing.TableOrder;
import io.hudiexporter.fleet.listing.TableSearch;
import io.hudiexporter.fleet.listing.TableStatus;
import io.hudiexporter.model.state.TableSnapshot;
import io.hudiexporter.web.http.HttpError;
import io.hudiexporter.web.http.QueryParameters;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The parameters of a request for the list of tables. */
record TableListQuery(
        @Nullable String search,
        @Nullable String source,
        Set<TableStatus> statuses,
        TableOrder order,
        int offset,
        int limit) {

    private static final List<String> PARAMETERS =
            List.of("q", "source", "severity", "sort", "offset", "limit", "scope");

    /** An empty parameter counts here, so that clearing the search box does not change the shape of the answer. */
    static boolean isGiven(QueryParameters parameters) {
        return PARAMETERS.stream().anyMatch(parameters.context().queryParams()::contains);
    }

    static TableListQuery of(QueryParameters parameters) {
        String search = parameters.text("q").orElse(null);
        parameters.text("q").flatMap(TableSearch::problemWith).ifPresent(problem -> {
            throw new HttpError(400, "q " + problem);
        });
        Set<TableStatus> statuses = parameters.list("severity").stream()
                .map(name -> QueryParameters.oneOf(TableStatus.class, "severity", name))
                .collect(Collectors.toSet());
        return new TableListQuery(
                search,
                parameters.text("source").orElse(null),
                statuses.isEmpty() ? EnumSet.allOf(TableStatus.class) : EnumSet.copyOf(statuses),
                parameters.text("sort").map(TableListQuery::order).orElse(TableOrder.WORST_FIRST),
                parameters.offset(),
                parameters.limit());
    }

    private static TableOrder order(String sort) {
        boolean reversed = sort.startsWith("-");
        return new TableOrder(
                QueryParameters.oneOf(TableOrder.Column.class, "sort", reversed ? sort.substring(1) : sort), reversed);
    }

    /** Lists this shard's tables. It looks at each of them, so it does not belong on the event loop. */
    TableListing runOn(Fleet fleet) {
        Predicate<TableSnapshot> inSource =
                table -> source == null || table.table().source().equals(source);
        return TableListing.of(
                fleet.snapshots(),
                search == null ? inSource : inSource.and(new TableSearch(fleet::tableAt).parse(search)),
                statuses,
                order);
    }
}
