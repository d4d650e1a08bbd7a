package io.hudiexporter.web.api;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_NULL;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.JsonNode;
import io.hudiexporter.hudi.Archive;
import io.hudiexporter.hudi.content.ContentQuery;
import io.hudiexporter.hudi.content.DecodedContent;
import io.hudiexporter.hudi.content.summary.ContentSummary;
import io.hudiexporter.model.Labelled;
import io.hudiexporter.model.Page;
import io.hudiexporter.model.state.AuxiliaryFiles;
import io.hudiexporter.model.state.PollResult;
import io.hudiexporter.model.state.SchemaLog;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantKey;
import io.hudiexporter.model.timeline.InstantState;
import io.hudiexporter.model.timeline.StoredFile;
import io.hudiexporter.model.timeline.TimeRange;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.query.InstantContent;
import io.hudiexporter.query.QueryFailedException;
import io.hudiexporter.query.TableQueries;
import io.hudiexporter.web.http.HttpError;
import io.hudiexporter.web.http.QueryParameters;
import io.vertx.ext.web.RoutingContext;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The routes that show instants. A requested instant is looked up in a listing, so no request can name a file. */
public record InstantRoutes(TableAccess access) {
    private static final Pattern INSTANT_TIME = Pattern.compile("\\d{1,100}");

    enum TimelineName implements Labelled {
        ACTIVE,
        ARCHIVED,
        METADATA
    }

    record InstantPage(List<InstantJson> instants, boolean truncated, List<String> notes) {}

    record DetailJson(
            @JsonUnwrapped InstantJson summary,
            @JsonInclude(NON_NULL) @Nullable Long failedAttempts,
            @Nullable Duration waitedMs,
            @JsonUnwrapped @Nullable InflightWriteJson inflightWrite,
            Set<InstantState> states,
            TimelineName timeline,
            String file,
            boolean contentTruncated,
            @Nullable String contentError,
            @Nullable ContentSummaryJson contentSummary,
            @Nullable JsonNode content) {}

    /** Only an inflight write has the field {@code progress}. It is null if the markers cannot be read. */
    record InflightWriteJson(@Nullable ProgressJson progress) {}

    record ProgressJson(
            long fileGroupsStarted,
            boolean partial,
            @Nullable Instant lastMarkerMs,
            @Nullable Instant heartbeatMs) {}

    public void list(RoutingContext context) {
        QueryParameters query = new QueryParameters(context);
        TimelineName timeline = query.choice("timeline", TimelineName.class).orElse(TimelineName.ACTIVE);
        TimeRange range = query.range();
        int limit = query.limit();
        String id = context.pathParam("table");
        switch (timeline) {
            case ACTIVE ->
                access.answerFromSnapshot(context, snapshot -> {
                    PollResult lastPoll = TableAccess.lastPollOf(snapshot);
                    return json(
                            newest(lastPoll.timeline().instants(), range, limit),
                            lastPoll.history().schemas().changesByCommit());
                });
            case ARCHIVED ->
                access.answerFromStorage(context, id, queries -> {
                    TableQueries.Archived archived = queries.archived(range);
                    return json(
                            Page.ofNewest(archived.instants(), limit, archived.problems()), archived.schemaChanges());
                });
            case METADATA ->
                access.answerFromStorage(
                        context, id, queries -> json(newest(queries.metadataInstants(), range, limit), Map.of()));
        }
    }

    /** A table service is also found by the action in its completed file's name, such as commit for a compaction. */
    public void show(RoutingContext context) {
        QueryParameters query = new QueryParameters(context);
        Optional<TimelineName> timeline = query.choice("timeline", TimelineName.class);
        String time = context.pathParam("instant");
        Action action = QueryParameters.oneOf(Action.class, "action", context.pathParam("action"));
        Optional<InstantState> state = query.choice("state", InstantState.class);
        Predicate<TimelineInstant> wanted = instant -> instant.time().equals(time)
                && (instant.action() == action || instant.action().completesAs() == action);
        access.answerFromStorage(context, context.pathParam("table"), queries -> {
            TimelineName first = timeline.orElse(TimelineName.ACTIVE);
            Optional<DetailJson> found =
                    first == TimelineName.ARCHIVED ? Optional.empty() : findListed(queries, first, wanted, state);
            if (found.isEmpty()
                    && timeline.orElse(TimelineName.ARCHIVED) == TimelineName.ARCHIVED
                    && INSTANT_TIME.matcher(time).matches()) {
                found = findArchived(
                        queries, InstantKey.of(time, action), wanted, state.orElse(InstantState.COMPLETED));
            }
            return found.orElseThrow(() -> new HttpError(
                    404,
                    "there is no " + action.label() + " " + time + " on the "
                            + timeline.map(TimelineName::label).orElse("active or the archived") + " timeline"));
        });
    }

    private static Page<TimelineInstant> newest(List<TimelineInstant> instants, TimeRange range, int limit) {
        return Page.ofNewest(instants.stream().filter(range::overlaps).toList(), limit, List.of());
    }

    private static InstantPage json(Page<TimelineInstant> page, Map<InstantKey, SchemaLog.Change> changes) {
        List<InstantJson> instants = page.items().stream()
                .map(instant -> json(instant, changes.get(instant.key())))
                .toList();
        return new InstantPage(instants, page.truncated(), page.notes());
    }

    private static InstantJson json(TimelineInstant instant, SchemaLog.@Nullable Change change) {
        return InstantJson.of(instant, change == null ? null : change.change());
    }

    /** Finds nothing if the instant's file has been archived or rolled back since the last poll. */
    private static Optional<DetailJson> findListed(
            TableQueries queries,
            TimelineName timeline,
            Predicate<TimelineInstant> wanted,
            Optional<InstantState> state)
            throws QueryFailedException {
        PollResult lastPoll = TableAccess.lastPollOf(queries.snapshot());
        boolean active = timeline == TimelineName.ACTIVE;
        TimelineInstant instant = (active ? lastPoll.timeline().instants() : queries.metadataInstants())
                .stream().filter(wanted).findFirst().orElse(null);
        if (instant == null) {
            return Optional.empty();
        }
        InstantState shown = state.orElse(instant.state());
        requireState(instant.files().keySet(), shown);
        StoredFile file = requireNonNull(instant.files().get(shown));
        InstantContent content = queries.content(file, ContentQuery.tree(queries.mask()));
        if (content instanceof InstantContent.Failed failed) {
            throw new HttpError(502, failed.message());
        }
        if (content instanceof InstantContent.Deleted) {
            return Optional.empty();
        }
        DecodedContent decoded = content instanceof InstantContent.Decoded found ? found.content() : null;
        Optional<ContentSummary> summary =
                decoded == null || isCommit(decoded) ? Optional.empty() : queries.summary(decoded, file);
        Long failedAttempts = isPlanned(instant) && active ? lastPoll.timeline().failedAttempts(instant) : null;
        boolean inflightWrite = active
                && instant.state() == InstantState.INFLIGHT
                && instant.action().writesFiles();
        return Optional.of(new DetailJson(
                json(
                        instant,
                        active ? lastPoll.history().schemas().changesByCommit().get(instant.key()) : null),
                failedAttempts,
                waited(instant, failedAttempts),
                inflightWrite ? new InflightWriteJson(progress(queries, instant)) : null,
                new TreeSet<>(instant.files().keySet()),
                timeline,
                file.name(),
                decoded != null && decoded.truncated(),
                content instanceof InstantContent.Undecodable undecodable ? undecodable.message() : null,
                summary.map(ContentSummaryJson::of).orElse(null),
                decoded == null ? null : decoded.tree()));
    }

    private static @Nullable ProgressJson progress(TableQueries queries, TimelineInstant instant) {
        try {
            AuxiliaryFiles.MarkerProgress progress = queries.progress(instant);
            Instant heartbeat = queries.heartbeat(instant).orElse(null);
            return new ProgressJson(
                    progress.fileGroupsStarted(), progress.partial(), progress.lastMarkerAt(), heartbeat);
        } catch (QueryFailedException e) {
            // The rest of the instant is still worth showing.
            return null;
        }
    }

    private static Optional<DetailJson> findArchived(
            TableQueries queries, InstantKey key, Predicate<TimelineInstant> wanted, InstantState state)
            throws QueryFailedException {
        Archive.Detail<DecodedContent> archived =
                queries.archived(key, state, ContentQuery.tree(queries.mask())).orElse(null);
        if (archived == null || !wanted.test(archived.instant())) {
            return Optional.empty();
        }
        requireState(archived.states(), state);
        TimelineInstant instant = archived.instant();
        DecodedContent content = archived.content();
        Optional<ContentSummary> summary =
                content == null || isCommit(content) ? Optional.empty() : queries.summary(content, key, state);
        Long failedAttempts =
                isPlanned(instant) ? queries.failedAttemptsOfArchived(instant).orElse(null) : null;
        return Optional.of(new DetailJson(
                json(instant, archived.schemaChange()),
                failedAttempts,
                waited(instant, failedAttempts),
                null,
                new TreeSet<>(archived.states()),
                TimelineName.ARCHIVED,
                archived.fileName(),
                content != null && content.truncated(),
                archived.problem(),
                summary.map(ContentSummaryJson::of).orElse(null),
                content == null ? null : content.tree()));
    }

    /** The instant has a commit's totals already, and the file can take hundreds of megabytes. */
    private static boolean isCommit(DecodedContent content) {
        return content.tree().has("partitionToWriteStats");
    }

    private static boolean isPlanned(TimelineInstant instant) {
        return instant.action() != instant.action().completesAs();
    }

    /** A retry replaces the inflight file, so nothing tells when the first attempt began. */
    private static @Nullable Duration waited(TimelineInstant instant, @Nullable Long failedAttempts) {
        boolean firstAttempt = !isPlanned(instant) || (failedAttempts != null && failedAttempts == 0);
        return firstAttempt && instant.action() != Action.SAVEPOINT
                ? instant.waited().orElse(null)
                : null;
    }

    private static void requireState(Set<InstantState> states, InstantState state) {
        if (!states.contains(state)) {
            throw new HttpError(404, "this instant has no " + state.label() + " file");
        }
    }
}
