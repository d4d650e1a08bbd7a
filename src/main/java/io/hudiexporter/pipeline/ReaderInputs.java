package io.hudiexporter.pipeline;

import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.model.Comparables;
import io.hudiexporter.model.input.InputLag;
import io.hudiexporter.model.input.Position;
import io.hudiexporter.model.input.TopicReader;
import io.hudiexporter.model.input.TopicState;
import io.hudiexporter.model.input.WriterPositions.Recorded;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.pipeline.InputTimeline.Cursor;
import io.hudiexporter.settings.PipelineSettings.KafkaInput;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out one table's inputs, and what waits on each. */
final class ReaderInputs {
    private final PipelineTable reader;
    private final PipelineFleet fleet;
    private final Needs needs;

    private final List<InputLag> lags = new ArrayList<>();
    private final boolean hasOtherSources;
    private final long unmatched;
    private boolean isSettled = true;

    ReaderInputs(PipelineTable reader, Map<Integer, PositionMatcher.Match> matches, PipelineFleet fleet, Needs needs) {
        this.reader = reader;
        this.fleet = fleet;
        this.needs = needs;

        // A query can read one table or topic twice. The source that is further behind counts.
        Map<String, Recorded> inTables = new LinkedHashMap<>();
        Map<String, Recorded> inTopics = new LinkedHashMap<>();
        List<Recorded> sources = reader.positions().sources();
        for (int i = 0; i < sources.size(); i++) {
            Recorded source = sources.get(i);
            PositionMatcher.Match match = matches.get(i);
            if (match != null) {
                inTables.merge(
                        match.table(),
                        source,
                        BinaryOperator.minBy(
                                Comparator.comparing(each -> ((Position.InTable) each.position()).time())));
            } else if (source.position() instanceof Position.InTopic topic) {
                inTopics.merge(
                        topic.topic(),
                        source,
                        BinaryOperator.minBy(Comparator.comparing(each -> ((Position.InTopic) each.position()).sum())));
            }
        }
        List<String> declared = reader.settings().inputTables();
        unmatched = sources.stream()
                        .filter(source -> source.position() instanceof Position.InTable)
                        .count()
                - matches.size();
        hasOtherSources = unmatched
                        > declared.stream()
                                .filter(id -> !inTables.containsKey(id))
                                .count()
                || sources.stream().anyMatch(source -> source.position() instanceof Position.Elsewhere);

        Stream.concat(declared.stream(), inTables.keySet().stream())
                .distinct()
                .forEachOrdered(id -> lags.add(behindTable(id, inTables.get(id), !declared.contains(id))));
        addTopics(inTopics);
    }

    List<InputLag> lags() {
        return lags;
    }

    /**
     * The inputs whose new data makes the writer run. Where it records positions, a table without one is only looked up,
     * and its commits start no batch.
     */
    List<InputLag> driving() {
        List<InputLag> recorded = lags.stream()
                .filter(lag -> lag.method() != InputLag.Method.TIME)
                .toList();
        return unmatched == 0 && recorded.stream().anyMatch(lag -> lag.method() != null) ? recorded : lags;
    }

    static List<String> tablesAmong(List<InputLag> inputs) {
        return inputs.stream()
                .filter(lag -> lag.kind() == InputLag.Kind.TABLE)
                .map(InputLag::name)
                .toList();
    }

    boolean hasOtherSources() {
        return hasOtherSources;
    }

    /** False while a poll or a request is under way that will make an unknown lag known. */
    boolean isSettled() {
        return isSettled;
    }

    private InputLag behindTable(String id, @Nullable Recorded position, boolean inferred) {
        Instant lastBegan = position == null ? lastIngestionBegan() : null;
        InputLag input = InputLag.of(
                InputLag.Kind.TABLE,
                id,
                position != null ? position.method() : lastBegan != null ? InputLag.Method.TIME : null,
                inferred);
        if (id.equals(reader.id())) {
            return input;
        }
        PipelineTable table = fleet.table(id).orElse(null);
        if (table == null && fleet.lacks(id)) {
            needs.mistakes().add("the input " + id + " of " + reader.id() + " matches no table that is watched");
            return input.withProblem("The input " + id
                    + " matches no table that is watched. Check its id, and that a source covers it.");
        }
        if (table == null || !table.snapshot().wasTried()) {
            isSettled = false;
            return input;
        }
        InputTimeline timeline = table.timeline();
        if (timeline == null || !table.snapshot().isUp()) {
            return input.withProblem("The lag behind " + id + " is unknown, because that table "
                    + (table.snapshot().isGone() ? "is gone." : "cannot be read."));
        }
        Cursor cursor = position != null
                ? timeline.cursorOf((Position.InTable) position.position())
                : lastBegan != null ? Cursor.at(lastBegan) : null;
        if (cursor == null) {
            return reader.polled() == null
                    ? input
                    : input.withProblem("The lag behind " + id + " is unknown until this table has a commit.");
        }
        needs.archivesFrom().merge(id, cursor.moment(), Comparables::min);
        InputLag lag = reader.snapshot().isUp() ? measure(input, timeline, cursor) : input;
        return position == null && unmatched > 0
                ? lag.withProblem("The writer's position was not found on the timeline of " + id
                        + ", so its lag goes by time. Check that the job reads that table.")
                : lag;
    }

    private InputLag measure(InputLag input, InputTimeline timeline, Cursor cursor) {
        if (timeline.lacksArchive(cursor)) {
            needs.unreadArchives().add(input.name());
            isSettled = false;
            return input;
        }
        InputTimeline.Waiting waiting = timeline.waitingAfter(cursor);
        InputLag lag = input.withBacklog(waiting.backlog());
        if (lag.waiting() == null) {
            lag = lag.withProblem("What waits in " + input.name()
                    + " cannot be counted, because its archive could not be read back to the writer's position.");
        }
        // A job that records no position may well read a snapshot, which needs no old commits.
        return waiting.cleanedUpTo() == null || input.method() == InputLag.Method.TIME
                ? lag
                : lag.withLostData(
                        "The cleaner of " + input.name() + " has passed the writer's position: it retains commits from "
                                + waiting.cleanedUpTo() + " on, and older ones were never read.");
    }

    private @Nullable Instant lastIngestionBegan() {
        PolledTable polled = reader.polled();
        return polled == null
                ? null
                : Stream.concat(
                                polled.analysis().commits().stream(),
                                polled.history().lastCompleted().values().stream())
                        .filter(commit ->
                                commit.isIngestion() && !polled.timeline().isMisdated(commit.time()))
                        .map(TimelineInstant::requestedAt)
                        .filter(Objects::nonNull)
                        .max(Comparator.naturalOrder())
                        .orElse(null);
    }

    private void addTopics(Map<String, Recorded> positions) {
        List<KafkaInput> declared = reader.settings().inputs().stream()
                .flatMap(input -> input instanceof KafkaInput kafka ? Stream.of(kafka) : Stream.empty())
                .sorted(Comparator.comparing(kafka -> kafka.topic() == null))
                .toList();
        positions.forEach((topic, position) -> lags.add(behindTopic(
                position,
                declared.stream()
                        .filter(kafka -> kafka.topic() == null || kafka.topic().equals(topic))
                        .map(KafkaInput::cluster)
                        .findFirst())));
        for (KafkaInput kafka : declared) {
            if (kafka.topic() == null ? positions.isEmpty() : !positions.containsKey(kafka.topic())) {
                InputLag input = InputLag.of(
                        InputLag.Kind.KAFKA, requireNonNullElse(kafka.topic(), kafka.cluster()), null, false);
                lags.add(
                        reader.polled() == null
                                ? input
                                : input.withProblem(
                                        "The lag behind " + (kafka.topic() == null ? "the cluster " : "the topic ")
                                                + input.name()
                                                + " is unknown, because no offsets are recorded for it. A Spark stream needs the checkpoint setting."));
            }
        }
    }

    private InputLag behindTopic(Recorded recorded, Optional<String> cluster) {
        Position.InTopic position = (Position.InTopic) recorded.position();
        InputLag input = InputLag.of(InputLag.Kind.KAFKA, position.topic(), recorded.method(), cluster.isEmpty())
                .withOffset(position.sum());
        if (cluster.isEmpty()) {
            return input;
        }
        TopicReader topicReader = new TopicReader(reader.id(), position, recorded.at());
        needs.topics().computeIfAbsent(cluster.get(), name -> new ArrayList<>()).add(topicReader);
        Optional<TopicState> state = fleet.topic(cluster.get(), position.topic());
        isSettled &= state.isPresent();
        return state.isPresent() && reader.snapshot().isUp()
                ? TopicLag.of(input, cluster.get(), topicReader, state.get())
                : input;
    }
}
