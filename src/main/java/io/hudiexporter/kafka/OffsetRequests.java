package io.hudiexporter.kafka;

import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.model.Secrets;
import io.hudiexporter.model.Text;
import io.hudiexporter.settings.KafkaSettings;
import io.hudiexporter.storage.StorageException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.DescribeTopicsResult;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.ListOffsetsResult;
import org.apache.kafka.clients.admin.ListOffsetsResult.ListOffsetsResultInfo;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.TopicPartitionInfo;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/** The requests to one cluster. Each covers many topics, and a topic that fails costs the others nothing. */
final class OffsetRequests implements AutoCloseable {
    private static final Pattern QUOTED = Pattern.compile("\"([^\"]{4,})\"|'([^']{4,})'");

    private final KafkaSettings settings;
    private final Duration timeout;
    private @Nullable Admin admin;

    /** The results by topic, and why each of the other topics has none. */
    record Answers<T>(Map<String, T> results, Map<String, String> failures) {
        Answers() {
            this(new HashMap<>(), new HashMap<>());
        }
    }

    OffsetRequests(KafkaSettings settings, Duration timeout) {
        this.settings = settings;
        this.timeout = timeout;
    }

    Answers<List<Integer>> partitions(Set<String> topics) throws InterruptedException {
        Answers<List<Integer>> answers = new Answers<>();
        DescribeTopicsResult result =
                admin().describeTopics(topics, new DescribeTopicsOptions().timeoutMs((int) timeout.toMillis()));
        for (Map.Entry<String, KafkaFuture<TopicDescription>> topic :
                result.topicNameValues().entrySet()) {
            await(topic.getValue(), topic.getKey(), answers)
                    .ifPresent(description -> answers.results()
                            .put(
                                    topic.getKey(),
                                    description.partitions().stream()
                                            .map(TopicPartitionInfo::partition)
                                            .toList()));
        }
        return answers;
    }

    /** Asks the same of every partition of a topic. */
    Answers<Map<Integer, ListOffsetsResultInfo>> offsets(
            Map<String, ? extends Collection<Integer>> partitions, Function<String, OffsetSpec> wanted)
            throws InterruptedException {
        Map<TopicPartition, OffsetSpec> request = new HashMap<>();
        partitions.forEach((topic, numbers) ->
                numbers.forEach(number -> request.put(new TopicPartition(topic, number), wanted.apply(topic))));
        Answers<Map<Integer, ListOffsetsResultInfo>> answers = new Answers<>();
        if (!request.isEmpty()) {
            ListOffsetsResult result =
                    admin().listOffsets(request, new ListOffsetsOptions().timeoutMs((int) timeout.toMillis()));
            for (TopicPartition partition : request.keySet()) {
                if (!answers.failures().containsKey(partition.topic())) {
                    await(result.partitionResult(partition), partition.topic(), answers)
                            .ifPresent(offset -> answers.results()
                                    .computeIfAbsent(partition.topic(), topic -> new HashMap<>())
                                    .put(partition.partition(), offset));
                }
            }
        }
        answers.results().keySet().removeAll(answers.failures().keySet());
        return answers;
    }

    private <T> Optional<T> await(KafkaFuture<T> answer, String topic, Answers<?> answers) throws InterruptedException {
        try {
            // The client ends the request at its timeout. This one is for a client whose thread has died.
            return Optional.of(answer.get(2 * timeout.toMillis(), TimeUnit.MILLISECONDS));
        } catch (ExecutionException e) {
            answers.failures().put(topic, describe(e));
            return Optional.empty();
        } catch (TimeoutException e) {
            throw new org.apache.kafka.common.errors.TimeoutException(e);
        }
    }

    private Admin admin() {
        if (admin == null) {
            Map<String, Object> keys =
                    new HashMap<>(Map.of(AdminClientConfig.CLIENT_ID_CONFIG, "hudi-timeline-exporter"));
            keys.putAll(settings.keys());
            ProtocolCheck.require(new AdminClientConfig(keys), timeout);
            admin = Admin.create(keys);
        }
        return admin;
    }

    /** Returns the rest of a sentence, with no secret in it. */
    String describe(Throwable failure) {
        Throwable cause = failure instanceof ExecutionException ? failure.getCause() : failure;
        if (cause instanceof UnknownTopicOrPartitionException) {
            return "it has no such topic";
        }
        if (cause instanceof org.apache.kafka.common.errors.TimeoutException) {
            return "no answer came within " + Text.duration(timeout)
                    + "; check the brokers, bootstrap.servers and security.protocol";
        }
        String detail = StorageException.detail(failure);
        // The parser's messages quote pieces of the text, which may be the password.
        if (detail.contains("JAAS") || detail.contains("LoginModule")) {
            return "sasl.jaas.config is missing or malformed, or names a login module that the exporter lacks";
        }
        Secrets inJaas = new Secrets(QUOTED.matcher(settings.keys().getOrDefault("sasl.jaas.config", ""))
                .results()
                .map(quoted -> requireNonNullElse(quoted.group(1), quoted.group(2)))
                .toList());
        return Secrets.safeLine(
                        inJaas.mask(Secrets.among(settings.keys().entrySet()).mask(detail)))
                .replaceFirst("\\.$", "");
    }

    /** The next request connects again. */
    @Override
    public void close() {
        if (admin != null) {
            Admin closing = admin;
            admin = null;
            closing.close(Duration.ZERO);
        }
    }
}
