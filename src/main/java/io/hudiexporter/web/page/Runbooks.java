package io.hudiexporter.web.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.model.Text;
import io.hudiexporter.settings.parse.TypoSuggestions;
import io.vertx.ext.web.RoutingContext;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.text.StringEscapeUtils;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;

/** Serves the runbooks that alerts link to. They are the manual's pages, rendered as HTML. */
public final class Runbooks {
    private static final String INDEX = "README";
    private static final Pattern LINK = Pattern.compile("\\((Hudi[A-Za-z]+)\\.md\\)");
    private static final int MAX_NAME_LENGTH = 80;
    private static final Parser MARKDOWN = Parser.builder().build();
    private static final HtmlRenderer HTML =
            HtmlRenderer.builder().escapeHtml(true).build();

    private final boolean withUi;
    private final List<String> names =
            LINK.matcher(read(INDEX)).results().map(link -> link.group(1)).toList();

    public Runbooks(boolean withUi) {
        this.withUi = withUi;
    }

    /** Blocks while it reads the jar. A name may end in {@code .md}, because the pages link to each other that way. */
    public void show(RoutingContext context) {
        String typed = requireNonNullElse(context.pathParam("*"), "");
        String name = typed.replaceFirst("\\.md$", "");
        // The links are relative, as the drill-down page's are, so they work behind any proxy.
        String path = context.request().path();
        String below = path.substring(path.lastIndexOf("/runbooks/") + 1);
        HtmlPage page = new HtmlPage("../".repeat(below.split("/", -1).length - 1), withUi);
        if (name.equals(INDEX)) {
            HtmlPage.send(context, page.of("Runbooks", navigation(page, false) + render(name)));
        } else if (names.contains(name)) {
            HtmlPage.send(context, page.of(name, navigation(page, true) + render(name)));
        } else {
            context.response().setStatusCode(404);
            HtmlPage.send(
                    context,
                    page.of(
                            "No such runbook",
                            navigation(page, true) + notFound(page, Text.cut(name, MAX_NAME_LENGTH))));
        }
    }

    private static String navigation(HtmlPage page, boolean linkToIndex) {
        return "<nav class=\"row small\">"
                + (page.withUi() ? "<a class=\"back\" href=\"" + page.root() + "ui\">← All tables</a>" : "")
                + (linkToIndex ? link(page, INDEX, "All runbooks") : "")
                + "</nav>\n";
    }

    /** People also type the name of the finding, such as compaction_stuck. */
    private String notFound(HtmlPage page, String name) {
        String suggestion = TypoSuggestions.closest("Hudi" + name.replaceAll("(?i)^hudi|[\\W_]", ""), names)
                .map(closest -> " Did you mean " + link(page, closest, closest) + "?")
                .orElse("");
        return """
                <h1>No such runbook</h1>
                <p>No alert is named <code>%s</code>.%s</p>
                <p>There is %s.</p>
                """.formatted(
                        StringEscapeUtils.escapeHtml4(name), suggestion, link(page, INDEX, "a list of all runbooks"));
    }

    private static String link(HtmlPage page, String name, String text) {
        return "<a href=\"" + page.root() + "runbooks/" + name + "\">" + text + "</a>";
    }

    private static String render(String name) {
        return HTML.render(MARKDOWN.parse(read(name)));
    }

    private static String read(String name) {
        try (InputStream page = requireNonNull(Runbooks.class.getResourceAsStream("runbooks/" + name + ".md"))) {
            return new String(page.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
