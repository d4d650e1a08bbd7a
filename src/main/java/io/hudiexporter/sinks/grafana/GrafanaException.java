package io.hudiexporter.sinks.grafana;

import io.hudiexporter.model.Secrets;
import java.time.Duration;

/** A request to Grafana that did not succeed. The message is one line that names the cause, and never the token. */
final class GrafanaException extends Exception {

    enum Outcome {
        /** It had no effect, and may succeed later. */
        REFUSED,
        /** It had no effect, and never will. */
        INVALID,
        /** It may have had its effect, or may yet. */
        UNKNOWN
    }

    private final Outcome outcome;
    private final Duration retryAfter;

    GrafanaException(Outcome outcome, String message, Duration retryAfter) {
        super(Secrets.safeLine(message));
        this.outcome = outcome;
        this.retryAfter = retryAfter;
    }

    GrafanaException(Outcome outcome, String message) {
        this(outcome, message, Duration.ZERO);
    }

    Outcome outcome() {
        return outcome;
    }

    Duration retryAfter() {
        return retryAfter;
    }
}
