package io.hudiexporter.poll;

import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.model.state.History;
import io.hudiexporter.model.state.PollResult;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.TimelineInstant;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RestoredHistoryTest {
    @ParameterizedTest
    @ValueSource(strings = {"v6_0.15.0_mor_healthy", "v9_1.2.0_mor_healthy"})
    void afterARestartTheHistoryIsTheSameAndKeepsNoCopyOfAnActiveInstant(String name, @TempDir Path folder)
            throws Exception {
        Probe probe = Probe.ofSample(name, folder);
        History before = probe.poll().lastPoll().history();

        PollResult after = probe.restart().poll().lastPoll();

        assertThat(after.history()).isEqualTo(before);
        TimelineInstant newest = after.history().lastCompleted().get(Action.DELTACOMMIT);
        assertThat(after.timeline().instants())
                .anySatisfy(listed -> assertThat(listed).isSameAs(newest));
        assertThat(after.history().ingestion().commits().lastKey()).isSameAs(newest.time());
    }
}
