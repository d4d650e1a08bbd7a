package io.hudiexporter.web.api;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hudiexporter.hudi.Archive;
import io.hudiexporter.hudi.content.DecodedContent;
import io.hudiexporter.hudi.content.Extraction;
import io.hudiexporter.model.Labelled;
import io.hudiexporter.model.Page;
import io.hudiexporter.model.state.AuxiliaryFiles;
import io.hudiexporter.model.state.PollResult;
import io.hudiexporter.model.state.SchemaLog;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantKey;
import io.hudiexporter.model.timeline.State;
import io.hudiexporter.model.timeline.StoredFile;
import io.hudiexporter.model.timeline.TimeRange;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.query.InstantContent;
import io.hudiexporter.query.QueryFailedException;
import io.hudiexporter.query.TableQueries;
import io.hudiexporter.web.http.HttpError;
import io.hudiexporter.web.http.Json;
import io.hudiexporter.web.http.QueryParameters;
import io.vertx.ext.web.RoutingContext;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The routes that show instants. An instant is looked up in a listing, and never built into a path. */
public record InstantRoutes(TableAccess access) {
    private static final Pattern INSTANT_TIME = Pattern.compile("\\d{1,100}");

    private enum TimelineName implements Labelled {
        ACTIVE,
        ARCHIVED,
        METADATA
    }

    public void list(RoutingContext context) {
        QueryParameters query = new QueryParameters(context);
        TimelineName name = timelineOf(query).orElse(TimelineName.ACTIVE);
        TimeRange range = query.range();
        int limit = query.limit();
        if (name == TimelineName.ARCHIVED) {
            access.answerFromStorage(context, context.pathParam("table"), view -> {
                TableQueries.Archived archived = view.archived(range);
                return page(Page.ofNewest(archived.instants(), limit, archived.problems()), archived.schemaChanges());
            });
        } else if (name == TimelineName.METADATA) {
            access.answerFromStorage(
                    context,
                    context.pathParam("table"),
                    view -> page(
                            Page.ofNewest(
                                    view.metadataInstants().stream()
                                            .filter(range::overlaps)
                                            .toList(),
                                    limit,
                                    List.of()),
                            Map.of()));
        } else {
            access.answerFromSnapshot(context, snapshot -> {
                PollResult lastPoll = TableAccess.lastPollOf(snapshot);
                List<TimelineInstant> matching = lastPoll.timeline().instants().stream()
                        .filter(range::overlaps)
                        .toList();
                return page(
                        Page.ofNewest(matching, limit, List.of()),
                        lastPoll.history().schemas().changesByCommit());
            });
        }
    }

    /** A service also answers to the action in its completed file's name. */
    public void one(RoutingContext context) {
        QueryParameters query = new QueryParameters(context);
        Optional<TimelineName> name = timelineOf(query);
        String time = context.pathParam("instant");
        Action action = QueryParameters.oneOf(Action.class, "action", context.pathParam("action"));
        Optional<State> state = query.text("state").map(text -> QueryParameters.oneOf(State.class, "state", text));
        Predicate<TimelineInstant> wanted = instant -> instant.time().equals(time)
                && (instant.action() == action || instant.action().completesAs() == action);
        access.answerFromStorage(context, context.pathParam("table"), view -> {
            TimelineName first = name.orElse(TimelineName.ACTIVE);
            Optional<ObjectNode> found =
                    first == TimelineName.ARCHIVED ? Optional.empty() : listed(view, first, wanted, state);
            if (found.isEmpty()
                    && name.orElse(TimelineName.ARCHIVED) == TimelineName.ARCHIVED
                    && INSTANT_TIME.matcher(time).matches()) {
                State archivedState = state.orElse(State.COMPLETED);
                found = view.archived(InstantKey.of(time, action), archivedState)
                        .filter(detail -> wanted.test(detail.instant()))
                        .map(detail -> archived(detail, archivedState));
            }
            return found.orElseThrow(() -> new HttpError(
                    404,
                    "there is no " + action.label() + " " + time + " on the "
                            + name.map(TimelineName::label).orElse("active or the archived") + " timeline"));
        });
    }

    private static ObjectNode page(Page<TimelineInstant> page, Map<InstantKey, SchemaLog.Change> changes) {
        return Json.page("instants", page, instant -> json(instant, changes.get(instant.key())));
    }

    private static ObjectNode json(TimelineInstant instant, SchemaLog.@Nullable Change change) {
        return InstantJson.of(instant, change == null ? null : change.change());
    }

    /** Empty too when the file has been archived or rolled back since the last poll. */
    private static Optional<ObjectNode> listed(
            TableQueries view, TimelineName timeline, Predicate<TimelineInstant> wanted, Optional<State> state)
            throws QueryFailedException {
        PollResult lastPoll = TableAccess.lastPollOf(view.snapshot());
        boolean own = timeline == TimelineName.ACTIVE;
        TimelineInstant instant = (own ? lastPoll.timeline().instants() : view.metadataInstants())
                .stream().filter(wanted).findFirst().orElse(null);
        if (instant == null) {
            return Optional.empty();
        }
        State shown = state.orElse(instant.state());
        requireState(instant.files().keySet(), shown);
        StoredFile file = requireNonNull(instant.files().get(shown));
        InstantContent content = view.content(file, Extraction.TREE);
        if (content instanceof InstantContent.Failed failed) {
            throw new HttpError(502, failed.message());
        }
        if (content instanceof InstantContent.Deleted) {
            return Optional.empty();
        }
        ObjectNode json = json(
                instant, own ? lastPoll.history().schemas().changesByCommit().get(instant.key()) : null);
        if (own && instant.action() != instant.action().completesAs()) {
            json.put("failedAttempts", lastPoll.timeline().failedAttempts(instant));
        }
        if (own && instant.state() == State.INFLIGHT && instant.action().writesFiles()) {
            json.set("progress", progress(view, instant));
        }
        return Optional.of(detail(
                json,
                timeline,
                instant.files().keySet(),
                file.name(),
                content instanceof InstantContent.Decoded decoded ? decoded.content() : null,
                content instanceof InstantContent.Undecodable bad ? bad.message() : null));
    }

    /** The instant is worth showing even if its markers are closed to us. */
    private static @Nullable ObjectNode progress(TableQueries view, TimelineInstant instant) {
        try {
            AuxiliaryFiles.Progress progress = view.progress(instant);
            return Json.object()
                    .put("fileGroupsStarted", progress.fileGroupsStarted())
                    .put("partial", progress.partial())
                    .put("lastMarkerMs", Json.millis(progress.lastMarkerAt()))
                    .put("heartbeatMs", Json.millis(view.heartbeat(instant).orElse(null)));
        } catch (QueryFailedException e) {
            return null;
        }
    }

    private static ObjectNode archived(Archive.Detail found, State state) {
        requireState(found.states(), state);
        return detail(
                json(found.instant(), found.schemaChange()),
                TimelineName.ARCHIVED,
                found.states(),
                found.fileName(),
                found.content(),
                found.problem());
    }

    private static ObjectNode detail(
            ObjectNode json,
            TimelineName timeline,
            Set<State> states,
            String fileName,
            @Nullable DecodedContent content,
            @Nullable String problem) {
        new TreeSet<>(states).stream().map(State::label).forEach(json.putArray("states")::add);
        return json.put("timeline", timeline.label())
                .put("file", fileName)
                .put("contentTruncated", content != null && content.truncated())
                .put("contentError", problem)
                .set("content", content == null ? null : content.tree());
    }

    private static void requireState(Set<State> states, State state) {
        if (!states.contains(state)) {
            throw new HttpError(404, "this instant has no " + state.label() + " file");
        }
    }

    private static Optional<TimelineName> timelineOf(QueryParameters query) {
        return query.text("timeline").map(text -> QueryParameters.oneOf(TimelineName.class, "timeline", text));
    }
}
