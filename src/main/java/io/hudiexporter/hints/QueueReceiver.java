package io.hudiexporter.hints;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.hudiexporter.model.Hint;
import io.hudiexporter.model.Secrets;
import io.hudiexporter.storage.AwsCredentialsChain;
import io.hudiexporter.storage.StorageException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.DeleteMessageBatchRequestEntry;

/** Receives one SQS queue's messages on a thread of its own. A message is deleted whatever it says, since it is only a hint. */
public final class QueueReceiver implements AutoCloseable {
    private static final Pattern AWS_HOST = Pattern.compile("(?:^|\\.)sqs(?:-fips)?\\.([a-z]{2}(?:-[a-z]+)+-\\d)\\.");
    private static final int LONG_POLL_SECONDS = 20;
    private static final int MESSAGES_PER_REQUEST = 10;
    private static final Duration TIMEOUT = Duration.ofSeconds(LONG_POLL_SECONDS + 5L);
    private static final Duration PAUSE_AFTER_A_FAILURE = Duration.ofSeconds(5);

    /** A queue, and the Hadoop keys of the source that names it. */
    public record Queue(String url, Map<String, String> hadoop) {
        @Override
        public String toString() {
            return url;
        }
    }

    /** Is called on the receiver's thread. */
    public interface Listener {
        /** The queue has answered, perhaps with nothing. */
        void onAnswer(List<Hint> hints);

        void onFailure(String reason);
    }

    private final Queue queue;
    private final Listener listener;
    private final CountDownLatch stopping = new CountDownLatch(1);
    private volatile @Nullable SqsClient client;

    /** Until a deletion succeeds, an empty answer may only mean that the messages are hidden. */
    private boolean deletionFailed;

    public QueueReceiver(Queue queue, Listener listener) {
        this.queue = queue;
        this.listener = listener;
        Thread thread = new Thread(this::run, "sqs");
        thread.setDaemon(true);
        thread.start();
    }

    private void run() {
        try {
            boolean works = false;
            while (stopping.getCount() > 0) {
                works = receive(works);
                if (!works) {
                    var unused = stopping.await(PAUSE_AFTER_A_FAILURE.toMillis(), TimeUnit.MILLISECONDS);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            closeClient();
        }
    }

    /** The first request does not wait for a message, so that it soon shows whether the queue works. */
    private boolean receive(boolean workedBefore) {
        try {
            SqsClient sqs = client == null ? connect() : requireNonNull(client);
            client = sqs;
            List<software.amazon.awssdk.services.sqs.model.Message> messages = sqs.receiveMessage(
                            request -> request.queueUrl(queue.url())
                                    .maxNumberOfMessages(MESSAGES_PER_REQUEST)
                                    .waitTimeSeconds(workedBefore ? LONG_POLL_SECONDS : 0))
                    .messages();
            if (!messages.isEmpty()) {
                deletionFailed = true;
                sqs.deleteMessageBatch(request -> request.queueUrl(queue.url())
                        .entries(IntStream.range(0, messages.size())
                                .mapToObj(i -> DeleteMessageBatchRequestEntry.builder()
                                        .id(String.valueOf(i))
                                        .receiptHandle(messages.get(i).receiptHandle())
                                        .build())
                                .toList()));
                deletionFailed = false;
            }
            if (!deletionFailed) {
                listener.onAnswer(messages.stream()
                        .flatMap(message -> HintMessages.parse(message.body().getBytes(UTF_8)).stream())
                        .flatMap(List::stream)
                        .toList());
            }
            return true;
        } catch (RuntimeException | LinkageError e) {
            if (stopping.getCount() > 0) {
                listener.onFailure(Secrets.safeLine(
                        Secrets.among(queue.hadoop().entrySet()).mask(StorageException.detail(e))));
            }
            return false;
        }
    }

    private SqsClient connect() {
        URI url = URI.create(queue.url());
        Matcher host = AWS_HOST.matcher(url.getAuthority());
        return SqsClient.builder()
                .endpointOverride(url.resolve("/"))
                .region(Region.of(
                        host.find()
                                ? host.group(1)
                                : queue.hadoop().getOrDefault("fs.s3a.endpoint.region", "us-east-1")))
                .credentialsProvider(credentials())
                .overrideConfiguration(
                        calls -> calls.apiCallAttemptTimeout(TIMEOUT).retryStrategy(retries -> retries.maxAttempts(2)))
                .build();
    }

    private AwsCredentialsProvider credentials() {
        String id = queue.hadoop().get("fs.s3a.access.key");
        String secret = queue.hadoop().get("fs.s3a.secret.key");
        String token = queue.hadoop().get("fs.s3a.session.token");
        if (id == null || secret == null) {
            return new AwsCredentialsChain();
        }
        return StaticCredentialsProvider.create(
                token == null
                        ? AwsBasicCredentials.create(id, secret)
                        : AwsSessionCredentials.create(id, secret, token));
    }

    private void closeClient() {
        SqsClient open = client;
        if (open != null) {
            open.close();
        }
    }

    /** Closing the client ends a request that is waiting. */
    @Override
    public void close() {
        stopping.countDown();
        closeClient();
    }
}
