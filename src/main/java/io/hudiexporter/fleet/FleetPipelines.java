package io.hudiexporter.fleet;

import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.kafka.KafkaClusters;
import io.hudiexporter.model.input.InputLag;
import io.hudiexporter.model.input.TableLinks;
import io.hudiexporter.model.state.TableSnapshot;
import io.hudiexporter.pipeline.Linker;
import io.hudiexporter.pipeline.Needs;
import io.hudiexporter.pipeline.PipelineFleet;
import io.hudiexporter.poll.TablePoller;
import io.hudiexporter.settings.PipelineSettings;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Links the fleet's tables whenever their snapshots are asked for. A poll cannot do that, since a table's verdict
 * changes with the polls of its inputs and readers. No method waits for storage or for Kafka.
 */
final class FleetPipelines implements AutoCloseable {
    /** With more linked tables than this, a result is used again until linking takes a twentieth of the time. */
    private static final int MANY_TABLES = 200;

    private static final int REUSE_FACTOR = 20;

    /** A search of all timelines is repeated only so often, for positions that belong to no table that is watched. */
    private static final int FOLLOWS_PER_INFERENCE = 12;

    /** Other shards' tables below a cause are polled only to complete the list of what it affects. */
    private static final int MAX_BORROWED_READERS = 100;

    private final Supplier<TableIndex> index;
    private final KafkaClusters kafka;
    private final Linker linker = new Linker();

    private volatile Linker.Linked last = new Linker.Linked(Map.of(), new Needs());
    private long reusableUntilNanos = System.nanoTime();
    private Set<String> inputs = Set.of();
    private int follows;

    FleetPipelines(Supplier<TableIndex> index, Clock clock) {
        this.index = index;
        this.kafka = new KafkaClusters(clock);
    }

    /** Returns the pollers' snapshots, with all that other tables tell of them. */
    List<TableSnapshot> snapshots(Collection<TablePoller> pollers) {
        List<TableSnapshot> snapshots = new ArrayList<>(pollers.size());
        Map<String, TableSnapshot> known = last.snapshots();
        Set<String> declaredInputs = index.get().declaredReaders().keySet();
        boolean anyIsLinked = false;
        boolean anyIsNew = false;
        for (TablePoller poller : pollers) {
            // The snapshot is taken first, so that it is never a reader's without its being linked.
            TableSnapshot snapshot = poller.snapshot();
            snapshots.add(snapshot);
            boolean wasLinked = known.containsKey(snapshot.table().id());
            anyIsLinked |= wasLinked;
            anyIsNew |= !wasLinked
                    && (poller.watchedTable().isReader()
                            || declaredInputs.contains(snapshot.table().id()));
        }
        if (anyIsLinked || anyIsNew) {
            Map<String, TableSnapshot> linked = link(anyIsNew).snapshots();
            snapshots.replaceAll(
                    snapshot -> linked.getOrDefault(snapshot.table().id(), snapshot));
        }
        return Collections.unmodifiableList(snapshots);
    }

    private synchronized Linker.Linked link(boolean afresh) {
        long start = System.nanoTime();
        if (afresh || last.snapshots().size() <= MANY_TABLES || start - reusableUntilNanos >= 0) {
            last = linker.link(view());
            long end = System.nanoTime();
            reusableUntilNanos = end + REUSE_FACTOR * (end - start);
        }
        return last;
    }

    private PipelineFleet view() {
        // A search is recorded after its tables are in the index, so the index is taken last.
        boolean hasSearchedAll = index.get().sources().stream().allMatch(source -> source.lastSearch() != null);
        return new IndexedPipelines(index.get(), hasSearchedAll, kafka);
    }

    /** Infers inputs, and tells the tables and Kafka's clusters what linking needs of their next polls. */
    synchronized Needs follow(boolean afresh) {
        Needs needs = link(afresh).needs();
        if (linker.awaitsInference()
                || (++follows % FOLLOWS_PER_INFERENCE == 0 && !last.snapshots().isEmpty())) {
            linker.inferInputs(view());
            needs = link(true).needs();
        }
        TableIndex current = index.get();
        Map<String, Instant> archivesFrom = needs.archivesFrom();
        Stream.concat(inputs.stream(), archivesFrom.keySet().stream())
                .forEach(id -> current.poller(id)
                        .ifPresent(poller -> poller.watchedTable().setReadersFrom(archivesFrom.get(id))));
        inputs = archivesFrom.keySet();
        needs.checkpoints()
                .forEach(id -> current.poller(id)
                        .ifPresent(poller -> poller.watchedTable().requestCheckpoint()));
        kafka.follow(current.settings(), needs.topics());
        return needs;
    }

    /** The other shards' tables to poll here: the readers below this shard's causes, and all their and its tables' inputs. */
    static Set<String> tablesToBorrow(TableIndex index, Set<String> causes) {
        if (index.declaredReaders().isEmpty()
                || index.own().size() == index.all().size()) {
            return Set.of();
        }
        List<String> readers = reachable(
                causes.stream().filter(index.own()::containsKey).sorted(),
                id -> index.declaredReaders().getOrDefault(id, List.of()));
        return reachable(
                        Stream.concat(
                                index.own().keySet().stream(),
                                readers.stream()
                                        .filter(id -> !index.own().containsKey(id))
                                        .limit(MAX_BORROWED_READERS)),
                        id -> Optional.ofNullable(index.all().get(id))
                                .map(table ->
                                        table.table().settings().pipeline().inputTables())
                                .orElse(List.of()))
                .stream()
                .filter(id -> index.all().containsKey(id) && !index.own().containsKey(id))
                .collect(Collectors.toSet());
    }

    /** Nearest first. */
    private static List<String> reachable(Stream<String> from, Function<String, List<String>> neighbours) {
        List<String> found = from.collect(Collectors.toCollection(ArrayList::new));
        Set<String> seen = new HashSet<>(found);
        for (int i = 0; i < found.size(); i++) {
            neighbours.apply(found.get(i)).stream().filter(seen::add).forEachOrdered(found::add);
        }
        return found;
    }

    /** For another shard's table that was read once, without its inputs. */
    static TableSnapshot withUnmeasuredInputs(TableSnapshot table, TableIndex index) {
        String why = "The lag behind its inputs is known only to the shard that polls this table.";
        List<InputLag> inputs = table.table().settings().pipeline().inputs().stream()
                .map(input -> input instanceof PipelineSettings.KafkaInput kafka
                        ? InputLag.of(
                                InputLag.Kind.KAFKA, requireNonNullElse(kafka.topic(), kafka.cluster()), null, false)
                        : InputLag.of(InputLag.Kind.TABLE, ((PipelineSettings.TableInput) input).id(), null, false))
                .map(input -> input.withProblem(why))
                .toList();
        return table.linked(
                new TableLinks(
                        inputs,
                        index.declaredReaders().getOrDefault(table.table().id(), List.of()),
                        inputs.isEmpty() ? List.of() : List.of(why)),
                table.findings());
    }

    Set<String> mistakes() {
        return last.needs().mistakes();
    }

    void awaitKafka() throws InterruptedException {
        kafka.awaitAllTopics();
    }

    @Override
    public void close() {
        kafka.close();
    }
}
