package io.hudiexporter.pipeline;

import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.hudi.TableTimelines;
import io.hudiexporter.model.Comparables;
import io.hudiexporter.model.timeline.ArchivedTimeline;
import io.hudiexporter.model.timeline.InstantKey;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.model.timeline.TimelineStart;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The commits with data that archival has taken from a table before one of its readers read them. It is immutable. */
public final class ArchivedCommits {
    public static final ArchivedCommits NONE =
            new ArchivedCommits(Instant.MAX, Instant.MAX, TimelineStart.UNBOUNDED, List.of());

    /** A reader can be dead for months, so the commits between these are kept only as a sum. */
    private static final int OLDEST_KEPT_APART = 100;

    private static final int NEWEST_KEPT_APART = 500;

    private final Instant askedFrom;
    private final Instant completeFrom;
    private final TimelineStart upTo;
    private final List<DataCommits> commits;

    private ArchivedCommits(Instant askedFrom, Instant completeFrom, TimelineStart upTo, List<DataCommits> commits) {
        this.askedFrom = askedFrom;
        this.completeFrom = completeFrom;
        this.upTo = upTo;
        this.commits = commits;
    }

    /** Returns from when the archive must be read to cover all since a moment. That is only its new part, if possible. */
    public Optional<Instant> missingSince(Instant from, TableTimelines timelines) {
        String reached = upTo.time();
        if (from.isBefore(askedFrom) || reached == null) {
            return Optional.of(from);
        }
        return timelines.active().start().isAfter(upTo)
                ? Optional.of(requireNonNullElse(timelines.archive().converter().requestedAt(reached), Instant.EPOCH))
                : Optional.empty();
    }

    /** Adds what {@link #missingSince} asked for, and drops what came before the moment. */
    public ArchivedCommits with(Instant from, ArchivedTimeline read, TableTimelines timelines) {
        ArchivedCommits base =
                from.isBefore(askedFrom) ? new ArchivedCommits(from, from, TimelineStart.UNBOUNDED, List.of()) : this;
        Set<InstantKey> active =
                timelines.active().instants().stream().map(TimelineInstant::key).collect(Collectors.toSet());
        List<DataCommits> all = Stream.concat(
                        base.commits.stream(),
                        read.instants().stream()
                                .filter(instant ->
                                        !base.upTo.isAfter(instant.time()) && !active.contains(instant.key()))
                                .flatMap(instant -> DataCommits.of(instant).stream()))
                .filter(each -> !each.lastAt().isBefore(from))
                .toList();
        return new ArchivedCommits(
                from,
                read.problems().isEmpty()
                        ? base.completeFrom
                        : Comparables.max(base.completeFrom, endOfGaps(read, timelines)),
                timelines.active().start(),
                summed(all));
    }

    private static Instant endOfGaps(ArchivedTimeline read, TableTimelines timelines) {
        String time =
                (read.start().isBounded() ? read.start() : timelines.active().start()).time();
        return time == null
                ? Instant.MAX
                : requireNonNullElse(timelines.archive().converter().requestedAt(time), Instant.MAX);
    }

    private static List<DataCommits> summed(List<DataCommits> all) {
        int newest = all.size() - NEWEST_KEPT_APART;
        return newest <= OLDEST_KEPT_APART
                ? all
                : Stream.of(
                                all.subList(0, OLDEST_KEPT_APART).stream(),
                                all.subList(OLDEST_KEPT_APART, newest).stream().reduce(DataCommits::plus).stream(),
                                all.subList(newest, all.size()).stream())
                        .flatMap(part -> part)
                        .toList();
    }

    boolean wasReadFrom(Instant moment) {
        return !moment.isBefore(askedFrom);
    }

    boolean isCompleteFrom(Instant moment) {
        return !moment.isBefore(completeFrom);
    }

    List<DataCommits> commits() {
        return commits;
    }
}
