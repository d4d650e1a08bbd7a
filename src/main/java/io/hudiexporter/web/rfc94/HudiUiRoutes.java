package io.hudiexporter.web.rfc94;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_NULL;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.hudiexporter.hudi.RawInstant;
import io.hudiexporter.hudi.content.ContentQuery;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.state.Table;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantState;
import io.hudiexporter.model.timeline.InstantSummary;
import io.hudiexporter.model.timeline.StoredFile;
import io.hudiexporter.model.timeline.Timeline;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.query.InstantContent;
import io.hudiexporter.query.QueryFailedException;
import io.hudiexporter.query.TableQueries;
import io.hudiexporter.schema.MetaFields;
import io.hudiexporter.schema.SchemaWindow;
import io.hudiexporter.web.api.SchemaRoutes;
import io.hudiexporter.web.api.SchemaRoutes.WindowJson;
import io.hudiexporter.web.api.TableAccess;
import io.hudiexporter.web.http.HttpError;
import io.hudiexporter.web.http.QueryParameters;
import io.vertx.ext.web.RoutingContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The API of Hudi's own Timeline UI (RFC-94). It uses the actions in file names and upper-case states, and lists the
 * timeline again for each request.
 */
public record HudiUiRoutes(TableAccess access) {
    /** A larger file is refused without being opened. */
    private static final long MAX_FILE_BYTES = 16L << 20;

    /** Hudi decodes the empty file of a write as this commit. */
    private static final CommitJson EMPTY_COMMIT = new CommitJson(Map.of(), false, Map.of(), "UNKNOWN");

    record CommitJson(
            Map<String, ?> partitionToWriteStats,
            boolean compacted,
            Map<String, ?> extraMetadata,
            String operationType) {}

    record InstantList(List<RawInstantJson> instants) {}

    record RawInstantJson(
            Action action,
            Action comparableAction,
            String requestTs,
            @Nullable String completionTs,
            String state) {
        static RawInstantJson of(RawInstant raw) {
            TimelineInstant instant = raw.instant();
            return new RawInstantJson(
                    raw.action(),
                    raw.action().completesAs(),
                    instant.time(),
                    raw.completionTime(),
                    instant.state().name());
        }
    }

    record ConfigJson(Map<String, String> properties) {}

    record SchemaHistoryJson(
            @Nullable String currentSchema,
            List<SchemaVersionJson> history,
            WindowJson window,
            @JsonInclude(NON_NULL) @Nullable String internalSchemaHistory,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> notes) {}

    record SchemaVersionJson(
            String type, String instant, @Nullable String completionTime, Action action, String schema) {}

    public void instants(RoutingContext context) {
        Comparator<RawInstantJson> order = Comparator.comparing(RawInstantJson::requestTs)
                .thenComparing(json -> json.action().label());
        answer(
                context,
                queries -> new InstantList(rawInstants(queries)
                        .map(RawInstantJson::of)
                        .sorted(order)
                        .toList()));
    }

    public void instant(RoutingContext context) {
        QueryParameters query = new QueryParameters(context);
        String time = query.required("instant");
        Action action = query.exactChoice("instantaction", Action.values(), Action::label);
        InstantState state = query.exactChoice("instantstate", InstantState.values(), InstantState::name);
        answer(context, queries -> {
            RawInstant found = rawInstants(queries)
                    .filter(raw -> raw.instant().time().equals(time)
                            && raw.action() == action
                            && raw.instant().state() == state)
                    .findFirst()
                    .orElseThrow(HudiUiRoutes::notOnTheTimeline);
            return content(queries, found);
        });
    }

    public void config(RoutingContext context) {
        answer(
                context,
                queries -> queries.properties()
                        .map(ConfigJson::new)
                        .orElseThrow(() ->
                                new HttpError(500, "hoodie.properties is missing or damaged, and so is its backup")));
    }

    public void schemaHistory(RoutingContext context) {
        int limit = SchemaRoutes.commitLimit(new QueryParameters(context));
        answer(context, queries -> {
            Timeline timeline = queries.readCurrent().active();
            SchemaWindow window = SchemaWindow.of(timeline, limit);
            String current = currentSchema(queries, window);
            List<SchemaVersionJson> history = new ArrayList<>();
            for (SchemaWindow.Version version : window.versions()) {
                TimelineInstant commit = version.commit();
                RawInstant raw = RawInstant.of(commit, timeline.zone());
                String type = version.change() == null ? "baseline" : "change";
                history.add(new SchemaVersionJson(
                        type, commit.time(), raw.completionTime(), raw.action(), queries.schemaOf(commit)));
            }
            List<String> notes = new ArrayList<>();
            String internalHistory =
                    queries.internalSchemaHistory(timeline, notes::add).orElse(null);
            return new SchemaHistoryJson(current, history, WindowJson.of(window), internalHistory, notes);
        });
    }

    private void answer(RoutingContext context, TableAccess.Answer answer) {
        Table table = access.tableAt(new QueryParameters(context).required("basepath"))
                .orElseThrow(() -> new HttpError(400, "basepath is not the path of a watched table"));
        access.answerFromStorage(context, table.id(), queries -> {
            try {
                return answer.from(queries);
            } catch (QueryFailedException e) {
                throw new HttpError(500, String.valueOf(e.getMessage()));
            }
        });
    }

    private static Stream<RawInstant> rawInstants(TableQueries queries) throws QueryFailedException {
        Timeline active = queries.readCurrent().active();
        return active.instants().stream().map(instant -> RawInstant.of(instant, active.zone()));
    }

    private static @Nullable String currentSchema(TableQueries queries, SchemaWindow window)
            throws QueryFailedException {
        if (window.author() == null) {
            return null;
        }
        String written = queries.schemaOf(window.author());
        boolean withoutMetaFields = queries.properties()
                .map(properties -> properties.get("hoodie.populate.meta.fields"))
                .filter(value -> value.strip().equalsIgnoreCase("false"))
                .isPresent();
        return withoutMetaFields ? written : MetaFields.prependedTo(written);
    }

    private static Object content(TableQueries queries, RawInstant raw) {
        StoredFile file = raw.file();
        if (file.length() > MAX_FILE_BYTES) {
            throw tooLarge(file);
        }
        InstantContent content = queries.content(file, ContentQuery.wholeTree(queries.mask()));
        if (content instanceof InstantContent.Decoded decoded) {
            if (decoded.content().truncated()) {
                throw tooLarge(file);
            }
            return decoded.content().tree();
        }
        if (content instanceof InstantContent.Failed failed) {
            throw new HttpError(500, failed.message());
        }
        if (content instanceof InstantContent.Undecodable undecodable) {
            throw new HttpError(500, undecodable.message());
        }
        if (content instanceof InstantContent.Deleted) {
            throw notOnTheTimeline();
        }
        if (raw.instant().summary() instanceof InstantSummary.Unreadable) {
            throw new HttpError(500, file.name() + " is empty");
        }
        return raw.isPlainWrite() ? EMPTY_COMMIT : Map.of();
    }

    private static HttpError notOnTheTimeline() {
        return new HttpError(
                404, "the active timeline has no such instant with that action, and that state as its highest");
    }

    private static HttpError tooLarge(StoredFile file) {
        return new HttpError(
                422,
                file.name() + " (" + Text.bytes(file.length())
                        + ") is too large to be given whole; /api/v1/tables/{table}/instants/{instant}/{action} gives it cut down");
    }
}
