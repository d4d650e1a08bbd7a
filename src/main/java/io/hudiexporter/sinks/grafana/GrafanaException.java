package io.hudiexporter.sinks.grafana;

import io.hudiexporter.model.Secrets;
import java.time.Duration;

/** A request to Grafana that did not succeed. The message is one line that names the cause, and never the token. */
final class GrafanaException extends Exception {

    /** What became of the request. */
    enum Fate {
        /** It had no effect, and may succeed later. */
        REFUSED,
        /** It had no effect, and never will. */
        INVALID,
        /** It may have had its effect, or may yet. */
        UNKNOWN
    }

    private final Fate fate;
    private final Duration retryAfter;

    GrafanaException(Fate fate, String message, Duration retryAfter) {
        super(Secrets.safeLine(message));
        this.fate = fate;
        this.retryAfter = retryAfter;
    }

    GrafanaException(Fate fate, String message) {
        this(fate, message, Duration.ZERO);
    }

    Fate fate() {
        return fate;
    }

    Duration retryAfter() {
        return retryAfter;
    }
}
