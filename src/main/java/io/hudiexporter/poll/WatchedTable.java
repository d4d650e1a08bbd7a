package io.hudiexporter.poll;

import io.hudiexporter.diagnosis.Diagnosis;
import io.hudiexporter.diagnosis.Evidence;
import io.hudiexporter.diagnosis.Ladder;
import io.hudiexporter.diagnosis.Observation;
import io.hudiexporter.hudi.TableGoneException;
import io.hudiexporter.model.Finding;
import io.hudiexporter.model.FindingKind;
import io.hudiexporter.model.GrafanaSettings;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.PollSettings;
import io.hudiexporter.model.Reading;
import io.hudiexporter.model.Secrets;
import io.hudiexporter.model.Table;
import io.hudiexporter.model.TableSnapshot;
import io.hudiexporter.model.Trouble;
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
final class WatchedTable {
    private static final Logger LOG = LoggerFactory.getLogger(WatchedTable.class);

    private static final Duration KEPT_WHEN_GONE = Duration.ofHours(24);

    /** What the settings say of a table. */
    record Assignment(Table table, Claim claim, PollSettings poll, GrafanaSettings grafana) {}

    private final SharedParts shared;
    private final Examination examination;
    private final Clock clock;
    private final @Nullable Instant watchedSince;
    private volatile Assignment assignment;
    private volatile TableSnapshot snapshot;
    private volatile Examination.@Nullable Result lastGood;
    private volatile @Nullable Deadline runningUntil;

    WatchedTable(Assignment assignment, SharedParts shared, Clock clock, Fleet.Mode mode) {
        this.assignment = assignment;
        this.shared = shared;
        this.examination = new Examination(assignment.table().location(), shared, mode == Fleet.Mode.WATCHING, clock);
        this.clock = clock;
        this.watchedSince = mode == Fleet.Mode.WATCHING ? clock.instant() : null;
        this.snapshot = new TableSnapshot(assignment.table(), null, null, List.of());
    }

    Assignment assignment() {
        return assignment;
    }

    Table table() {
        return assignment.table();
    }

    WatchedSource source() {
        return assignment.claim().source();
    }

    TableSnapshot snapshot() {
        return snapshot;
    }

    synchronized TableView view() {
        Examination.Result result = lastGood;
        return new TableView(
                snapshot, result == null ? null : result.timelines(), () -> source().storage(), shared, clock);
    }

    synchronized void reassign(Assignment next) {
        if (!next.equals(assignment)) {
            assignment = next;
            judgeAgain();
        }
    }

    /** Blocks. Whatever goes wrong becomes this table's trouble. */
    void poll() {
        Assignment current = assignment;
        try {
            Examination.Result result = examination.run(current, this::timedStorage);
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
            source().recordPoll(e.isTheStores() ? e.describe() : null);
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
    synchronized boolean failIfOverdue() {
        Deadline deadline = runningUntil;
        if (deadline == null || !deadline.hasPassed()) {
            return false;
        }
        source().recordPoll(deadline.describeSilence());
        fail(deadline.describeSilence(), false);
        return true;
    }

    synchronized void fail(String message, boolean gone) {
        Trouble before = snapshot.trouble();
        Instant since = before != null && before.gone() == gone ? before.since() : clock.instant();
        publish(lastGood, new Trouble(Secrets.safeLine(message), gone, since));
    }

    /** Findings about access ripen between polls, which come seldom once they fail. */
    synchronized void judgeAgain() {
        publish(lastGood, snapshot.trouble());
    }

    /** The time between its polls while they succeed. */
    Duration interval() {
        return intervalFor(snapshot.reading());
    }

    /** A dropped table is shown for a day; one whose data is expected to be fresh, until that setting goes. */
    boolean isForgotten() {
        Trouble trouble = snapshot.trouble();
        return trouble != null
                && trouble.gone()
                && table().settings().freshness() == null
                && !clock.instant().isBefore(trouble.since().plus(KEPT_WHEN_GONE));
    }

    Map<FindingKind, Ladder> thresholds() {
        return Diagnosis.thresholds(evidence(lastGood, snapshot.trouble()));
    }

    private Duration intervalFor(@Nullable Reading reading) {
        Rhythm rhythm = examination.rhythm();
        Duration freshness = table().settings().freshness();
        return reading == null || rhythm == null
                ? Rhythm.shortestInterval(assignment.poll(), freshness)
                : rhythm.interval(assignment.poll(), freshness, reading.polledAt());
    }

    private synchronized void publish(Examination.@Nullable Result result, @Nullable Trouble trouble) {
        publish(result, trouble, Diagnosis.findings(evidence(result, trouble)));
    }

    private synchronized void publish(
            Examination.@Nullable Result result, @Nullable Trouble trouble, List<Finding> findings) {
        if (watchedSince != null) {
            logChange(snapshot.trouble(), trouble);
        }
        lastGood = result;
        snapshot = new TableSnapshot(
                table(), result == null ? null : result.observation().reading(), trouble, findings);
    }

    /** A reload can have changed the table's settings since that poll. */
    private Evidence evidence(Examination.@Nullable Result result, @Nullable Trouble trouble) {
        Observation seen = result == null
                ? null
                : result.observation().next(table(), result.observation().reading());
        return new Evidence(
                table(),
                seen,
                trouble,
                intervalFor(seen == null ? null : seen.reading()),
                watchedSince,
                clock.instant());
    }

    private void logChange(@Nullable Trouble before, @Nullable Trouble after) {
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
