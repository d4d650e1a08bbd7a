package io.hudiexporter.sinks.grafana;

import io.hudiexporter.model.Text;
import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.event.EventKind;
import io.hudiexporter.model.event.TableEvent;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;

/**
 * An event in the form that Grafana stores.
 *
 * @param text HTML
 */
record Annotation(Instant time, @Nullable Instant end, List<String> tags, String text) {
    private static final int MAX_TITLE_LENGTH = 1_000;

    /** Even when escaped, this fits the 64 KiB of a MySQL text column. */
    private static final int MAX_TEXT_LENGTH = 4_000;

    /** Grafana's database refuses a NUL, and would do so at every attempt. */
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}&&[^\\n\\t]]");

    static Annotation of(TableEvent source, @Nullable String url) {
        Event event = source.event();
        String text = "<b>" + html(Text.cut(event.title(), MAX_TITLE_LENGTH)) + "</b><br>"
                + html(Text.cut(event.text(), MAX_TEXT_LENGTH))
                + writerLine(event)
                + (url == null ? "" : "<br><a href=\"" + html(url) + "\" target=\"_blank\">Details</a>")
                + "<br><small>" + source.id() + "</small>";
        return new Annotation(event.time(), event.end(), tagsOf(source), text);
    }

    /** Grafana cuts a tag at its second colon and limits its length. A table id is safe from both. */
    static List<String> tagsOf(TableEvent event) {
        return List.of("hudi", "kind:" + event.event().kind().label(), "table:" + event.table());
    }

    /** Whoever reads of a schema change asks who made it. */
    private static String writerLine(Event event) {
        if (event.writer() != null) {
            return "<br>Writer: " + html(event.writer());
        }
        return event.kind() == EventKind.SCHEMA_CHANGE ? "<br>The commit records no writer." : "";
    }

    private static String html(String text) {
        String printable = UNPRINTABLE.matcher(text.replace("\r\n", "\n")).replaceAll("\uFFFD");
        return StringEscapeUtils.escapeXml10(printable).replace("\n", "<br>");
    }
}
