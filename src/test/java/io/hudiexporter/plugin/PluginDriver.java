package io.hudiexporter.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.testing.Eventually;
import io.hudiexporter.testing.Http;
import io.hudiexporter.testing.Spark;
import io.hudiexporter.testing.SparkJvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;

/** A driver's JVM with the plugin's jar, in which one context after another is started. */
public final class PluginDriver implements AutoCloseable {
    private static final String URL_LINE = "INFO TimelinePlugin: Hudi Timeline is at ";

    public final Spark spark;
    private final Path folder;
    private int earlierLines;
    private String sparkUi = "";

    public PluginDriver(String hudi, Path folder, Path plugin) throws IOException {
        this.folder = folder;
        this.spark = new Spark(SparkJvm.submitted(hudi, folder, plugin));
    }

    /** Each setting is a {@code key=value}. A key without a dot is one of the plugin's. */
    public void start(String... settings) throws IOException {
        Map<String, String> all = new HashMap<>(Map.of(
                "spark.plugins", "io.hudiexporter.spark.TimelinePlugin",
                "spark.ui.enabled", "true",
                "spark.ui.port", "0"));
        for (String setting : settings) {
            String[] parts = setting.split("=", 2);
            all.put(parts[0].contains(".") ? parts[0] : "spark.hudi.timeline." + parts[0], parts[1]);
        }
        earlierLines = Files.readAllLines(SparkJvm.logOf(folder)).size();
        sparkUi = spark.startContext(all);
    }

    String sparkUi() {
        return sparkUi;
    }

    /** Waits until the plugin has logged its URL. */
    public Http exporter() throws IOException {
        Eventually.holds(() -> assertThat(log()).anyMatch(line -> line.contains(URL_LINE)));
        String line = log().stream()
                .filter(each -> each.contains(URL_LINE))
                .findFirst()
                .orElseThrow();
        return new Http(
                line.substring(line.indexOf(URL_LINE) + URL_LINE.length()).replaceFirst("/ui$", ""));
    }

    Document tab() throws IOException, InterruptedException {
        var page = new Http(sparkUi).get("/hudi-timeline/");
        assertThat(page.statusCode()).as(page.body()).isEqualTo(200);
        return Jsoup.parse(page.body());
    }

    List<String> tablesInTab() throws IOException, InterruptedException {
        return tab().select("#hudi-tables td:first-child").eachText();
    }

    /** The lines since the context's start that are the plugin's, or a stack trace through its code. */
    List<String> warnings() throws IOException {
        return log().stream()
                .filter(line -> line.matches(".*(TimelinePlugin|io\\.hudiexporter\\.spark\\.[a-z]|io\\.vertx).*"))
                .filter(line -> !line.contains(" INFO "))
                .map(line -> line.replaceFirst(".* WARN TimelinePlugin: ", ""))
                .toList();
    }

    List<String> log() throws IOException {
        List<String> lines = Files.readAllLines(SparkJvm.logOf(folder));
        return lines.subList(earlierLines, lines.size());
    }

    @Override
    public void close() {
        spark.close();
    }
}
