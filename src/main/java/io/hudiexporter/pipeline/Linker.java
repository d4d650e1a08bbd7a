package io.hudiexporter.pipeline;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.model.Text;
import io.hudiexporter.model.finding.Finding;
import io.hudiexporter.model.input.InputLag;
import io.hudiexporter.model.input.TableLinks;
import io.hudiexporter.model.state.TableSnapshot;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives tables their inputs and readers, and the findings that follow from them. It is not thread-safe. */
public final class Linker {
    private static final int MAX_TABLES_NAMED = 10;

    /** The snapshots are by id, and only of the tables that have an input or a reader. */
    public record Linked(Map<String, TableSnapshot> snapshots, Needs needs) {}

    private final PositionMatcher matcher = new PositionMatcher();
    private final Map<String, ReaderVerdicts> verdicts = new HashMap<>();

    /** Goes over every timeline, for the positions that the last linking could not place. */
    public void inferInputs(PipelineFleet fleet) {
        matcher.search(fleet);
    }

    /** Whether some reader has such a position, and no inference has been tried for it. */
    public boolean awaitsInference() {
        return matcher.anyAwaitsSearch();
    }

    public Linked link(PipelineFleet fleet) {
        Needs needs = new Needs();
        Map<String, PipelineTable> tables = new HashMap<>();
        Map<String, ReaderInputs> inputs = new HashMap<>();
        Map<String, List<String>> inputTables = new HashMap<>();
        for (PipelineTable reader : fleet.readers()) {
            ReaderInputs ofReader = new ReaderInputs(reader, matcher.match(reader, fleet), fleet, needs);
            tables.put(reader.id(), reader);
            inputs.put(reader.id(), ofReader);
            inputTables.put(reader.id(), ReaderInputs.tablesAmong(ofReader.lags()));
        }
        matcher.retain(inputs.keySet());
        verdicts.keySet().retainAll(inputs.keySet());
        Map<String, List<String>> readers = PipelineOrder.reversed(inputTables);

        Map<String, ReaderVerdicts.Result> results = new HashMap<>();
        Stream.concat(readers.keySet().stream(), fleet.declaredReaders().keySet().stream())
                .filter(id -> !inputs.containsKey(id))
                .distinct()
                .flatMap(id -> fleet.table(id).stream())
                .forEach(root -> {
                    List<Finding> findings = root.snapshot().findings();
                    tables.put(root.id(), root);
                    results.put(
                            root.id(),
                            new ReaderVerdicts.Result(findings, Upstream.of(root.snapshot(), findings), Set.of()));
                });

        PipelineOrder order = PipelineOrder.of(inputTables);
        Map<Upstream.Cause, Set<String>> affected = new HashMap<>();
        for (String id : order.tables()) {
            // In a cycle, each table would be excused by the next, and none would alert.
            Upstream upstream = ReaderInputs.tablesAmong(
                            requireNonNull(inputs.get(id)).driving())
                    .stream()
                    .filter(input -> !order.inCycles().contains(id) && results.containsKey(input))
                    .map(input -> requireNonNull(results.get(input)).passedDown())
                    .reduce(new Upstream(Set.of(), true, !matcher.awaitsSearch(id), Instant.MAX, null), Upstream::plus);
            ReaderVerdicts.Result result = verdicts.computeIfAbsent(id, key -> new ReaderVerdicts())
                    .judge(requireNonNull(tables.get(id)), requireNonNull(inputs.get(id)), upstream, needs);
            results.put(id, result);
            result.explainedBy()
                    .forEach(cause -> affected.computeIfAbsent(cause, key -> new TreeSet<>())
                            .add(id));
        }

        String cycle = describeCycles(order.inCycles(), needs);
        Map<String, TableSnapshot> snapshots = new HashMap<>();
        tables.forEach((id, table) -> {
            ReaderVerdicts.Result result = requireNonNull(results.get(id));
            List<InputLag> lags =
                    inputs.containsKey(id) ? requireNonNull(inputs.get(id)).lags() : List.of();
            TableLinks links = new TableLinks(
                    List.copyOf(lags),
                    Stream.concat(
                                    readers.getOrDefault(id, List.of()).stream(),
                                    fleet.declaredReaders().getOrDefault(id, List.of()).stream())
                            .distinct()
                            .sorted()
                            .toList(),
                    Stream.concat(
                                    Stream.of(
                                            table.positions().problem(),
                                            order.inCycles().contains(id) ? cycle : null),
                                    lags.stream().map(InputLag::problem))
                            .filter(Objects::nonNull)
                            .toList());
            snapshots.put(
                    id,
                    table.snapshot()
                            .linked(
                                    links,
                                    result.findings().stream()
                                            .map(finding -> withAffected(id, finding, affected))
                                            .toList()));
            if (result.passedDown().causes().stream()
                    .anyMatch(cause -> cause.table().equals(id))) {
                needs.causes().add(id);
            }
        });
        return new Linked(snapshots, needs);
    }

    private static Finding withAffected(String table, Finding finding, Map<Upstream.Cause, Set<String>> affected) {
        Set<String> tables = affected.get(new Upstream.Cause(table, finding.kind(), finding.severity()));
        return tables == null || !finding.alerts() ? finding : finding.withAffected(List.copyOf(tables));
    }

    private static @Nullable String describeCycles(Set<String> tables, Needs needs) {
        if (tables.isEmpty()) {
            return null;
        }
        String text = "a cycle of inputs goes through each of "
                + tables.stream().limit(MAX_TABLES_NAMED).collect(Collectors.joining(", "))
                + (tables.size() > MAX_TABLES_NAMED ? " and " + (tables.size() - MAX_TABLES_NAMED) + " more" : "")
                + ", so no input explains their findings";
        needs.mistakes().add(text);
        return Text.capitalized(text) + ".";
    }
}
