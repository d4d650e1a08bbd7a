package io.hudiexporter.sinks.grafana;

import io.hudiexporter.model.Text;
import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.event.TableEvent;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;

/**
 * An event as Grafana takes it.
 *
 * @param text HTML
 */
record Annotation(Instant time, @Nullable Instant end, List<String> tags, String text) {
    private static final int LONGEST_TITLE = 1_000;

    /** Escaped, this still fits the 64 KiB that MySQL gives a text. */
    private static final int LONGEST_TEXT = 4_000;

    /** A database refuses a NUL, and would do so at every attempt. */
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}&&[^\\n\\t]]");

    static Annotation of(TableEvent source, @Nullable String url) {
        Event event = source.event();
        String text = "<b>" + html(Text.cut(event.title(), LONGEST_TITLE)) + "</b><br>"
                + html(Text.cut(event.text(), LONGEST_TEXT))
                + (event.writer() == null ? "" : "<br>Writer: " + html(event.writer()))
                + (url == null ? "" : "<br><a href=\"" + html(url) + "\" target=\"_blank\">Details</a>")
                + "<br><small>" + source.id() + "</small>";
        return new Annotation(event.time(), event.end(), tagsOf(source), text);
    }

    /** A table id has no colon, at which Grafana would cut it, and is no longer than a tag's value may be. */
    static List<String> tagsOf(TableEvent event) {
        return List.of("hudi", "kind:" + event.event().kind().label(), "table:" + event.table());
    }

    private static String html(String text) {
        String printable = UNPRINTABLE.matcher(text.replace("\r\n", "\n")).replaceAll("\uFFFD");
        return StringEscapeUtils.escapeXml10(printable).replace("\n", "<br>");
    }
}
