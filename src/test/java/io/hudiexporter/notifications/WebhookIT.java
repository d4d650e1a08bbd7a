package io.hudiexporter.notifications;

import static io.hudiexporter.notifications.ExporterFolder.OFTEN;
import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.cli.TestExporter;
import io.hudiexporter.notifications.WebhookReceiver.Answer;
import io.hudiexporter.notifications.WebhookReceiver.Request;
import io.hudiexporter.testing.Eventually;
import io.hudiexporter.testing.Http;
import io.hudiexporter.testing.Scrape;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WebhookIT {
    private static final String WAITING = "hudi_exporter_webhook_waiting_events";
    private static final String OLDEST = "hudi_exporter_webhook_oldest_waiting_timestamp_seconds";

    @TempDir
    Path folder;

    private ExporterFolder exporters;
    private WebhookReceiver receiver;
    private CommittingTable orders;

    @BeforeEach
    void create() throws IOException {
        exporters = new ExporterFolder(folder);
        receiver = new WebhookReceiver(folder);
        orders = new CommittingTable(folder, "sales/orders");
        orders.commit();
    }

    @AfterEach
    void stop() {
        receiver.close();
    }

    @Test
    void aWebhookGetsTheNewEventsOfItsKindsAndTablesAsTheApiGivesThem() throws Exception {
        CommittingTable clicks = new CommittingTable(folder, "web/clicks");
        try (WebhookReceiver everything = new WebhookReceiver(folder);
                TestExporter exporter = start(
                        receiver.entry("sales", "kinds: [ingestion]", "match: \"lake.sales.*\""),
                        everything.entry("all"))) {
            String click = clicks.commit();
            String clean = orders.clean();
            String commit = orders.commit();

            awaitCount(exporter.http, "all", "delivered", 3);
            awaitCount(exporter.http, "sales", "delivered", 1);
            assertThat(everything.accepted(orders)).containsExactly(clean, commit);
            assertThat(everything.accepted(clicks)).containsExactly(click);
            assertThat(receiver.requests())
                    .map(Request::event)
                    .containsExactly(exporter.http
                            .json("/api/v1/events?kind=ingestion&limit=1&table=" + orders.id)
                            .at("/events/0"));
        }
    }

    @Test
    void aReceiverThatHangsDelaysNoOtherAndCatchesUpLater() throws Exception {
        CountDownLatch recovered = new CountDownLatch(1);
        try (WebhookReceiver hung = new WebhookReceiver(folder);
                TestExporter exporter = start(hung.entry("hung"), receiver.entry("live"))) {
            hung.answer(event -> {
                recovered.await();
                return Answer.OK;
            });
            Instant before = Instant.now();
            String first = orders.commit();
            Eventually.holds(() -> assertThat(hung.tried(orders)).contains(first));
            Instant after = Instant.now();
            List<String> all = List.of(first, orders.commit(), orders.commit());

            awaitCount(exporter.http, "live", "delivered", 3);
            assertThat(count(exporter.http, "hung", "failed"))
                    .as("the first request has not timed out yet")
                    .isZero();
            assertThat(receiver.accepted(orders)).isEqualTo(all);
            assertThat(hung.tried(orders)).containsExactly(first);
            awaitWaiting(exporter.http, "live", 0);
            Scrape scrape = exporter.http.scrape();
            assertThat(scrape.value(WAITING, "webhook=hung")).isPositive();
            assertThat(scrape.value(OLDEST, "webhook=hung")).isBetween(Scrape.seconds(before), Scrape.seconds(after));
            assertThat(scrape.value(OLDEST, "webhook=live")).isNull();

            recovered.countDown();
            awaitCount(exporter.http, "hung", "delivered", 3);
            assertThat(hung.accepted(orders)).isEqualTo(all);
        }
    }

    @Test
    void anEventThatIsRefusedForGoodIsSkipped() throws Exception {
        List<Integer> statuses = List.of(400, 406, 409, 410, 413, 415, 422, 200);
        receiver.answer(event -> Answer.of(statuses.get(receiver.requests().size() - 1)));
        try (TestExporter exporter = start(receiver.entry("jobs"))) {
            for (int i = 0; i < statuses.size(); i++) {
                orders.commit();
            }

            awaitCount(exporter.http, "jobs", "delivered", 1);
            assertThat(count(exporter.http, "jobs", "rejected")).isEqualTo(7);
            assertThat(count(exporter.http, "jobs", "failed")).isZero();
            assertThat(receiver.tried(orders)).isEqualTo(orders.commits().subList(1, 9));
        }
    }

    @Test
    void aRedirectIsNotFollowedAndRetryAfterIsObeyed() throws Exception {
        try (WebhookReceiver elsewhere = new WebhookReceiver(folder);
                TestExporter exporter = start(receiver.entry("jobs"))) {
            List<Answer> answers = List.of(
                    new Answer(429, Map.of("Retry-After", "2")),
                    Answer.OK,
                    new Answer(307, Map.of("Location", elsewhere.url())),
                    Answer.OK);
            receiver.answer(event -> answers.get(receiver.requests().size() - 1));
            String first = orders.commit();
            String second = orders.commit();

            awaitCount(exporter.http, "jobs", "delivered", 2);
            assertThat(receiver.tried(orders)).containsExactly(first, first, second, second);
            assertThat(elsewhere.requests()).isEmpty();
            assertThat(count(exporter.http, "jobs", "failed")).isEqualTo(2);
            List<Request> requests = receiver.requests();
            assertThat(Duration.between(requests.get(0).at(), requests.get(1).at()))
                    .isGreaterThan(Duration.ofMillis(1_900));
        }
    }

    @Test
    void waitingEventsGoToTheUrlAndWithTheSecretOfAReload() throws Exception {
        receiver.answer(event -> Answer.of(404));
        try (WebhookReceiver moved = new WebhookReceiver(folder);
                TestExporter exporter = start(receiver.entry("jobs"))) {
            List<String> waiting = List.of(orders.commit(), orders.commit());
            awaitWaiting(exporter.http, "jobs", 2);

            moved.changeSecret("the second secret of 32 bytes...");
            reload(exporter.http, moved.entry("jobs"));

            awaitWaiting(exporter.http, "jobs", 0);
            assertThat(moved.accepted(orders)).isEqualTo(waiting);
        }
    }

    @Test
    void aWebhookThatIsRemovedAndAddedAgainBeginsAnew() throws Exception {
        receiver.answer(event -> Answer.of(503));
        try (TestExporter exporter = start(receiver.entry("jobs"))) {
            orders.commit();
            awaitWaiting(exporter.http, "jobs", 1);

            reload(exporter.http);
            Eventually.holds(
                    () -> assertThat(exporter.http.scrape().all(WAITING)).isEmpty());
            try (WebhookReceiver later = new WebhookReceiver(folder)) {
                reload(exporter.http, later.entry("jobs"));
                String commit = orders.commit();

                Eventually.holds(() -> assertThat(later.accepted(orders)).contains(commit));
                assertThat(later.tried(orders)).containsExactly(commit);
            }
        }
    }

    @Test
    void aNormalRestartRepeatsNothingAndLosesNothing() throws Exception {
        try (TestExporter exporter = start(receiver.entry("jobs"))) {
            orders.commit();
            awaitCount(exporter.http, "jobs", "delivered", 1);
        }
        orders.commit();
        try (TestExporter exporter = exporters.start()) {
            awaitCount(exporter.http, "jobs", "delivered", 1);
            assertThat(receiver.tried(orders)).isEqualTo(orders.commits().subList(1, 3));
        }
    }

    private TestExporter start(String... webhooks) throws IOException {
        configure(webhooks);
        return exporters.start();
    }

    private void reload(Http http, String... webhooks) throws Exception {
        configure(webhooks);
        HttpResponse<String> answer = http.send("POST", "/-/reload", HttpResponse.BodyHandlers.ofString());
        assertThat(answer.statusCode()).as(answer.body()).isEqualTo(200);
    }

    private void configure(String... webhooks) throws IOException {
        exporters.configure(OFTEN + (webhooks.length == 0 ? "" : "webhooks:\n" + String.join("", webhooks)));
    }

    private static Double count(Http http, String webhook, String result) throws Exception {
        return http.scrape().value("hudi_exporter_webhook_events_total", "webhook=" + webhook, "result=" + result);
    }

    private static void awaitCount(Http http, String webhook, String result, double expected) {
        Eventually.holds(() -> assertThat(count(http, webhook, result)).isEqualTo(expected));
    }

    private static void awaitWaiting(Http http, String webhook, double expected) {
        Eventually.holds(() ->
                assertThat(http.scrape().value(WAITING, "webhook=" + webhook)).isEqualTo(expected));
    }
}
