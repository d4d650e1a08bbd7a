package io.hudiexporter.diagnosis;

import static io.hudiexporter.diagnosis.Verdicts.hour;
import static io.hudiexporter.testing.MadeUpTable.START;
import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.diagnosis.rules.DiagnosisInput;
import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.diagnosis.rules.Rule;
import io.hudiexporter.diagnosis.rules.SeverityThresholds;
import io.hudiexporter.diagnosis.rules.Verdict;
import io.hudiexporter.diagnosis.rules.service.PlanStuck;
import io.hudiexporter.model.finding.CureStep;
import io.hudiexporter.model.finding.Finding;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.finding.Severity;
import io.hudiexporter.model.input.InputLag;
import io.hudiexporter.model.state.AuxiliaryFiles;
import io.hudiexporter.model.state.History;
import io.hudiexporter.model.state.PollResult;
import io.hudiexporter.model.state.Table;
import io.hudiexporter.model.state.TableSnapshot;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantState;
import io.hudiexporter.model.timeline.Timeline;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.poll.Probe;
import io.hudiexporter.settings.DeadlineSchedule;
import io.hudiexporter.settings.PipelineSettings;
import io.hudiexporter.settings.TableSettings;
import io.hudiexporter.settings.Threshold;
import io.hudiexporter.storage.StorageException;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.testing.Scrape;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class RuleFailureTest {
    private enum Part {
        THRESHOLDS,
        ARCHIVE,
        HEARTBEATS,
        MARKERS,
        VERDICT,
        CURE
    }

    /** No settings file gives a threshold without a duration, so a rule that compares with it throws. */
    private static final Threshold BROKEN = new Threshold.After(null);

    @TempDir
    Path lake;

    private MadeUpTable table;
    private TableSnapshot stuck;

    @BeforeEach
    void leaveACompactionStuck() throws IOException {
        table = new MadeUpTable(lake.resolve("t"), 9);
        table.planCompaction(START);
        stuck = new Probe(table.base()).at(hour(3)).poll();
    }

    static Stream<Arguments> partsAndErrors() {
        return EnumSet.range(Part.THRESHOLDS, Part.VERDICT).stream()
                .flatMap(part -> Stream.of(
                                new IllegalStateException("oops"),
                                new StackOverflowError(),
                                new NoClassDefFoundError("Gone"))
                        .map(error -> Arguments.of(part, error)));
    }

    @ParameterizedTest
    @MethodSource("partsAndErrors")
    void aRuleThatThrowsLosesOnlyItsOwnFinding(Part part, Throwable error) {
        Rule<PolledTable> broken = new TestRule<>(FindingKind.CLOCK_SKEW, null, part, error);
        PollResult poll = stuck.lastPoll();
        // Rules are asked about the archive only while some of it is unknown.
        PolledTable polled =
                PolledTable.of(stuck.table(), withParts(poll.timeline(), History.NONE, poll.auxiliary()), false);

        List<Finding> findings = diagnose(polled, List.of(broken, PlanStuck.COMPACTION));

        assertThat(findings).map(Finding::kind).containsExactly(FindingKind.COMPACTION_STUCK, FindingKind.RULE_FAILED);
        assertThat(findings.get(0)).isEqualTo(stuck.findings().get(0));
        assertThat(findings.get(1).summary())
                .startsWith("The exporter has a bug: the rule for clock_skew failed at RuleFailureTest.java:")
                .endsWith(" with " + error + ".")
                .containsOnlyOnce("failed");
    }

    @Test
    void aCureThatThrowsKeepsItsFinding() {
        List<Finding> findings = diagnose(
                PolledTable.of(stuck.table(), stuck.lastPoll(), false),
                List.of(new TestRule<>(FindingKind.CLOCK_SKEW, null, Part.CURE, new IllegalStateException())));

        assertThat(findings).map(Finding::kind).containsExactly(FindingKind.CLOCK_SKEW, FindingKind.RULE_FAILED);
        assertThat(findings.get(0).remedy()).startsWith("No steps can be given");
        assertThat(findings.get(1).summary()).contains("the cure for clock_skew failed");
    }

    @Test
    void aFindingWhoseCauseCannotBeFoundStillAlerts() {
        TimelineInstant withoutAction =
                new TimelineInstant("1", null, InstantState.REQUESTED, null, null, null, null, Map.of());

        List<Finding> findings = diagnose(
                PolledTable.of(stuck.table(), stuck.lastPoll(), false),
                List.of(new TestRule<>(FindingKind.RETRY_LOOP, withoutAction, null, null)));

        assertThat(findings)
                .allMatch(Finding::alerts)
                .map(Finding::kind)
                .containsExactly(FindingKind.RETRY_LOOP, FindingKind.RULE_FAILED);
        assertThat(findings.get(1).summary()).contains("the search for the cause of retry_loop failed");
    }

    @Test
    void aTableIsNotDormantIfThatCannotBeDecided() {
        PollResult poll = stuck.lastPoll();
        List<Instant> brokenRollbacks = Arrays.asList((Instant) null);
        AuxiliaryFiles auxiliary = new AuxiliaryFiles(
                new AuxiliaryFiles.MetadataStatus(START, 0, 0, null, null, List.of(), brokenRollbacks, List.of(), 0),
                null,
                Map.of(),
                null);

        List<Finding> findings = diagnose(
                PolledTable.of(stuck.table(), withParts(poll.timeline(), poll.history(), auxiliary), false),
                List.of(PlanStuck.COMPACTION));

        assertThat(findings)
                .allMatch(Finding::alerts)
                .map(Finding::kind)
                .containsExactly(FindingKind.COMPACTION_STUCK, FindingKind.RULE_FAILED);
        assertThat(findings.get(1).summary()).contains("the test for dormancy failed");
    }

    @Test
    void noCureIsGivenIfDataMayBeAtRisk() {
        PollResult poll = stuck.lastPoll();
        Timeline sound = poll.timeline();
        List<TimelineInstant> instants = new ArrayList<>(sound.instants());
        // Only the search for a pending rollback's target trips over the instant without a time.
        instants.add(
                new TimelineInstant("2", Action.ROLLBACK, InstantState.REQUESTED, null, null, null, null, Map.of()));
        instants.add(
                new TimelineInstant(null, Action.INDEXING, InstantState.REQUESTED, null, null, null, null, Map.of()));
        Timeline broken = new Timeline(
                sound.info(), sound.identity(), false, null, sound.zone(), instants, List.of(), Map.of(), null);

        List<Finding> findings = diagnose(
                PolledTable.of(stuck.table(), withParts(broken, poll.history(), poll.auxiliary()), false),
                List.of(new TestRule<>(FindingKind.CLOCK_SKEW, null, null, null)));

        assertThat(findings.get(0).remedy()).startsWith("No steps can be given");
        assertThat(findings.get(1).summary()).contains("the test for data at risk failed");
    }

    @Test
    void aRuleAboutAccessThatThrowsIsReportedToo() {
        Probe probe = new Probe(table.base(), Verdicts.with(FindingKind.TABLE_UNREADABLE, Severity.WARNING, BROKEN));
        probe.storage.fail(StorageException.Reason.FAILED, request -> true);

        assertThat(probe.poll().findings()).map(Finding::kind).containsExactly(FindingKind.RULE_FAILED);
    }

    @Test
    void theTableIsStillPolledAndTheFailureIsAWarningEvenWhileItIsDormant() throws IOException {
        Probe probe = new Probe(table.base(), Verdicts.with(FindingKind.COMPACTION_STUCK, Severity.WARNING, BROKEN));

        assertThat(Verdicts.of(probe.at(Verdicts.day(30)).poll())).containsExactly("rule_failed warning");
        Scrape scrape = probe.at(Verdicts.day(31)).scrape();
        assertThat(scrape.value("hudi_table_finding", "finding=rule_failed", "severity=warning"))
                .isOne();
        assertThat(scrape.value("hudi_table_last_poll_success_timestamp_seconds"))
                .isEqualTo(Scrape.seconds(Verdicts.day(31)));
    }

    @Test
    void aFailureIsNewOnlyAtItsFirstPoll() {
        Probe probe = new Probe(table.base(), Verdicts.with(FindingKind.COMPACTION_STUCK, Severity.WARNING, BROKEN));
        List<Finding> first = probe.at(hour(3)).poll().findings();
        List<Finding> second = probe.at(hour(4)).poll().findings();

        assertThat(Diagnosis.newRuleFailure(stuck.findings(), first)).contains(first.get(0));
        assertThat(Diagnosis.newRuleFailure(first, second)).isEmpty();
        assertThat(Diagnosis.newRuleFailure(second, stuck.findings())).isEmpty();
    }

    @Test
    void theFailureCanBeMutedOrTurnedOff() {
        for (TableSettings quiet : List.of(
                Verdicts.muting(FindingKind.RULE_FAILED),
                Verdicts.with(FindingKind.RULE_FAILED, Severity.WARNING, new Threshold.Off()))) {
            TableSettings settings = Verdicts.with(FindingKind.COMPACTION_STUCK, Severity.WARNING, BROKEN)
                    .overlaidWith(quiet);

            assertThat(Verdicts.of(new Probe(table.base(), settings).at(hour(3)).poll()))
                    .isEmpty();
        }
    }

    @Test
    void everyOtherKindOfFindingHasARule() {
        Table withDeadline = new Table(
                "lake.t",
                "lake",
                stuck.table().location(),
                TableSettings.NONE.withPipeline(
                        new PipelineSettings(null, null, new DeadlineSchedule("0 7 * * *", ZoneOffset.UTC))));
        List<InputLag> inputs = List.of(InputLag.of(InputLag.Kind.TABLE, "lake.a", null, false));

        assertThat(Diagnosis.thresholds(inputOf(PolledTable.of(withDeadline, stuck.lastPoll(), false)), inputs))
                .containsOnlyKeys(EnumSet.complementOf(EnumSet.of(FindingKind.RULE_FAILED)));
    }

    private PollResult withParts(Timeline timeline, History history, AuxiliaryFiles auxiliary) {
        PollResult poll = stuck.lastPoll();
        return new PollResult(poll.polledAt(), timeline, history, poll.observed(), auxiliary, poll.counts());
    }

    private static List<Finding> diagnose(PolledTable polled, List<Rule<PolledTable>> rules) {
        return Diagnosis.of(inputOf(polled), List.of(), rules).findings();
    }

    private static DiagnosisInput inputOf(PolledTable polled) {
        return new DiagnosisInput(
                polled.table(),
                polled,
                null,
                Duration.ofMinutes(1),
                START,
                polled.lastPoll().polledAt());
    }

    /** Always has a finding, and throws the error in the broken part. */
    private record TestRule<S>(FindingKind kind, TimelineInstant instant, Part broken, Throwable error)
            implements Rule<S> {
        @Override
        public Map<Severity, Threshold> defaultThresholds(S subject) {
            return unlessBroken(Part.THRESHOLDS, SeverityThresholds.after(Severity.WARNING, Duration.ZERO));
        }

        @Override
        public Optional<Verdict> evaluate(S subject, SeverityThresholds thresholds) {
            return unlessBroken(
                    Part.VERDICT,
                    Optional.of(new Verdict(
                            Severity.WARNING,
                            instant,
                            START,
                            "It holds.",
                            () -> unlessBroken(Part.CURE, List.of(CureStep.advice("Run a job."))))));
        }

        @Override
        public Optional<Instant> archiveFrom(S subject, SeverityThresholds thresholds) {
            return unlessBroken(Part.ARCHIVE, Optional.empty());
        }

        @Override
        public List<TimelineInstant> heartbeatsOf(S subject, SeverityThresholds thresholds) {
            return unlessBroken(Part.HEARTBEATS, List.of());
        }

        @Override
        public List<TimelineInstant> markersOf(S subject, SeverityThresholds thresholds) {
            return unlessBroken(Part.MARKERS, List.of());
        }

        private <T> T unlessBroken(Part part, T result) {
            if (part != broken) {
                return result;
            }
            if (error instanceof Error thrown) {
                throw thrown;
            }
            throw (RuntimeException) error;
        }
    }
}
