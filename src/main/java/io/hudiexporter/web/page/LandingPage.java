package io.hudiexporter.web.page;

import io.hudiexporter.model.BuildInfo;
import io.hudiexporter.web.http.Links;
import org.apache.commons.text.StringEscapeUtils;

/** The page at {@code /}. */
public final class LandingPage {
    private LandingPage() {}

    public static String html(BuildInfo build, Links links, boolean withApi) {
        String items = (withApi
                        ? item(links, "/ui", "Tables, their findings and their timelines")
                                + item(links, "/api/v1/tables", "The same as JSON, worst first")
                                + item(links, "/api/v1/events", "What happened to them")
                                + item(links, "/api/v1/openapi.yaml", "The OpenAPI description of the API")
                        : "")
                + item(links, "/metrics", "Prometheus metrics")
                + item(links, "/runbooks", "What to do about each alert")
                + item(links, "/-/healthy", "Whether the process answers")
                + item(links, "/-/ready", "Whether the first round of polls is over");
        return new HtmlPage(StringEscapeUtils.escapeHtml4(links.path("/")), withApi)
                .of("hudi-timeline-exporter", """
                <h1>hudi-timeline-exporter</h1>
                <p>Watches Apache Hudi timelines. Version %s, revision %s.</p>
                <ul>
                %s</ul>
                """.formatted(
                                StringEscapeUtils.escapeHtml4(build.version()),
                                StringEscapeUtils.escapeHtml4(build.revision()),
                                items));
    }

    private static String item(Links links, String route, String description) {
        return "<li><a href=\"%s\">%s</a>: %s</li>\n"
                .formatted(StringEscapeUtils.escapeHtml4(links.path(route)), route, description);
    }
}
