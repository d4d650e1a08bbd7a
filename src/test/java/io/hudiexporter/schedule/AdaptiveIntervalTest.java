package io.hudiexporter.schedule;

import static io.hudiexporter.testing.MadeUpTable.START;
import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.poll.Probe;
import io.hudiexporter.settings.PollSettings;
import io.hudiexporter.testing.Contents;
import io.hudiexporter.testing.MadeUpTable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdaptiveIntervalTest {
    @TempDir
    Path lake;

    @ParameterizedTest
    @CsvSource(textBlock = """
            # commits every, silent for, idle_interval, freshness, polled every
            PT1M,  PT0S,  ,     ,     PT1M
            PT30M, PT0S,  ,     ,     PT3M
            P1D,   PT0S,  ,     ,     PT5M
            PT1M,  PT20M, ,     ,     PT2M
            PT1M,  P30D,  PT1H, ,     PT1H
            P1D,   P30D,  PT1M, ,     PT1M
            P1D,   PT0S,  ,     PT8M, PT2M
            PT1M,  PT0S,  ,     PT1M, PT15S
            """)
    void aTableIsPolledByItsOwnRhythm(
            Duration gap, Duration silence, Duration idleInterval, Duration freshness, Duration expected)
            throws IOException {
        MadeUpTable table = tableCommittingEvery(gap);
        Instant now = START.plusSeconds(30).plus(silence);
        PollSettings settings =
                new PollSettings(Duration.ofMinutes(1), idleInterval, Duration.ofMinutes(15), Duration.ofMinutes(1), 1);

        assertThat(AdaptiveInterval.of(new Probe(table.base()).timeline(), null, now)
                        .interval(settings, freshness, now))
                .isEqualTo(expected);
    }

    @Test
    void aWriteThatHasJustBegunIsFollowedClosely() throws IOException {
        MadeUpTable table = tableCommittingEvery(Duration.ofDays(1));
        Instant now = START.plus(Duration.ofDays(1));
        table.request("deltacommit", now, Contents.EMPTY);

        assertThat(AdaptiveInterval.of(new Probe(table.base()).at(now).timeline(), null, now)
                        .interval(PollSettings.DEFAULTS, null, now))
                .isEqualTo(Duration.ofMinutes(1));
    }

    private MadeUpTable tableCommittingEvery(Duration gap) throws IOException {
        MadeUpTable table = new MadeUpTable(lake.resolve("t"), 9);
        for (int i = 0; i < 5; i++) {
            table.upsert(START.minus(gap.multipliedBy(i)), 1);
        }
        return table;
    }
}
