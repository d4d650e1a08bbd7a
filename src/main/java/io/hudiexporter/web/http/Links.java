package io.hudiexporter.web.http;

import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.event.TableEvent;
import io.hudiexporter.model.finding.Finding;
import io.hudiexporter.model.state.Table;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.TimelineInstant;
import java.net.URI;

/** Builds links to this exporter from its external URL. Table ids need no escaping. */
public record Links(String base) {
    public String finding(Table table, Finding finding) {
        TimelineInstant instant = finding.instant();
        return instant == null ? table(table.id()) : instant(table.id(), instant.time(), instant.action());
    }

    public String event(TableEvent tableEvent) {
        Event event = tableEvent.event();
        return event.instant() == null || event.action() == null
                ? table(tableEvent.table())
                : instant(tableEvent.table(), event.instant(), event.action());
    }

    public String table(String id) {
        return base + "/ui?table=" + id;
    }

    private String instant(String tableId, String time, Action action) {
        return table(tableId) + "&instant=" + time + "&action=" + action.label();
    }

    /** Leaves out the host, because redirects and pages must work under whatever host name the browser used. */
    public String path(String route) {
        return URI.create(base).getRawPath() + route;
    }
}
