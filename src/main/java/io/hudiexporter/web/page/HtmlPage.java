package io.hudiexporter.web.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hudiexporter.web.http.Downloads;
import io.vertx.ext.web.RoutingContext;

/** The HTML skeleton of the landing page and the runbooks. */
public final class HtmlPage {
    private HtmlPage() {}

    /** Neither argument is escaped. */
    static String of(String title, String body) {
        return """
                <!DOCTYPE html>
                <html lang="en">
                <meta charset="utf-8">
                <meta name="viewport" content="width=device-width, initial-scale=1">
                <meta name="color-scheme" content="light dark">
                <title>%s</title>
                <link rel="icon" href="data:,">
                <style>
                body { font: 1rem/1.6 system-ui, sans-serif; max-width: 46rem; margin: 3rem auto; padding: 0 1rem }
                pre { background: #8882; padding: .75rem; overflow-x: auto }
                </style>
                %s</html>
                """.formatted(title, body);
    }

    public static void send(RoutingContext context, String page) {
        context.response().putHeader("Content-Type", "text/html; charset=utf-8");
        Downloads.sendShared(context, page.getBytes(UTF_8));
    }
}
