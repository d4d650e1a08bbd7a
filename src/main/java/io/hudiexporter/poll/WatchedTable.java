package io.hudiexporter.poll;

import io.hudiexporter.diagnosis.Diagnosis;
import io.hudiexporter.diagnosis.rules.DiagnosisInput;
import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.diagnosis.rules.SeverityThresholds;
import io.hudiexporter.hudi.TableTimelines;
import io.hudiexporter.model.Secrets;
import io.hudiexporter.model.finding.Finding;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.input.InputLag;
import io.hudiexporter.model.input.TableLinks;
import io.hudiexporter.model.input.WriterPositions;
import io.hudiexporter.model.state.PollFailure;
import io.hudiexporter.model.state.PollResult;
import io.hudiexporter.model.state.Table;
import io.hudiexporter.model.state.TableSnapshot;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.pipeline.ArchivedCommits;
import io.hudiexporter.pipeline.InputTimeline;
import io.hudiexporter.pipeline.PipelineTable;
import io.hudiexporter.query.TableQueries;
import io.hudiexporter.schedule.AdaptiveInterval;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One table's latest snapshot, and the ways to replace it. Any thread may call it, and nothing in it blocks. It is tied
 * to the table's path alone, so it outlives a reload that gives the table another id, source or zone.
 */
public final class WatchedTable {
    private static final Logger LOG = LoggerFactory.getLogger(WatchedTable.class);
    private static final Duration KEPT_WHEN_GONE = Duration.ofHours(24);

    private final Clock clock;
    private final @Nullable Instant watchedSince;

    private volatile TableAssignment assignment;
    private volatile TableSnapshot snapshot;
    private volatile @Nullable AdaptiveInterval adaptiveInterval;
    private volatile WriterPositions positions = WriterPositions.NONE;
    private volatile @Nullable Instant readersFrom;
    private volatile boolean checkpointIsWanted;

    private ArchivedCommits unreadCommits = ArchivedCommits.NONE;
    private @Nullable TableTimelines lastTimelines;
    private @Nullable PolledTable lastPolled;
    private @Nullable Diagnosed lastDiagnosis;

    private record Diagnosed(PolledTable polled, Diagnosis.Result result) {
        boolean holdsFor(PolledTable later) {
            Instant now = later.lastPoll().polledAt();
            // The system's clock can be set back.
            return later.hasSameFactsAs(polled)
                    && now.isBefore(result.validUntil())
                    && !now.isBefore(polled.lastPoll().polledAt());
        }
    }

    WatchedTable(TableAssignment assignment, PollMode mode, Clock clock) {
        this.assignment = assignment;
        this.clock = clock;
        this.watchedSince = mode == PollMode.WATCHING ? clock.instant() : null;
        this.snapshot = new TableSnapshot(assignment.table(), null, null, List.of(), null, TableLinks.NONE);
    }

    public TableAssignment assignment() {
        return assignment;
    }

    public Table table() {
        return assignment.table();
    }

    public TableSnapshot snapshot() {
        return snapshot;
    }

    public synchronized void reassign(TableAssignment next) {
        if (!next.equals(assignment)) {
            assignment = next;
            diagnoseAgain();
        }
    }

    /** A dropped table is shown for a day. One that expects data is shown until that setting is removed. */
    public boolean isGoneForGood() {
        PollFailure failure = snapshot.failure();
        return failure != null
                && failure.gone()
                && !table().settings().expectsData()
                && !clock.instant().isBefore(failure.since().plus(KEPT_WHEN_GONE));
    }

    public synchronized Map<FindingKind, SeverityThresholds> thresholds(List<InputLag> inputs) {
        return Diagnosis.thresholds(diagnosisInput(lastPolled, snapshot.failure()), inputs);
    }

    /** Whether it has declared inputs, or anything to say of its writer's position. */
    public boolean isReader() {
        return !positions.equals(WriterPositions.NONE)
                || !table().settings().pipeline().inputs().isEmpty();
    }

    public synchronized PipelineTable asPipelineTable() {
        return lastPolled == null || lastTimelines == null
                ? new PipelineTable(snapshot, positions, null, null)
                : new PipelineTable(
                        snapshot,
                        positions,
                        lastPolled.next(snapshot.table(), lastPolled.lastPoll()),
                        new InputTimeline(
                                lastTimelines,
                                unreadCommits,
                                lastPolled.history().lastCompleted().get(Action.CLEAN)));
    }

    /** Has later polls keep the archived commits since the moment at which the slowest reader stands; null for none. */
    public void setReadersFrom(@Nullable Instant moment) {
        readersFrom = moment;
    }

    @Nullable
    Instant readersFrom() {
        return readersFrom;
    }

    /** Has the next poll read the checkpoint, even if the table has not committed. */
    public void requestCheckpoint() {
        checkpointIsWanted = true;
    }

    boolean takeCheckpointRequest() {
        boolean wanted = checkpointIsWanted;
        checkpointIsWanted = false;
        return wanted;
    }

    synchronized TableQueries queries(SharedServices shared, UnaryOperator<TableSnapshot> linked) {
        return new TableQueries(
                linked.apply(snapshot),
                lastTimelines,
                () -> assignment.discovered().source().storage(),
                shared.content(),
                shared.requestReaders(),
                clock);
    }

    /** Only for one thread at a time. The rules run only if the facts have changed, or time has changed an answer. */
    Diagnosis.Result diagnose(PolledTable polled) {
        PolledTable current = polled.next(table(), polled.lastPoll());
        if (lastDiagnosis == null || !lastDiagnosis.holdsFor(current)) {
            lastDiagnosis = new Diagnosed(current, Diagnosis.of(diagnosisInput(current, null)));
        }
        return lastDiagnosis.result();
    }

    /**
     * Whether the last poll's findings would stand now, if the table has not changed. Only a poll may publish others,
     * since a notification can be lost. It must not be called while a poll runs.
     */
    synchronized boolean findingsStandAt(Instant now) {
        if (lastPolled == null
                || lastDiagnosis == null
                || snapshot.failure() != null
                || !lastDiagnosis.result().readPlan().heartbeatsOf().isEmpty()) {
            return false;
        }
        PollResult poll = lastPolled.lastPoll();
        Diagnosis.Result later = diagnose(lastPolled.next(
                table(),
                new PollResult(
                        now, poll.timeline(), poll.history(), poll.observed(), poll.auxiliary(), poll.counts())));
        return later.readPlan().archiveFrom() == null
                && later.readPlan().heartbeatsOf().isEmpty()
                && verdictsOf(later.findings()).equals(verdictsOf(snapshot.findings()));
    }

    private static List<List<Object>> verdictsOf(List<Finding> findings) {
        return findings.stream()
                .map(finding -> List.<Object>of(finding.kind(), finding.severity(), finding.alerts()))
                .toList();
    }

    synchronized void publish(
            TableTimelines timelines,
            PolledTable polled,
            List<Finding> findings,
            WriterPositions writerPositions,
            ArchivedCommits unread) {
        positions = writerPositions;
        unreadCommits = unread;
        lastTimelines = timelines;
        lastPolled = polled;
        replaceSnapshot(null, findings);
    }

    /** Marks the table as down, and keeps the values of its last good poll. */
    synchronized void fail(PollFailure.Kind kind, String message) {
        PollFailure before = snapshot.failure();
        boolean continues = before != null && before.gone() == (kind == PollFailure.Kind.GONE);
        PollFailure failure = new PollFailure(
                kind, Secrets.safeLine(message), before != null && continues ? before.since() : clock.instant());
        publishDiagnosisOf(failure);
    }

    /** Findings about a table that is down grow more severe with time, and its polls are backed off. */
    public synchronized void diagnoseAgain() {
        publishDiagnosisOf(snapshot.failure());
    }

    void setAdaptiveInterval(AdaptiveInterval next) {
        adaptiveInterval = next;
    }

    Duration shortestInterval() {
        return AdaptiveInterval.shortestInterval(
                assignment.poll(), table().settings().freshness());
    }

    Duration interval() {
        return intervalAfter(snapshot.lastPoll());
    }

    private Duration intervalAfter(@Nullable PollResult poll) {
        AdaptiveInterval adaptive = adaptiveInterval;
        Duration freshness = table().settings().freshness();
        return poll == null || adaptive == null
                ? shortestInterval()
                : adaptive.interval(assignment.poll(), freshness, poll.polledAt());
    }

    private DiagnosisInput diagnosisInput(@Nullable PolledTable polled, @Nullable PollFailure failure) {
        // A reload can have changed the table's settings since that poll.
        PolledTable current = polled == null ? null : polled.next(table(), polled.lastPoll());
        Duration interval = intervalAfter(polled == null ? null : polled.lastPoll());
        return new DiagnosisInput(table(), current, failure, interval, watchedSince, clock.instant());
    }

    private void publishDiagnosisOf(@Nullable PollFailure failure) {
        replaceSnapshot(
                failure, Diagnosis.of(diagnosisInput(lastPolled, failure)).findings());
    }

    private void replaceSnapshot(@Nullable PollFailure failure, List<Finding> findings) {
        PollFailure before = snapshot.failure();
        List<Finding> findingsBefore = snapshot.findings();
        snapshot = new TableSnapshot(
                table(),
                lastPolled == null ? null : lastPolled.lastPoll(),
                failure,
                findings,
                failure == null ? null : snapshot.lastKnownSeverity(),
                TableLinks.NONE);
        // An interrupt means that the exporter is closing, which is no news about the table.
        if (watchedSince == null || Thread.currentThread().isInterrupted()) {
            return;
        }
        Diagnosis.newRuleFailure(findingsBefore, findings)
                .ifPresent(finding -> LOG.atError()
                        .addKeyValue("table", table().id())
                        .addKeyValue("reason", finding.summary())
                        .log("a rule has failed"));
        if (failure != null && (before == null || before.kind() != failure.kind())) {
            LOG.atWarn()
                    .addKeyValue("table", table().id())
                    .addKeyValue("reason", failure.message())
                    .log(failure.gone() ? "table is gone" : "table cannot be read");
        } else if (failure == null && before != null) {
            LOG.atInfo().addKeyValue("table", table().id()).log("table can be read again");
        }
    }
}
