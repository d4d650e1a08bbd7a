package io.hudiexporter.notifications;

import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.notifications.WebhookReceiver.Answer;
import io.hudiexporter.testing.Daemon;
import io.hudiexporter.testing.Eventually;
import io.hudiexporter.testing.Http;
import io.hudiexporter.testing.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the packaged jar logs and prints about webhooks whose URLs and headers hold secrets. */
class WebhookOutputIT {
    private static final String TOKEN = "header-token-31c7";
    private static final String IN_PATH = "path-secret-9d2e";
    private static final String IN_QUERY = "query-secret-55ab";

    @TempDir
    Path folder;

    private ExporterFolder exporters;
    private WebhookReceiver receiver;
    private CommittingTable orders;

    @BeforeEach
    void configure() throws IOException {
        exporters = new ExporterFolder(folder);
        receiver = new WebhookReceiver(folder);
        orders = new CommittingTable(folder, "orders");
        WebhookReceiver stopped = new WebhookReceiver(folder);
        stopped.close();
        String header = "headers: {Authorization: \"Bearer ${env:TOKEN}\"}";
        String webhooks = receiver.entry("airflow", header) + stopped.entry("stopped", header);
        exporters.configure(ExporterFolder.OFTEN + "webhooks:\n"
                + webhooks.replace("/hook", "/hook/" + IN_PATH + "?key=" + IN_QUERY));
    }

    @AfterEach
    void stop() {
        receiver.close();
    }

    @Test
    void theDebugLogNamesWebhooksAndRefusedEventsButNoSecret() throws Exception {
        List<Answer> answers = List.of(Answer.of(422), Answer.HANG_UP, Answer.OK, Answer.of(500), Answer.OK);
        receiver.answer(event -> answers.get(receiver.requests().size() - 1));
        try (Daemon exporter = exporters.startPackaged(Map.of("TOKEN", TOKEN), "debug")) {
            Http http = exporter.http();
            orders.commit();
            List<String> delivered = List.of(orders.commit(), orders.commit());
            Eventually.holds(() -> assertThat(receiver.accepted(orders)).isEqualTo(delivered));
            Eventually.holds(() -> assertThat(exporter.output()).containsPattern("level=WARN.*webhook=stopped"));
            assertHasNoSecret(
                    http.get("/metrics").body() + http.get("/api/v1/status").body());

            assertThat(exporter.terminate()).isZero();
            String refused = receiver.requests().get(0).event().get("id").asText();
            assertThat(exporter.output().lines())
                    .anySatisfy(line -> assertThat(line).contains("webhook=airflow", refused, "422"));
            assertHasNoSecret(exporter.output());
        }
        assertAllRequestsHadTheSecrets();
    }

    @Test
    void testWebhookSendsOneSignedEventAndSaysHowItWent() throws Exception {
        Programs.Outcome delivered = testWebhook("airflow");
        assertThat(delivered.exitCode()).as(delivered.output()).isZero();
        assertThat(delivered.output()).contains("airflow");
        assertThat(receiver.requests())
                .map(request -> request.event().get("kind").asText())
                .containsExactly("test");

        receiver.answer(event -> Answer.of(403));
        Programs.Outcome refused = testWebhook("airflow");
        assertThat(refused.exitCode()).as(refused.output()).isOne();
        assertThat(refused.output()).contains("403");
        assertThat(receiver.requests()).hasSize(2);
        assertAllRequestsHadTheSecrets();

        Programs.Outcome unreachable = testWebhook("stopped");
        assertThat(unreachable.exitCode()).as(unreachable.output()).isOne();
        assertHasNoSecret(delivered.output() + refused.output() + unreachable.output());
    }

    private Programs.Outcome testWebhook(String name) throws Exception {
        List<String> command = new ArrayList<>(List.of("env", "TOKEN=" + TOKEN));
        command.addAll(Daemon.java(Daemon.packagedJar()));
        command.addAll(List.of("test-webhook", name, "--config.file=" + folder.resolve(ExporterFolder.SETTINGS_FILE)));
        return Programs.run("", command.toArray(String[]::new));
    }

    private void assertAllRequestsHadTheSecrets() {
        assertThat(receiver.requests()).isNotEmpty().allSatisfy(request -> {
            assertThat(request.target()).isEqualTo("/hook/" + IN_PATH + "?key=" + IN_QUERY);
            assertThat(request.headers().allValues("Authorization")).containsExactly("Bearer " + TOKEN);
        });
    }

    private void assertHasNoSecret(String text) {
        assertThat(text)
                .doesNotContain(TOKEN, IN_PATH, IN_QUERY, receiver.secret().substring("whsec_".length()));
    }
}
