package io.hudiexporter.pipeline;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * The readers in an order that has each table after its inputs.
 *
 * @param inCycles the tables that are their own inputs, or lie between such tables; their inputs play no part in the order
 */
record PipelineOrder(List<String> tables, Set<String> inCycles) {
    static PipelineOrder of(Map<String, List<String>> inputs) {
        List<String> order = sorted(inputs);
        if (order.size() == inputs.size()) {
            return new PipelineOrder(order, Set.of());
        }
        Set<String> inCycles = new TreeSet<>(inputs.keySet());
        order.forEach(inCycles::remove);
        // What is left also has the tables below a cycle, which the reverse order removes.
        Map<String, List<String>> readers = reversed(inputs);
        inputs.keySet().forEach(table -> readers.putIfAbsent(table, List.of()));
        sorted(readers).forEach(inCycles::remove);

        Map<String, List<String>> withoutCycles = new HashMap<>(inputs);
        inCycles.forEach(table -> withoutCycles.put(table, List.of()));
        return new PipelineOrder(sorted(withoutCycles), inCycles);
    }

    static Map<String, List<String>> reversed(Map<String, List<String>> inputs) {
        Map<String, List<String>> readers = new HashMap<>();
        inputs.forEach((reader, ofReader) -> ofReader.forEach(
                input -> readers.computeIfAbsent(input, id -> new ArrayList<>()).add(reader)));
        return readers;
    }

    /** Kahn's algorithm. It leaves out the tables in a cycle, and those below one. */
    private static List<String> sorted(Map<String, List<String>> inputs) {
        Map<String, List<String>> readers = reversed(inputs);
        Map<String, Long> inputsLeft = new HashMap<>();
        inputs.forEach((table, ofTable) -> inputsLeft.put(
                table, ofTable.stream().filter(inputs::containsKey).count()));
        List<String> order = inputs.keySet().stream()
                .filter(table -> requireNonNull(inputsLeft.get(table)) == 0)
                .collect(Collectors.toCollection(ArrayList::new));
        for (int i = 0; i < order.size(); i++) {
            for (String reader : readers.getOrDefault(order.get(i), List.of())) {
                if (inputsLeft.merge(reader, -1L, Long::sum) == 0) {
                    order.add(reader);
                }
            }
        }
        return order;
    }
}
