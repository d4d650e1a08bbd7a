package io.hudiexporter.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.diagnosis.rules.DiagnosisInput;
import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.model.finding.Finding;
import io.hudiexporter.model.state.PollResult;
import io.hudiexporter.model.state.TableSnapshot;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.poll.Probe;
import io.hudiexporter.settings.TableSettings;
import io.hudiexporter.testing.SampleTables;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A poll that finds nothing new keeps the last diagnosis, for exactly as long as the rules would repeat it. */
class KeptDiagnosisTest {
    private static final SampleTables CASES = new SampleTables(Path.of("src/test/resources/cases"));
    private static final Duration LONGEST_AGE = Duration.ofDays(40);

    @TempDir
    Path lake;

    static Stream<Arguments> tables() throws IOException {
        return Stream.concat(
                SampleTables.OURS.names().stream().map(name -> Arguments.of(name, SampleTables.OURS)),
                CASES.names().stream().map(name -> Arguments.of(name, CASES)));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("tables")
    void theRulesSayTheSameUntilTheDiagnosisExpires(String name, SampleTables samples) throws IOException {
        Random random = new Random(name.hashCode());
        TableSettings settings = random.nextInt(3) == 0 ? Verdicts.fresh(Duration.ofMinutes(217)) : TableSettings.NONE;
        Probe probe = new Probe(samples.unpack(name, lake.resolve("t")), settings).at(SampleTables.JUST_WRITTEN);
        Instant lastActivity = probe.timeline().instants().stream()
                .map(TimelineInstant::lastMoment)
                .filter(Objects::nonNull)
                .max(Comparator.naturalOrder())
                .orElse(SampleTables.JUST_WRITTEN);
        // By then the poll has read all that its findings need.
        probe.at(lastActivity.plus(Duration.ofHours(4))).poll();
        TableSnapshot table = probe.at(lastActivity.plus(LONGEST_AGE)).poll();

        Instant now = lastActivity.minusSeconds(7200);
        while (now.isBefore(lastActivity.plus(LONGEST_AGE))) {
            Diagnosis.Result kept = diagnose(table, now);
            if (kept.validUntil().isAfter(now)) {
                Diagnosis.Result atTheEnd = diagnose(table, kept.validUntil().minusNanos(1));
                assertThat(atTheEnd).as("kept from %s", now).satisfies(end -> {
                    assertThat(end.findings()).isEqualTo(kept.findings());
                    assertThat(end.readPlan()).isEqualTo(kept.readPlan());
                });
            }
            // A text that shows seconds or minutes expires too often to follow each step.
            Duration age = Duration.between(lastActivity, now).abs();
            Instant leastStep = now.plusMillis(1000 + random.nextLong(1 + age.toMillis() / 8));
            now = kept.validUntil().isAfter(leastStep) ? kept.validUntil() : leastStep;
        }
    }

    @Test
    void aQuietPollRunsNoRuleUntilTheTextOfAFindingChanges() throws IOException {
        Probe probe = Probe.ofSample("v9_1.2.0_archival_blocked", lake).after(Duration.ofDays(3));
        Finding first = probe.poll().findings().get(0);
        probe.at(first.since().plus(Duration.ofDays(4)));
        Finding kept = probe.poll().findings().get(0);
        assertThat(kept.summary()).contains("pending for 4d (limit 2h)");

        assertThat(probe.after(Duration.ofMillis(1)).poll().findings().get(0)).isSameAs(kept);
        assertThat(probe.after(Duration.ofHours(1)).poll().findings().get(0).summary())
                .contains("pending for 4d 1h (limit 2h)");
    }

    @Test
    void aClockThatIsSetBackEndsTheFindingsOfTheLaterTime() throws IOException {
        Probe probe = Probe.ofSample("v9_1.2.0_archival_blocked", lake).after(Duration.ofDays(3));
        List<Finding> findings = probe.poll().findings();
        assertThat(Verdicts.of(probe.poll())).contains("compaction_stuck warning");

        probe.at(findings.get(0).since().plus(Duration.ofMinutes(30)));
        assertThat(Verdicts.of(probe.poll())).doesNotContain("compaction_stuck warning");
    }

    private static Diagnosis.Result diagnose(TableSnapshot table, Instant now) {
        PollResult last = table.lastPoll();
        PollResult moved =
                new PollResult(now, last.timeline(), last.history(), last.observed(), last.auxiliary(), last.counts());
        PolledTable polled = PolledTable.of(table.table(), moved, false);
        return Diagnosis.of(new DiagnosisInput(table.table(), polled, null, Duration.ofMinutes(1), now, now));
    }
}
