package io.hudiexporter.benchmark;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.hudiexporter.queues.Moto;
import io.hudiexporter.queues.NotifyingBucket;
import io.hudiexporter.stores.S3Proxy;
import io.hudiexporter.testing.Daemon;
import io.hudiexporter.testing.Eventually;
import io.hudiexporter.testing.Http;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** Two exporters on one bucket in moto, of which one reads the bucket's notifications from SQS. */
final class HintsBenchmark {
    private static final Duration SHORT_INTERVAL = Duration.ofMillis(250);
    private static final int INTERVALS = 120;
    private static final int QUIET_TABLES = 4;
    private static final int COMMITS = 21;

    private HintsBenchmark() {}

    static void run(Path folder, Report report) throws Exception {
        try (Moto moto = new Moto(folder)) {
            quietRequests(moto, folder, report);
            timeToWebhook(moto, folder, report);
        }
    }

    private static void quietRequests(Moto moto, Path folder, Report report) throws Exception {
        NotifyingBucket bucket = bucket(moto, "quiet", QUIET_TABLES);
        String interval = SHORT_INTERVAL.toMillis() + "ms";
        try (S3Proxy hintedS3 = new S3Proxy(moto.port());
                S3Proxy plainS3 = new S3Proxy(moto.port());
                Daemon hinted = serve(folder, interval, bucket.source(hintedS3.endpoint(), moto.port()), List.of());
                Daemon plain = serve(folder, interval, bucket.plainSource(plainS3.endpoint()), List.of())) {
            awaitStart(bucket, hinted, plain);
            int hintedBefore = hintedS3.requests().size();
            int plainBefore = plainS3.requests().size();
            long end = System.nanoTime() + SHORT_INTERVAL.toNanos() * INTERVALS;
            await().forever().until(() -> System.nanoTime() >= end);

            double tableIntervals = QUIET_TABLES * INTERVALS;
            double withHints = (hintedS3.requests().size() - hintedBefore) / tableIntervals;
            report.row(
                    "S3 requests of a quiet table for each interval, with hints",
                    Report.figure(withHints),
                    "without hints " + Report.figure((plainS3.requests().size() - plainBefore) / tableIntervals),
                    "at most 0.1",
                    withHints <= 0.1);
        }
    }

    private static void timeToWebhook(Moto moto, Path folder, Report report) throws Exception {
        NotifyingBucket bucket = bucket(moto, "commits", COMMITS);
        String s3 = "http://127.0.0.1:" + moto.port();
        Path secret = Files.writeString(
                folder.resolve("hook.secret"), "whsec_" + Base64.getEncoder().encodeToString(new byte[32]));
        try (Receiver hintedHook = new Receiver();
                Receiver plainHook = new Receiver();
                Daemon hinted = serve(folder, "1m", bucket.source(s3, moto.port()), hintedHook.settings(secret));
                Daemon plain = serve(folder, "1m", bucket.plainSource(s3), plainHook.settings(secret))) {
            awaitStart(bucket, hinted, plain);
            Map<String, Long> committedAt = new HashMap<>();
            for (int i = 0; i < COMMITS; i++) {
                String id = "commits.table" + i;
                committedAt.put(id, System.nanoTime());
                bucket.commit("table" + i, 1);
                hintedHook.arrival(id).get(2, MINUTES);
            }

            List<Double> withHints = hintedHook.sortedSecondsSince(committedAt);
            report.row(
                    "From a commit to its webhook, with hints: median and longest",
                    medianAndLongest(withHints),
                    "without hints " + medianAndLongest(plainHook.sortedSecondsSince(committedAt)),
                    "at most 5 s",
                    withHints.get(COMMITS - 1) <= 5);
        }
    }

    private static NotifyingBucket bucket(Moto moto, String name, int tables) throws Exception {
        NotifyingBucket bucket = new NotifyingBucket(moto, name, NotifyingBucket.Route.DIRECT);
        IntStream.range(0, tables).forEach(i -> bucket.createTable("table" + i));
        return bucket;
    }

    private static Daemon serve(Path parent, String interval, Object source, List<Object> webhooks) throws IOException {
        Path folder = Files.createTempDirectory(parent, "exporter");
        return Checkout.WORKING_TREE.serve(
                folder,
                "256m",
                Map.of(
                        "poll",
                        Map.of("interval", interval, "idle_interval", interval, "discovery_interval", "1h"),
                        "sources",
                        List.of(source),
                        "webhooks",
                        webhooks),
                folder.resolve("state"));
    }

    private static void awaitStart(NotifyingBucket bucket, Daemon hinted, Daemon plain) throws IOException {
        plain.http();
        Http http = hinted.http();
        Eventually.holds(() -> {
            assertThat(bucket.messagesLeft()).isZero();
            assertThat(http.scrape().value("hudi_exporter_notifications_up")).isOne();
        });
    }

    private static String medianAndLongest(List<Double> sorted) {
        return Report.seconds(sorted.get(sorted.size() / 2)) + ", " + Report.seconds(sorted.get(sorted.size() - 1));
    }

    /** Notes when each table's first webhook arrives. */
    private static final class Receiver implements AutoCloseable {
        private final Vertx vertx = Vertx.vertx();
        private final Map<String, CompletableFuture<Long>> arrivals = new ConcurrentHashMap<>();
        private final int port = vertx.createHttpServer()
                .requestHandler(request -> request.body().onSuccess(body -> {
                    arrival(body.toJsonObject().getString("table")).complete(System.nanoTime());
                    request.response().end();
                }))
                .listen(0, "127.0.0.1")
                .await()
                .actualPort();

        List<Object> settings(Path secret) {
            return List.of(Map.of(
                    "name",
                    "benchmark",
                    "url",
                    "http://127.0.0.1:" + port + "/",
                    "secret_file",
                    secret.toString(),
                    "kinds",
                    List.of("ingestion")));
        }

        CompletableFuture<Long> arrival(String table) {
            return arrivals.computeIfAbsent(table, unused -> new CompletableFuture<>());
        }

        List<Double> sortedSecondsSince(Map<String, Long> committedAt) throws Exception {
            List<Double> seconds = new ArrayList<>();
            for (Map.Entry<String, Long> commit : committedAt.entrySet()) {
                seconds.add((arrival(commit.getKey()).get(2, MINUTES) - commit.getValue()) / 1e9);
            }
            return seconds.stream().sorted().toList();
        }

        @Override
        public void close() {
            vertx.close().await();
        }
    }
}
