package io.hudiexporter.kafka;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.kafka.OffsetRequests.Answers;
import io.hudiexporter.model.input.TopicReader;
import io.hudiexporter.model.input.TopicState;
import io.hudiexporter.model.input.TopicState.Sample;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.ListOffsetsResult.ListOffsetsResultInfo;
import org.apache.kafka.clients.admin.OffsetSpec;

/** Polls the topics of one cluster, and carries what it knows from one poll to the next. Only one thread may call it. */
final class TopicPoller {
    /** Partitions and earliest offsets change seldom. */
    private static final int POLLS_PER_DESCRIPTION = 10;

    private final OffsetRequests requests;
    private final Clock clock;
    private final Map<String, TopicState.Offsets> known = new HashMap<>();
    private final Map<String, String> undescribed = new HashMap<>();
    private final Set<Map.Entry<String, String>> datedReaders = new HashSet<>();
    private int pollsUntilDescription;

    TopicPoller(OffsetRequests requests, Clock clock) {
        this.requests = requests;
        this.clock = clock;
    }

    /** Returns a state for every topic. Blocks. */
    Map<String, TopicState> poll(Map<String, List<TopicReader>> readers) throws InterruptedException {
        known.keySet().retainAll(readers.keySet());
        undescribed.keySet().retainAll(readers.keySet());
        datedReaders.removeIf(reader -> !readers.containsKey(reader.getKey()));
        Map<String, TopicState> states = new HashMap<>();
        try {
            boolean hasNewTopic = readers.keySet().stream()
                    .anyMatch(topic -> !known.containsKey(topic) && !undescribed.containsKey(topic));
            if (hasNewTopic || (!readers.isEmpty() && --pollsUntilDescription <= 0)) {
                describe(readers.keySet());
            }
            Map<String, String> failures = readEnds(readers);
            readers.keySet()
                    .forEach(topic -> states.put(
                            topic,
                            failures.containsKey(topic)
                                    ? new TopicState.Unknown(requireNonNull(failures.get(topic)))
                                    : requireNonNull(known.get(topic))));
        } catch (RuntimeException | LinkageError e) {
            // A login mechanism can need a library that is not there.
            readers.keySet().forEach(topic -> states.put(topic, new TopicState.Unknown(requests.describe(e))));
        }
        if (states.values().stream().allMatch(TopicState.Unknown.class::isInstance)) {
            // An open client would retry many times a second until the next poll.
            requests.close();
            pollsUntilDescription = 0;
        }
        return states;
    }

    private void describe(Set<String> topics) throws InterruptedException {
        pollsUntilDescription = POLLS_PER_DESCRIPTION;
        Answers<List<Integer>> partitions = requests.partitions(topics);
        Answers<Map<Integer, ListOffsetsResultInfo>> starts =
                requests.offsets(partitions.results(), topic -> OffsetSpec.earliest());
        undescribed.clear();
        undescribed.putAll(partitions.failures());
        undescribed.putAll(starts.failures());
        Instant now = clock.instant();
        starts.results().forEach((topic, offsets) -> {
            TopicState.Offsets before =
                    known.getOrDefault(topic, new TopicState.Offsets(now, Map.of(), Map.of(), now, List.of()));
            known.put(
                    topic,
                    new TopicState.Offsets(
                            before.askedAt(),
                            numbers(offsets),
                            before.ends(),
                            before.starts().keySet().equals(offsets.keySet()) ? before.partitionsSince() : now,
                            before.history()));
        });
    }

    /** Returns why some topics have no new end offsets. */
    private Map<String, String> readEnds(Map<String, List<TopicReader>> readers) throws InterruptedException {
        Map<String, Set<Integer>> partitions = new HashMap<>();
        known.forEach((topic, offsets) -> partitions.put(topic, offsets.starts().keySet()));
        partitions.keySet().removeAll(undescribed.keySet());
        Instant askedAt = clock.instant();
        Answers<Map<Integer, ListOffsetsResultInfo>> ends = requests.offsets(partitions, topic -> OffsetSpec.latest());
        Instant answeredAt = clock.instant();
        ends.results().forEach((topic, offsets) -> {
            TopicState.Offsets before = requireNonNull(known.get(topic));
            Sample sample = new Sample(answeredAt, numbers(offsets));
            boolean wasRecreated = new Sample(askedAt, before.ends()).isAheadOf(sample.ends());
            known.put(
                    topic,
                    new TopicState.Offsets(
                            askedAt,
                            before.starts(),
                            sample.ends(),
                            before.partitionsSince(),
                            wasRecreated ? List.of() : before.history()));
            addSamples(topic, List.of(sample), readers);
        });
        dateBacklogs(ends.results().keySet(), readers);
        if (!ends.failures().isEmpty()) {
            pollsUntilDescription = 0;
        }
        ends.failures().putAll(undescribed);
        return ends.failures();
    }

    /**
     * A reader that is behind when it is first seen has no sample that dates its backlog, so Kafka is asked for the first
     * records since its position was stored. Nothing earlier is asked for, since a producer can give records any time.
     */
    private void dateBacklogs(Set<String> topics, Map<String, List<TopicReader>> readers) throws InterruptedException {
        List<TopicReader> left = new ArrayList<>();
        for (String topic : topics) {
            TopicState.Offsets offsets = requireNonNull(known.get(topic));
            for (TopicReader reader : requireNonNull(readers.get(topic))) {
                if (datedReaders.add(Map.entry(topic, reader.table()))
                        && new Sample(reader.at(), offsets.ends()).isAheadOf(offsets.nextOffsets(reader))) {
                    left.add(reader);
                }
            }
        }
        while (!left.isEmpty()) {
            // One request can name a partition only once.
            Map<String, TopicReader> batch = new HashMap<>();
            left.removeIf(reader -> batch.putIfAbsent(reader.position().topic(), reader) == null);
            Map<String, Set<Integer>> partitions = new HashMap<>();
            batch.keySet()
                    .forEach(topic -> partitions.put(
                            topic, requireNonNull(known.get(topic)).ends().keySet()));
            requests.offsets(
                            partitions,
                            topic -> OffsetSpec.forTimestamp(
                                    requireNonNull(batch.get(topic)).at().toEpochMilli()))
                    .results()
                    .forEach((topic, firsts) ->
                            addSamples(topic, samplesAround(requireNonNull(batch.get(topic)), firsts), readers));
        }
    }

    private List<Sample> samplesAround(TopicReader reader, Map<Integer, ListOffsetsResultInfo> firsts) {
        TopicState.Offsets offsets = requireNonNull(known.get(reader.position().topic()));
        Map<Integer, Long> endsThen = new HashMap<>(offsets.ends());
        List<Sample> samples = new ArrayList<>();
        firsts.forEach((partition, first) -> {
            if (first.offset() >= 0) {
                endsThen.put(partition, first.offset());
                samples.add(new Sample(Instant.ofEpochMilli(first.timestamp()), Map.of(partition, first.offset() + 1)));
            }
        });
        samples.add(new Sample(reader.at(), endsThen));
        return samples;
    }

    private void addSamples(String topic, List<Sample> samples, Map<String, List<TopicReader>> readers) {
        TopicState.Offsets offsets = requireNonNull(known.get(topic));
        List<Sample> history = OffsetHistory.trim(
                Stream.concat(offsets.history().stream(), samples.stream()).toList(),
                requireNonNull(readers.get(topic)).stream()
                        .map(offsets::nextOffsets)
                        .toList());
        known.put(
                topic,
                new TopicState.Offsets(
                        offsets.askedAt(), offsets.starts(), offsets.ends(), offsets.partitionsSince(), history));
    }

    private static Map<Integer, Long> numbers(Map<Integer, ListOffsetsResultInfo> offsets) {
        return offsets.entrySet().stream()
                .collect(Collectors.toUnmodifiableMap(
                        Map.Entry::getKey, each -> each.getValue().offset()));
    }
}
