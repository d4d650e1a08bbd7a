package io.hudiexporter.fleet.listing;

import io.hudiexporter.model.state.TableSnapshot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The tables that a query selects, in its order.
 *
 * @param counts of the tables that match the search, whichever statuses were asked for: {@code all}, and each status
 */
public record TableListing(List<Row> rows, Map<String, Integer> counts) {

    public record Row(TableOrder.Key key, TableSnapshot snapshot) {}

    /** Selects the tables that match the search and have any of the statuses. */
    public static TableListing of(
            List<TableSnapshot> tables, Predicate<TableSnapshot> search, Set<TableStatus> wanted, TableOrder order) {
        Map<TableStatus, Integer> byStatus = new EnumMap<>(TableStatus.class);
        int all = 0;
        List<Row> rows = new ArrayList<>();
        for (TableSnapshot table : tables) {
            if (search.test(table)) {
                Set<TableStatus> statuses = TableStatus.of(table);
                all++;
                statuses.forEach(status -> byStatus.merge(status, 1, Integer::sum));
                if (!Collections.disjoint(statuses, wanted)) {
                    rows.add(new Row(order.keyOf(table), table));
                }
            }
        }
        rows.sort(Comparator.comparing(Row::key, order.comparator()));
        Map<String, Integer> counts = new LinkedHashMap<>();
        counts.put("all", all);
        for (TableStatus status : TableStatus.values()) {
            counts.put(status.label(), byStatus.getOrDefault(status, 0));
        }
        return new TableListing(rows, counts);
    }

    public List<Row> slice(int offset, long limit) {
        return rows.stream().skip(offset).limit(limit).toList();
    }
}
