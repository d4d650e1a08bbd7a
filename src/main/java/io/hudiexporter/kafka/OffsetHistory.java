package io.hudiexporter.kafka;

import io.hudiexporter.model.input.TopicState.Sample;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Keeps the end offsets that some reader of a topic has not reached, since Kafka does not say when an offset was written. */
final class OffsetHistory {
    private static final int MAX_SAMPLES = 32;

    private OffsetHistory() {}

    /** Returns the samples that are still needed, oldest first. The readers are given by their next offsets. */
    static List<Sample> trim(List<Sample> samples, List<Map<Integer, Long>> readers) {
        List<Sample> kept = new ArrayList<>();
        for (Sample sample :
                samples.stream().sorted(Comparator.comparing(Sample::at)).toList()) {
            boolean isNews = kept.isEmpty()
                    || !sample.ends().equals(kept.get(kept.size() - 1).ends());
            if (isNews && readers.stream().anyMatch(sample::isAheadOf)) {
                kept.add(sample);
            }
        }
        while (kept.size() > MAX_SAMPLES) {
            kept.remove(leastNeeded(kept, readers));
        }
        return List.copyOf(kept);
    }

    /** The sample whose loss leaves the shortest gap. The first that a reader has not reached goes last. */
    private static int leastNeeded(List<Sample> samples, List<Map<Integer, Long>> readers) {
        Set<Sample> inUse = readers.stream()
                .flatMap(next -> samples.stream()
                        .filter(sample -> sample.isAheadOf(next))
                        .limit(1))
                .collect(Collectors.toSet());
        return IntStream.range(1, samples.size() - 1)
                .boxed()
                .min(Comparator.comparing((Integer i) -> inUse.contains(samples.get(i)))
                        .thenComparing(i -> Duration.between(
                                samples.get(i - 1).at(), samples.get(i + 1).at())))
                .orElseThrow();
    }
}
