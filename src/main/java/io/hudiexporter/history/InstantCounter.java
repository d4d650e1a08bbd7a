package io.hudiexporter.history;

import io.hudiexporter.model.Histogram;
import io.hudiexporter.model.schema.Compatibility;
import io.hudiexporter.model.state.InstantCounts;
import io.hudiexporter.model.state.SchemaLog;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantKey;
import io.hudiexporter.model.timeline.InstantSummary;
import io.hudiexporter.model.timeline.Timeline;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.model.timeline.Totals;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Counts each instant of a table exactly once. It compares listings, because instants complete out of order and no
 * time is a safe cursor.
 */
public final class InstantCounter {
    /** Files can leave a listing and return, as during an upgrade, so instants are remembered for a while after. */
    private static final int LEAST_REMEMBERED = 256;

    /** How much of a completed instant has been counted. */
    private enum Status {
        /** Its file was half written, so its content is counted when it can be read. */
        AWAITS_CONTENT,
        COUNTED
    }

    private Map<InstantKey, Status> present = Map.of();
    private final VanishedInstants vanished = new VanishedInstants();
    private final VanishedInstants vanishedUnread = new VanishedInstants();
    private int largestTimeline;
    private boolean hasBaseline;

    private final Set<Action> actions = EnumSet.noneOf(Action.class);
    private final Map<Action, Histogram> durations = new EnumMap<>(Action.class);
    private final Map<Action, Totals> written = new EnumMap<>(Action.class);
    private final Map<Action, Long> rollbacks = new EnumMap<>(Action.class);
    private final Map<Compatibility, Long> schemaChanges = new EnumMap<>(Compatibility.class);
    private Totals ingested = Totals.ZERO;
    private long cleanedFiles;
    private long uncleanedFiles;
    private long resets;

    /** Takes in the next timeline. Nothing on the first one is counted, nor what was archived before it. */
    public InstantCounts record(Timeline timeline, StateUpdate update) {
        actions.addAll(timeline.info().type().usualActions());
        Map<InstantKey, Status> now = new HashMap<>();
        for (List<TimelineInstant> instants : List.of(update.newlyArchived(), timeline.instants())) {
            for (TimelineInstant instant : instants) {
                actions.add(instant.action());
                if (instant.isCompleted()) {
                    now.put(
                            instant.key(),
                            hasBaseline ? count(instant, timeline, update.schemaChanges()) : Status.COUNTED);
                }
            }
        }
        resets += hasBaseline && update.isReset() ? 1 : 0;
        remember(now, timeline.instants().size());
        hasBaseline = true;
        return new InstantCounts(
                actions, durations, written, ingested, rollbacks, schemaChanges, cleanedFiles, uncleanedFiles, resets);
    }

    private Status count(TimelineInstant instant, Timeline timeline, Map<InstantKey, SchemaLog.Change> changes) {
        Status status = statusOf(instant.key());
        if (status == Status.COUNTED) {
            return status;
        }
        if (status == null) {
            instant.duration()
                    .ifPresent(duration -> durations.put(
                            instant.action(),
                            durations
                                    .getOrDefault(instant.action(), InstantCounts.NO_DURATIONS)
                                    .observe(duration, instant.time())));
        }
        if (instant.summary() instanceof InstantSummary.Unreadable) {
            return Status.AWAITS_CONTENT;
        }
        if (instant.summary() instanceof InstantSummary.Commit commit) {
            written.merge(instant.action(), commit.totals(), Totals::plus);
            ingested = instant.isIngestion() ? ingested.plus(commit.totals()) : ingested;
            Optional.ofNullable(changes.get(instant.key()))
                    .ifPresent(change -> schemaChanges.merge(change.change().compatibility(), 1L, Long::sum));
        } else if (instant.summary() instanceof InstantSummary.Clean clean) {
            cleanedFiles += clean.deletedFiles();
            uncleanedFiles += clean.failedFiles();
        } else if (instant.action() == Action.ROLLBACK) {
            instant.undone()
                    .forEach(undone ->
                            actionOf(undone, timeline).ifPresent(action -> rollbacks.merge(action, 1L, Long::sum)));
        }
        return Status.COUNTED;
    }

    private @Nullable Status statusOf(InstantKey key) {
        Status status = present.get(key);
        return status != null
                ? status
                : vanished.contains(key) ? Status.COUNTED : vanishedUnread.contains(key) ? Status.AWAITS_CONTENT : null;
    }

    /** A plan outlives its rollback, and says better what it is: layout 1 records a clustering as a replacecommit. */
    private static Optional<Action> actionOf(InstantSummary.Undone undone, Timeline timeline) {
        return timeline.instants().stream()
                .filter(instant ->
                        instant.time().equals(undone.time()) && instant.action().writesFiles())
                .map(TimelineInstant::action)
                .findFirst()
                .or(() -> Optional.ofNullable(undone.action()));
    }

    private void remember(Map<InstantKey, Status> now, int timelineSize) {
        largestTimeline = Math.max(largestTimeline, timelineSize);
        List<InstantKey> appeared =
                now.keySet().stream().filter(key -> !present.containsKey(key)).toList();
        List<InstantKey> counted = new ArrayList<>();
        List<InstantKey> unread = new ArrayList<>();
        present.forEach((key, status) -> {
            if (!now.containsKey(key)) {
                (status == Status.COUNTED ? counted : unread).add(key);
            }
        });
        vanished.update(counted, appeared, Math.max(LEAST_REMEMBERED, largestTimeline));
        vanishedUnread.update(unread, appeared, Math.max(LEAST_REMEMBERED, largestTimeline));
        present = Map.copyOf(now);
    }
}
