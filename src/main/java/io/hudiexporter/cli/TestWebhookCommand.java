package io.hudiexporter.cli;

import io.hudiexporter.model.event.WebhookStatus;
import io.hudiexporter.settings.PollSettings;
import io.hudiexporter.settings.WebhookSettings;
import io.hudiexporter.settings.parse.ConfigFile;
import io.hudiexporter.settings.parse.SettingsException;
import io.hudiexporter.settings.parse.TypoSuggestions;
import io.hudiexporter.sinks.webhook.WebhookClient;
import io.hudiexporter.web.http.Json;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "test-webhook", description = "Send one test event to a webhook, and print what its receiver answers.")
final class TestWebhookCommand implements Callable<Integer> {
    private final ProcessEnvironment process;

    @Parameters(paramLabel = "NAME", description = "The webhook's name in the settings file.")
    private String name = "";

    @Option(names = "--config.file", paramLabel = "FILE", required = true, description = "The YAML settings file.")
    private String configFile = "";

    /** It has an event's fields, and a kind that no real event has. */
    record TestEventJson(
            String id,
            String table,
            String kind,
            @Nullable String instant,
            @Nullable String action,
            Instant timeMs,
            @Nullable Instant endMs,
            String title,
            String text,
            @Nullable String writer,
            @Nullable String url) {}

    TestWebhookCommand(ProcessEnvironment process) {
        this.process = process;
    }

    @Override
    public Integer call() {
        List<WebhookSettings> webhooks = ConfigFile.read(
                        configFile, PollSettings.DEFAULTS, process.paths(), process.environment())
                .webhooks();
        WebhookSettings webhook = webhooks.stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new SettingsException(configFile + " has no webhook named \"" + name + "\""
                        + (webhooks.isEmpty()
                                ? ""
                                : "; "
                                        + TypoSuggestions.suggest(
                                                name,
                                                webhooks.stream()
                                                        .map(WebhookSettings::name)
                                                        .toList()))));
        Instant now = process.clock().instant();
        String id = "test-" + now.toEpochMilli();
        String json = Json.oneLine(new TestEventJson(
                id,
                "test",
                "test",
                null,
                null,
                now,
                null,
                "A test event",
                "Sent by hudi-timeline-exporter test-webhook.",
                null,
                null));
        try (WebhookClient client = new WebhookClient()) {
            WebhookClient.Outcome outcome = client.send(webhook, id, json, now).join();
            if (outcome.result() != WebhookStatus.Result.DELIVERED) {
                throw new SettingsException("the test event did not reach " + name + ": " + outcome.reason());
            }
            process.out().println("The test event was delivered to " + name + ": " + outcome.reason() + ".");
            return 0;
        }
    }
}
