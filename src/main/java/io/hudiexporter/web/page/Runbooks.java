package io.hudiexporter.web.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hudiexporter.web.http.HttpError;
import io.vertx.ext.web.RoutingContext;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;

/** Serves the runbooks that alerts link to. They are the manual's pages, rendered as HTML. */
public final class Runbooks {
    private static final Pattern NAME = Pattern.compile("(Hudi[A-Za-z]{1,60}|README)(\\.md)?");
    private static final Parser MARKDOWN = Parser.builder().build();
    private static final HtmlRenderer HTML =
            HtmlRenderer.builder().escapeHtml(true).build();

    private Runbooks() {}

    /** Blocks while it reads the jar. A name may end in {@code .md}, because the pages link to each other that way. */
    public static void show(RoutingContext context) {
        Matcher name = NAME.matcher(context.pathParam("name"));
        try (InputStream page =
                name.matches() ? Runbooks.class.getResourceAsStream("runbooks/" + name.group(1) + ".md") : null) {
            if (page == null) {
                throw new HttpError(404, "there is no such runbook; /runbooks lists them");
            }
            HtmlPage.send(
                    context,
                    HtmlPage.of(
                            name.group(1).equals("README") ? "Runbooks" : name.group(1),
                            HTML.render(MARKDOWN.parse(new String(page.readAllBytes(), UTF_8)))));
        } catch (IOException e) {
            context.fail(e);
        }
    }
}
