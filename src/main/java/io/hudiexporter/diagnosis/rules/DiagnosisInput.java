package io.hudiexporter.diagnosis.rules;

import io.hudiexporter.model.state.PollFailure;
import io.hudiexporter.model.state.Table;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * All that a diagnosis of one table may use.
 *
 * @param polled the last good poll; null if there has been none
 * @param failure why the latest poll failed; null if it succeeded
 * @param watchedSince null for a one-time poll, which cannot wait for a condition to last
 */
public record DiagnosisInput(
        Table table,
        @Nullable PolledTable polled,
        @Nullable PollFailure failure,
        Duration pollInterval,
        @Nullable Instant watchedSince,
        Instant now) {}
