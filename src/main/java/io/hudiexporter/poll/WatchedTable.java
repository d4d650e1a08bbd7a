package io.hudiexporter.poll;

import io.hudiexporter.diagnosis.Diagnosis;
import io.hudiexporter.diagnosis.rules.DiagnosisInput;
import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.diagnosis.rules.SeverityThresholds;
import io.hudiexporter.discovery.DiscoveredTable;
import io.hudiexporter.discovery.WatchedSource;
import io.hudiexporter.hudi.listing.TableGoneException;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.Secrets;
import io.hudiexporter.model.finding.Finding;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.model.state.PollFailure;
import io.hudiexporter.model.state.PollResult;
import io.hudiexporter.model.state.Table;
import io.hudiexporter.model.state.TableSnapshot;
import io.hudiexporter.query.TableQueries;
import io.hudiexporter.schedule.AdaptiveInterval;
import io.hudiexporter.settings.GrafanaSettings;
import io.hudiexporter.settings.PollSettings;
import io.hudiexporter.storage.Deadline;
import io.hudiexporter.storage.MeteredStorage;
import io.hudiexporter.storage.Storage;
import io.hudiexporter.storage.StorageException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One table and its latest snapshot. One thread at a time may poll it; any may read the snapshot. It is tied to its
 * path alone, so its counts outlive a reload that gives it another id, source or zone.
 */
public final class WatchedTable {
    private static final Logger LOG = LoggerFactory.getLogger(WatchedTable.class);

    private static final Duration KEPT_WHEN_GONE = Duration.ofHours(24);

    /** What the settings say of a table. */
    public record Assignment(Table table, DiscoveredTable claim, PollSettings poll, GrafanaSettings grafana) {}

    private final SharedReaders shared;
    private final TablePoller examination;
    private final Clock clock;
    private final @Nullable Instant watchedSince;
    private volatile Assignment assignment;
    private volatile TableSnapshot snapshot;
    private volatile TablePoller.@Nullable Result lastGood;
    private volatile @Nullable Deadline runningUntil;

    public WatchedTable(Assignment assignment, SharedReaders shared, Clock clock, PollMode mode) {
        this.assignment = assignment;
        this.shared = shared;
        this.examination = new TablePoller(assignment.table().location(), shared, mode == PollMode.WATCHING, clock);
        this.clock = clock;
        this.watchedSince = mode == PollMode.WATCHING ? clock.instant() : null;
        this.snapshot = new TableSnapshot(assignment.table(), null, null, List.of());
    }

    public Assignment assignment() {
        return assignment;
    }

    public Table table() {
        return assignment.table();
    }

    public WatchedSource source() {
        return assignment.claim().source();
    }

    public TableSnapshot snapshot() {
        return snapshot;
    }

    public synchronized TableQueries view() {
        TablePoller.Result result = lastGood;
        return new TableQueries(
                snapshot,
                result == null ? null : result.timelines(),
                () -> source().storage(),
                shared.content(),
                shared.requestReaders(),
                clock);
    }

    public synchronized void reassign(Assignment next) {
        if (!next.equals(assignment)) {
            assignment = next;
            judgeAgain();
        }
    }

    /** Blocks. Whatever goes wrong becomes this table's trouble. */
    public void poll() {
        Assignment current = assignment;
        try {
            TablePoller.Result result = examination.run(current, this::timedStorage);
            List<Finding> findings = Diagnosis.findings(evidence(result, null));
            if (!findings.isEmpty() && examination.lacksTraces(result, current)) {
                result = examination.withTraces(result, current, this::timedStorage);
                findings = Diagnosis.findings(evidence(result, null));
            }
            runningUntil = null;
            examination.writeJournal(current.table().id());
            source().recordPoll(null);
            publish(result, null, findings);
        } catch (TableGoneException e) {
            reportGone(timedStorage(), String.valueOf(e.getMessage()));
        } catch (StorageException e) {
            source().recordPoll(e.isStoreFailure() ? e.describe() : null);
            fail(e.describe(), false);
        } catch (RuntimeException | LinkageError | StackOverflowError e) {
            LOG.atDebug().addKeyValue("table", current.table().id()).setCause(e).log("poll failed");
            fail("a fault in the exporter: " + e, false);
        } finally {
            runningUntil = null;
        }
    }

    /** With a deadline that starts now, and that the watchdog knows. */
    private Storage timedStorage() {
        MeteredStorage storage = source().storage();
        runningUntil = storage.deadline();
        return storage;
    }

    /** When a whole local lake vanishes, its volume was unmounted sooner than every table dropped. */
    private void reportGone(Storage storage, String message) {
        Location root = source().source().root();
        Location lake = root.equals(table().location()) ? root.parent() : root;
        try {
            boolean gone = lake == null || !lake.isLocal() || storage.exists(lake);
            fail(gone ? message : lake + " does not exist", gone);
        } catch (StorageException e) {
            fail(e.describe(), false);
        }
    }

    /** A call that hangs reports nothing, so its table is marked from outside. Returns whether that was needed. */
    public synchronized boolean failIfOverdue() {
        Deadline deadline = runningUntil;
        if (deadline == null || !deadline.hasPassed()) {
            return false;
        }
        source().recordPoll(deadline.describeTimeout());
        fail(deadline.describeTimeout(), false);
        return true;
    }

    public synchronized void fail(String message, boolean gone) {
        PollFailure before = snapshot.failure();
        Instant since = before != null && before.gone() == gone ? before.since() : clock.instant();
        publish(lastGood, new PollFailure(Secrets.safeLine(message), gone, since));
    }

    /** Findings about access ripen between polls, which come seldom once they fail. */
    public synchronized void judgeAgain() {
        publish(lastGood, snapshot.failure());
    }

    /** The time between its polls while they succeed. */
    public Duration interval() {
        return intervalFor(snapshot.lastPoll());
    }

    /** A dropped table is shown for a day; one whose data is expected to be fresh, until that setting goes. */
    public boolean isForgotten() {
        PollFailure failure = snapshot.failure();
        return failure != null
                && failure.gone()
                && table().settings().freshness() == null
                && !clock.instant().isBefore(failure.since().plus(KEPT_WHEN_GONE));
    }

    public Map<FindingKind, SeverityThresholds> thresholds() {
        return Diagnosis.thresholds(evidence(lastGood, snapshot.failure()));
    }

    private Duration intervalFor(@Nullable PollResult lastPoll) {
        AdaptiveInterval rhythm = examination.rhythm();
        Duration freshness = table().settings().freshness();
        return lastPoll == null || rhythm == null
                ? AdaptiveInterval.shortestInterval(assignment.poll(), freshness)
                : rhythm.interval(assignment.poll(), freshness, lastPoll.polledAt());
    }

    private synchronized void publish(TablePoller.@Nullable Result result, @Nullable PollFailure failure) {
        publish(result, failure, Diagnosis.findings(evidence(result, failure)));
    }

    private synchronized void publish(
            TablePoller.@Nullable Result result, @Nullable PollFailure failure, List<Finding> findings) {
        if (watchedSince != null) {
            logChange(snapshot.failure(), failure);
        }
        lastGood = result;
        snapshot = new TableSnapshot(
                table(), result == null ? null : result.polled().lastPoll(), failure, findings);
    }

    /** A reload can have changed the table's settings since that poll. */
    private DiagnosisInput evidence(TablePoller.@Nullable Result result, @Nullable PollFailure failure) {
        PolledTable seen = result == null
                ? null
                : result.polled().next(table(), result.polled().lastPoll());
        return new DiagnosisInput(
                table(),
                seen,
                failure,
                intervalFor(seen == null ? null : seen.lastPoll()),
                watchedSince,
                clock.instant());
    }

    private void logChange(@Nullable PollFailure before, @Nullable PollFailure after) {
        if (after != null && (before == null || before.gone() != after.gone())) {
            LOG.atWarn()
                    .addKeyValue("table", table().id())
                    .addKeyValue("reason", after.message())
                    .log(after.gone() ? "table is gone" : "table cannot be read");
        } else if (after == null && before != null) {
            LOG.atInfo().addKeyValue("table", table().id()).log("table can be read again");
        }
    }
}
