package io.hudiexporter.spark.tab;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.apache.commons.text.StringEscapeUtils.escapeHtml4;

import io.hudiexporter.spark.bridge.TableRow;
import io.hudiexporter.spark.bridge.UsedTable;
import io.hudiexporter.spark.host.EmbeddedExporter;
import io.hudiexporter.spark.tables.UsedTables;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The tab's content. It has no style or script of its own, and uses the classes of Spark's Bootstrap. */
public final class TabHtml {
    private static final int MAX_ROWS = 500;
    private static final Map<String, String> BADGES = Map.of(
            "critical", "bg-danger text-white",
            "warning", "bg-warning text-dark",
            "unreadable", "bg-dark text-white",
            "info", "bg-info text-white",
            "fine", "bg-success text-white");
    private static final String NO_TABLES =
            "No Hudi table yet. A table is listed here once the application reads or writes it.";

    private TabHtml() {}

    /** {@code notices} are the plugin's own, such as why it listens on loopback. */
    public static String embedded(EmbeddedExporter.Status status, List<UsedTable> used, List<String> notices) {
        if (status instanceof EmbeddedExporter.Off off) {
            return notice("Hudi Timeline is off: " + off.reason() + ". The job is not affected.");
        }
        if (!(status instanceof EmbeddedExporter.Running running)) {
            return paragraph("The exporter is starting. Reload this page in a few seconds.");
        }
        String url = running.url();
        return "<p>" + link(url + "/ui", "All tables") + " &middot; " + link(url + "/metrics", "Metrics") + "</p>"
                + Stream.concat(notices.stream(), running.problems().stream())
                        .map(TabHtml::notice)
                        .collect(joining())
                + table(
                        List.of("Table", "Health", "Worst finding", "Base path"),
                        running.tables().stream()
                                .limit(MAX_ROWS)
                                .map(row -> cells(row, url))
                                .toList())
                + (running.tables().size() > MAX_ROWS
                        ? paragraph("These are the worst " + MAX_ROWS + " of "
                                + running.tables().size() + " tables.")
                        : "")
                + limitOf(used);
    }

    /** Another exporter has the health of these paths, and is never asked for it. */
    public static String central(String url, List<String> paths, List<UsedTable> used) {
        // A path from the settings may be a folder of tables, which only a search finds.
        List<List<String>> rows = Stream.concat(
                        used.stream()
                                .map(table ->
                                        link(url + "/ui?path=" + URLEncoder.encode(table.path(), UTF_8), table.path())),
                        paths.stream().map(path -> link(url + "/ui?q=" + URLEncoder.encode(path, UTF_8), path)))
                .map(List::of)
                .toList();
        return "<p>Timelines and findings are in the exporter at " + link(url + "/ui", url) + ".</p>"
                + table(List.of("Table"), rows)
                + limitOf(used);
    }

    public static String notice(String text) {
        return "<div class=\"alert alert-warning\">" + escapeHtml4(text) + "</div>";
    }

    private static List<String> cells(TableRow row, String url) {
        String finding = row.finding() == null
                ? ""
                : row.findingLink() == null ? escapeHtml4(row.finding()) : link(url + row.findingLink(), row.finding());
        return List.of(
                link(url + row.link(), row.id()),
                row.statuses().stream().map(TabHtml::badge).collect(joining(" ")),
                finding,
                escapeHtml4(row.path()));
    }

    private static String table(List<String> headings, List<List<String>> rows) {
        if (rows.isEmpty()) {
            return paragraph(NO_TABLES);
        }
        return "<table id=\"hudi-tables\" class=\"table table-bordered table-sm table-striped\"><thead>"
                + row("th", headings) + "</thead><tbody>"
                + rows.stream().map(cells -> row("td", cells)).collect(joining())
                + "</tbody></table>";
    }

    private static String row(String tag, List<String> cells) {
        return cells.stream()
                .map(cell -> "<" + tag + ">" + cell + "</" + tag + ">")
                .collect(joining("", "<tr>", "</tr>"));
    }

    private static String limitOf(List<UsedTable> used) {
        return used.size() < UsedTables.MAX_TABLES
                ? ""
                : paragraph("Of the tables that the application uses, only the latest " + UsedTables.MAX_TABLES
                        + " are listed.");
    }

    private static String badge(String status) {
        return "<span class=\"badge " + BADGES.getOrDefault(status, "bg-secondary text-white") + "\">"
                + escapeHtml4(status) + "</span>";
    }

    private static String link(String url, String text) {
        return "<a href=\"" + escapeHtml4(url) + "\">" + escapeHtml4(text) + "</a>";
    }

    private static String paragraph(String text) {
        return "<p>" + escapeHtml4(text) + "</p>";
    }
}
