package io.hudiexporter.settings;

import io.hudiexporter.model.event.EventKind;
import java.time.Duration;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Where events are posted as annotations, and which.
 *
 * @param url with no trailing slash; null to post none
 * @param backfill how old an event from before the start may be
 */
public record GrafanaSettings(
        @Nullable String url,
        @Nullable String tokenFile,
        Duration backfill,
        Set<EventKind> kinds,
        long maxRequestsPerMinute) {

    public static final GrafanaSettings OFF = new GrafanaSettings(
            null,
            null,
            Duration.ofHours(24),
            Arrays.stream(EventKind.values()).filter(kind -> !kind.isRoutine()).collect(Collectors.toSet()),
            1_200);

    public GrafanaSettings {
        kinds = Set.copyOf(kinds);
    }

    public boolean isOn() {
        return url != null;
    }

    /** Replaces the values that are not null. */
    public GrafanaSettings overlaidWith(@Nullable String newUrl, @Nullable String newTokenFile) {
        return new GrafanaSettings(
                newUrl != null ? newUrl : url,
                newTokenFile != null ? newTokenFile : tokenFile,
                backfill,
                kinds,
                maxRequestsPerMinute);
    }
}
