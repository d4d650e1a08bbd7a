package io.hudiexporter.web.rfc94;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hudiexporter.hudi.RawInstant;
import io.hudiexporter.hudi.TableTimelines;
import io.hudiexporter.hudi.content.Extraction;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.state.Table;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantSummary;
import io.hudiexporter.model.timeline.State;
import io.hudiexporter.model.timeline.StoredFile;
import io.hudiexporter.model.timeline.Timeline;
import io.hudiexporter.query.InstantContent;
import io.hudiexporter.query.QueryFailedException;
import io.hudiexporter.query.TableQueries;
import io.hudiexporter.schema.MetaFields;
import io.hudiexporter.schema.SchemaWindow;
import io.hudiexporter.web.api.SchemaRoutes;
import io.hudiexporter.web.api.TableAccess;
import io.hudiexporter.web.http.HttpError;
import io.hudiexporter.web.http.Json;
import io.hudiexporter.web.http.QueryParameters;
import io.vertx.ext.web.RoutingContext;
import java.util.Comparator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The API of Hudi's own Timeline UI (RFC-94), with its raw actions and upper-case states. Each answer lists afresh. */
public record HudiUiRoutes(TableAccess access) {

    /** A larger file is refused without being opened. */
    private static final long LARGEST_FILE = 16L << 20;

    public void instants(RoutingContext context) {
        answer(context, view -> {
            ObjectNode json = Json.object();
            ArrayNode instants = json.putArray("instants");
            rawInstants(view.readCurrent())
                    .sorted(Comparator.comparing(
                                    (RawInstant raw) -> raw.instant().time())
                            .thenComparing(raw -> raw.action().label()))
                    .forEachOrdered(raw -> instants.addObject()
                            .put("action", raw.action().label())
                            .put("comparableAction", raw.action().completesAs().label())
                            .put("requestTs", raw.instant().time())
                            .put("completionTs", raw.completionTime())
                            .put("state", raw.instant().state().name()));
            return json;
        });
    }

    public void instant(RoutingContext context) {
        QueryParameters query = new QueryParameters(context);
        String time = query.required("instant");
        Action action = query.exactly("instantaction", Action.values(), Action::label);
        State state = query.exactly("instantstate", State.values(), State::name);
        answer(
                context,
                view -> content(
                        view,
                        rawInstants(view.readCurrent())
                                .filter(raw -> raw.instant().time().equals(time)
                                        && raw.action() == action
                                        && raw.instant().state() == state)
                                .findFirst()
                                .orElseThrow(HudiUiRoutes::notOnTheTimeline)));
    }

    public void config(RoutingContext context) {
        answer(context, view -> {
            ObjectNode json = Json.object();
            view.properties()
                    .orElseThrow(
                            () -> new HttpError(500, "hoodie.properties is missing or damaged, and so is its backup"))
                    .forEach(json.putObject("properties")::put);
            return json;
        });
    }

    public void schemaHistory(RoutingContext context) {
        int limit = SchemaRoutes.commitLimit(new QueryParameters(context));
        answer(context, view -> {
            Timeline timeline = view.readCurrent().active();
            SchemaWindow window = SchemaWindow.of(timeline, limit);
            ObjectNode json = Json.object().put("currentSchema", currentSchema(view, window));
            ArrayNode history = json.putArray("history");
            for (SchemaWindow.Version version : window.versions()) {
                RawInstant raw = RawInstant.of(version.commit(), timeline.zone());
                history.addObject()
                        .put("type", version.change() == null ? "baseline" : "change")
                        .put("instant", version.commit().time())
                        .put("completionTime", raw.completionTime())
                        .put("action", raw.action().label())
                        .put("schema", view.schemaOf(version.commit()));
            }
            json.set("window", SchemaRoutes.extent(window));
            view.internalSchemaHistory(timeline).ifPresent(text -> json.put("internalSchemaHistory", text));
            return json;
        });
    }

    private void answer(RoutingContext context, TableAccess.Answer answer) {
        Table table = access.tableAt(new QueryParameters(context).required("basepath"))
                .orElseThrow(() -> new HttpError(400, "basepath is not the path of a watched table"));
        access.answerFromStorage(context, table.id(), view -> {
            try {
                return answer.from(view);
            } catch (QueryFailedException e) {
                throw new HttpError(500, String.valueOf(e.getMessage()));
            }
        });
    }

    private static Stream<RawInstant> rawInstants(TableTimelines timelines) {
        Timeline active = timelines.active();
        return active.instants().stream().map(instant -> RawInstant.of(instant, active.zone()));
    }

    private static @Nullable String currentSchema(TableQueries view, SchemaWindow window) throws QueryFailedException {
        if (window.author() == null) {
            return null;
        }
        String written = view.schemaOf(window.author());
        boolean bare = view.properties()
                .map(properties -> properties.get("hoodie.populate.meta.fields"))
                .filter(value -> value.strip().equalsIgnoreCase("false"))
                .isPresent();
        return bare ? written : MetaFields.prependedTo(written);
    }

    private static JsonNode content(TableQueries view, RawInstant raw) {
        StoredFile file = raw.file();
        if (file.length() > LARGEST_FILE) {
            throw tooLarge(file);
        }
        InstantContent content = view.content(file, Extraction.WHOLE_TREE);
        if (content instanceof InstantContent.Decoded decoded) {
            if (decoded.content().truncated()) {
                throw tooLarge(file);
            }
            return decoded.content().tree();
        }
        if (content instanceof InstantContent.Failed failed) {
            throw new HttpError(500, failed.message());
        }
        if (content instanceof InstantContent.Undecodable bad) {
            throw new HttpError(500, bad.message());
        }
        if (content instanceof InstantContent.Deleted) {
            throw notOnTheTimeline();
        }
        if (raw.instant().summary() instanceof InstantSummary.Unreadable) {
            throw new HttpError(500, file.name() + " is empty");
        }
        return raw.isPlainWrite() ? commitThatWroteNothing() : Json.object();
    }

    /** What Hudi makes of a write's empty file. */
    private static ObjectNode commitThatWroteNothing() {
        ObjectNode json = Json.object();
        json.putObject("partitionToWriteStats");
        json.put("compacted", false).putObject("extraMetadata");
        return json.put("operationType", "UNKNOWN");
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
