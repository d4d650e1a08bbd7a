package io.hudiexporter.diagnosis.rules;

import io.hudiexporter.model.state.PollFailure;
import io.hudiexporter.model.state.Table;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What a table is judged on.
 *
 * @param polled its last good poll
 * @param failure why its latest poll failed
 * @param watchedSince null when there is only this one look, so nothing can be waited for
 */
public record DiagnosisInput(
        Table table,
        @Nullable PolledTable polled,
        @Nullable PollFailure failure,
        Duration pollInterval,
        @Nullable Instant watchedSince,
        Instant now) {}
