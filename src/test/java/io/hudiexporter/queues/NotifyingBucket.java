package io.hudiexporter.queues;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.hudiexporter.hudi.time.InstantTime;
import io.hudiexporter.stores.SeaweedFs;
import io.hudiexporter.testing.Contents;
import io.hudiexporter.testing.MadeUpTable;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.NotificationConfiguration;
import software.amazon.awssdk.services.s3.model.TopicConfiguration;
import software.amazon.awssdk.services.sqs.model.QueueAttributeName;

/** A bucket in moto with tables below {@code lake/}, and a queue of the same name, set up as the manual says. */
public final class NotifyingBucket {
    /** How the bucket's messages reach the queue. */
    public enum Route {
        DIRECT,
        SNS,
        EVENTBRIDGE
    }

    final String name;
    private final Moto moto;
    private final ManualDocuments manual;
    private final NotificationConfiguration rule;

    public NotifyingBucket(Moto moto, String name, Route route) throws IOException, InterruptedException {
        this.moto = moto;
        this.name = name;
        manual = new ManualDocuments(name);
        String policy = manual.queuePolicy().toString();
        moto.s3.createBucket(request -> request.bucket(name));
        moto.sqs.createQueue(request -> request.queueName(name).attributes(Map.of(QueueAttributeName.POLICY, policy)));
        rule = switch (route) {
            case DIRECT ->
                NotificationConfiguration.builder()
                        .queueConfigurations(manual.bucketRule())
                        .build();
            case SNS -> throughTopic();
            case EVENTBRIDGE -> throughEventBridge();
        };
        startNotifying();
    }

    /** The settings of a source that does not read the queue. */
    public Map<String, Object> plainSource(String s3Endpoint) {
        return Map.of("name", name, "path", "s3://" + name + "/lake", "hadoop", SeaweedFs.hadoopKeys(s3Endpoint));
    }

    public Map<String, Object> source(String s3Endpoint, int sqsPort) {
        return source(s3Endpoint, sqsPort, name);
    }

    Map<String, Object> source(String s3Endpoint, int sqsPort, String queue) {
        Map<String, Object> source = new HashMap<>(plainSource(s3Endpoint));
        source.put("notifications", Map.of("sqs", queueUrl(sqsPort, queue)));
        return source;
    }

    /** A table of version 9 with a metadata table, which costs the most to watch. Each has one commit, an hour old. */
    public void createTable(String table) {
        String time = time(Instant.now().minusSeconds(3600));
        for (String timeline : List.of("/.hoodie/timeline/", "/.hoodie/metadata/.hoodie/timeline/")) {
            put("lake/" + table + timeline + time + "_" + time + ".deltacommit", Contents.upsert(1));
        }
        String properties = MadeUpTable.propertiesOf(9) + "hoodie.table.metadata.partitions=files\n";
        put("lake/" + table + "/.hoodie/hoodie.properties", properties.getBytes(UTF_8));
    }

    /** Writes only the completed file, so there is one message. Returns its key. */
    public String commit(String table, long inserts) {
        String time = time(Instant.now());
        String key = "lake/" + table + "/.hoodie/timeline/" + time + "_" + time + ".deltacommit";
        put(key, Contents.upsert(inserts));
        return key;
    }

    void planCompaction(String table, Instant at) {
        put("lake/" + table + "/.hoodie/timeline/" + time(at) + ".compaction.requested", Contents.plan(3));
    }

    void put(String key, byte[] content) {
        moto.s3.putObject(request -> request.bucket(name).key(key), RequestBody.fromBytes(content));
    }

    void startNotifying() {
        apply(rule);
    }

    void stopNotifying() {
        apply(NotificationConfiguration.builder().build());
    }

    void send(String message) {
        moto.sqs.sendMessage(request -> request.queueUrl(queueUrl()).messageBody(message));
    }

    /** The messages that have not been deleted, whether or not they were received. */
    public int messagesLeft() {
        return moto
                .sqs
                .getQueueAttributes(request -> request.queueUrl(queueUrl())
                        .attributeNames(
                                QueueAttributeName.APPROXIMATE_NUMBER_OF_MESSAGES,
                                QueueAttributeName.APPROXIMATE_NUMBER_OF_MESSAGES_NOT_VISIBLE))
                .attributes()
                .values()
                .stream()
                .mapToInt(Integer::parseInt)
                .sum();
    }

    /** Adds a queue to the topic of {@link Route#SNS}. */
    void subscribeNewQueue(String queue) throws IOException, InterruptedException {
        moto.sqs.createQueue(request -> request.queueName(queue));
        subscribe(queue);
    }

    private void apply(NotificationConfiguration configuration) {
        moto.s3.putBucketNotificationConfiguration(
                request -> request.bucket(name).notificationConfiguration(configuration));
    }

    private NotificationConfiguration throughTopic() throws IOException, InterruptedException {
        moto.callWithForm("sns", "CreateTopic", Map.of("Name", name));
        subscribe(name);
        return NotificationConfiguration.builder()
                .topicConfigurations(manual.bucketRule().stream()
                        .map(entry -> TopicConfiguration.builder()
                                .topicArn(arn("sns", name))
                                .eventsWithStrings(entry.eventsAsStrings())
                                .filter(entry.filter())
                                .build())
                        .toList())
                .build();
    }

    private void subscribe(String queue) throws IOException, InterruptedException {
        moto.callWithForm(
                "sns",
                "Subscribe",
                Map.of("TopicArn", arn("sns", name), "Protocol", "sqs", "Endpoint", arn("sqs", queue)));
    }

    private NotificationConfiguration throughEventBridge() throws IOException, InterruptedException {
        String pattern = new ObjectMapper()
                .writeValueAsString(
                        Map.of("source", List.of("aws.s3"), "detail", Map.of("bucket", Map.of("name", List.of(name)))));
        moto.callEventBridge("PutRule", Map.of("Name", name, "EventPattern", pattern));
        moto.callEventBridge(
                "PutTargets", Map.of("Rule", name, "Targets", List.of(Map.of("Id", "queue", "Arn", arn("sqs", name)))));
        return NotificationConfiguration.builder()
                .eventBridgeConfiguration(enabled -> {})
                .build();
    }

    private String queueUrl() {
        return queueUrl(moto.port(), name);
    }

    private static String queueUrl(int port, String queue) {
        return "http://127.0.0.1:" + port + "/" + Moto.ACCOUNT + "/" + queue;
    }

    private static String arn(String service, String resource) {
        return String.join(":", "arn:aws", service, Moto.REGION.id(), Moto.ACCOUNT, resource);
    }

    private static String time(Instant moment) {
        return InstantTime.format(moment, ZoneOffset.UTC);
    }
}
