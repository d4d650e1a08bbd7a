package io.hudiexporter.pipeline;

import io.hudiexporter.model.Text;
import io.hudiexporter.model.input.Backlog;
import io.hudiexporter.model.input.InputLag;
import io.hudiexporter.model.input.TopicReader;
import io.hudiexporter.model.input.TopicState;
import java.time.Instant;
import java.util.Map;

/** How far a writer is behind a topic. */
final class TopicLag {
    private TopicLag() {}

    static InputLag of(InputLag input, String cluster, TopicReader reader, TopicState state) {
        if (!(state instanceof TopicState.Offsets topic)) {
            return input.withProblem("The lag behind the topic " + input.name() + " is unknown, because the cluster "
                    + cluster + " cannot be asked: " + ((TopicState.Unknown) state).reason() + ".");
        }
        Map<Integer, Long> next = topic.nextOffsets(reader);
        long waiting = 0;
        long lost = 0;
        for (Map.Entry<Integer, Long> partition : next.entrySet()) {
            Long end = topic.ends().get(partition.getKey());
            if (end == null) {
                // The writer has found a partition that is newer than the last description of the topic.
                return input;
            }
            if (end < partition.getValue() && topic.askedAt().isAfter(reader.at())) {
                return input.withProblem("The writer's position is beyond the end of the topic " + input.name()
                        + ". The topic was created again, or is not in the cluster " + cluster + ".");
            }
            waiting += Math.max(0, end - partition.getValue());
            lost += Math.max(
                    0, Math.min(end, topic.starts().getOrDefault(partition.getKey(), 0L)) - partition.getValue());
        }
        Instant since = topic.history().stream()
                .filter(sample -> sample.isAheadOf(next))
                .map(TopicState.Sample::at)
                .findFirst()
                .orElse(topic.askedAt());
        InputLag lag = input.withBacklog(waiting == 0 ? Backlog.EMPTY : new Backlog(waiting, waiting, since));
        return lost == 0
                ? lag
                : lag.withLostData("Retention has removed " + Text.count(lost, "record") + " of the topic "
                        + input.name() + " that the writer never read.");
    }
}
