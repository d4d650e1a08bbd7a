package io.hudiexporter.pipeline;

import io.hudiexporter.model.input.TopicReader;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * What linking asks of the polls. It is filled during one linking, and not changed afterwards.
 *
 * @param archivesFrom the oldest moment at which a reader stands, by the input's id
 * @param unreadArchives the inputs whose last polls did not know of that
 * @param checkpoints the tables whose checkpoints should be read again
 * @param duePolls when a table that is polled seldom has to be polled for a verdict to come on time, by its id
 * @param topics the readers of topics, by the cluster's name
 * @param causes the tables whose findings may explain those of their readers
 * @param mistakes what is wrong with the declared inputs, as sentences
 */
public record Needs(
        Map<String, Instant> archivesFrom,
        Set<String> unreadArchives,
        Set<String> checkpoints,
        Map<String, Instant> duePolls,
        Map<String, List<TopicReader>> topics,
        Set<String> causes,
        Set<String> mistakes) {
    public Needs() {
        this(
                new HashMap<>(),
                new HashSet<>(),
                new HashSet<>(),
                new HashMap<>(),
                new HashMap<>(),
                new HashSet<>(),
                new TreeSet<>());
    }
}
