package io.hudiexporter.web.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hudiexporter.web.http.Downloads;
import io.vertx.ext.web.RoutingContext;
import java.util.List;

/**
 * The HTML skeleton of the landing page and the runbooks, with the bar and the theme of the drill-down page.
 *
 * @param root the link to the exporter's root, which ends in a slash
 * @param withUi whether the drill-down page is served
 */
public record HtmlPage(String root, boolean withUi) {
    /** The drill-down page's files that these pages need. They are served even when that page is not. */
    static final List<String> ASSETS =
            List.of("icon.svg", "style/base.css", "style/article.css", "article.js", "theme.js");

    private static final String POLICY =
            "default-src 'none'; script-src 'self'; img-src 'self'; style-src 'self'; base-uri 'none'";

    /** Neither argument is escaped. */
    String of(String title, String body) {
        return """
                <!DOCTYPE html>
                <html lang="en">
                <meta charset="utf-8">
                <meta name="viewport" content="width=device-width, initial-scale=1">
                <meta name="color-scheme" content="light dark">
                <title>%2$s</title>
                <link rel="icon" href="%1$srunbooks/static/icon.svg">
                <link rel="stylesheet" href="%1$srunbooks/static/style/base.css">
                <link rel="stylesheet" href="%1$srunbooks/static/style/article.css">
                <script type="module" src="%1$srunbooks/static/article.js"></script>
                <header id="bar">
                <a class="brand" href="%1$s%3$s">Hudi timelines</a>
                <a href="%1$srunbooks/README">Runbooks</a>
                <button type="button" data-theme-toggle aria-label="Light or dark" title="Light or dark">◐</button>
                </header>
                <main class="article">
                %4$s</main>
                </html>
                """.formatted(root, title, withUi ? "ui" : "", body);
    }

    public static void send(RoutingContext context, String page) {
        context.response()
                .putHeader("Content-Type", "text/html; charset=utf-8")
                .putHeader("Content-Security-Policy", POLICY);
        Downloads.sendShared(context, page.getBytes(UTF_8));
    }
}
