package io.hudiexporter.settings;

import io.hudiexporter.model.event.EventKind;
import java.net.URI;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A receiver of events. Its URL, its secret and its headers' values must not be logged.
 *
 * @param secret as Standard Webhooks writes it; null to sign nothing
 * @param match a pattern for table ids
 */
public record WebhookSettings(
        String name, URI url, @Nullable String secret, Map<String, String> headers, Set<EventKind> kinds, Glob match) {
    public WebhookSettings {
        headers = Map.copyOf(headers);
        kinds = Set.copyOf(kinds);
    }

    public boolean wants(String table, EventKind kind) {
        return kinds.contains(kind) && match.matches(table);
    }

    @Override
    public String toString() {
        return name;
    }
}
