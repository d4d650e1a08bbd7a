package io.hudiexporter.streams;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringSerializer;

/** A topic on a {@link Broker}. Each change is complete when its method returns. */
public record Topic(Broker broker, String name) {
    public static Topic create(Broker broker, String name, int partitions) {
        broker.administer(admin -> admin.createTopics(List.of(new NewTopic(name, partitions, (short) 1)))
                .all());
        return new Topic(broker, name);
    }

    /** The records are sent as one batch, so a reader sees all of them or none. Each has a value of its own. */
    public void produce(int partition, int records) {
        Map<String, Object> settings = Map.of(
                "bootstrap.servers",
                broker.address,
                "linger.ms",
                10_000,
                "retry.backoff.ms",
                20,
                "enable.idempotence",
                false);
        try (KafkaProducer<String, String> producer =
                new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
            List<Future<RecordMetadata>> sent = Stream.generate(
                            () -> UUID.randomUUID().toString())
                    .limit(records)
                    .map(value -> producer.send(new ProducerRecord<>(name, partition, null, value)))
                    .toList();
            producer.flush();
            assertThat(sent).allSatisfy(record -> assertThat(record).succeedsWithin(Duration.ZERO));
        }
    }

    void growTo(int partitions) {
        broker.administer(admin -> admin.createPartitions(Map.of(name, NewPartitions.increaseTo(partitions)))
                .all());
    }

    /** As retention does. */
    void deleteBefore(int partition, long offset) {
        broker.administer(admin -> admin.deleteRecords(
                        Map.of(new TopicPartition(name, partition), RecordsToDelete.beforeOffset(offset)))
                .all());
    }
}
