package io.hudiexporter.dashboards;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.hudiexporter.testing.Http;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Serves each scrape of an exporter twice: as the job {@code one}, and as the job {@code many} of two shards with two
 * replicas each. Real replicas would be scraped at different moments, so their figures could not be compared exactly.
 */
final class Multiplier implements AutoCloseable {
    private static final int SHARDS = 2;
    private static final Pattern TABLE = Pattern.compile("[{,]table=\"([^\"]+)\"");

    private final Http exporter;
    private final HttpServer server;

    Multiplier(Http exporter) throws IOException {
        this.exporter = exporter;
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/metrics", this::answer);
        server.start();
    }

    String address() {
        return "127.0.0.1:" + server.getAddress().getPort();
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            byte[] body = multiply(exporter.get("/metrics").body() + "up 1\n").getBytes(UTF_8);
            exchange.getResponseHeaders().add("Content-Type", "text/plain; version=0.0.4");
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static String multiply(String scrape) {
        StringBuilder out = new StringBuilder();
        scrape.lines().filter(line -> !line.startsWith("#")).forEach(line -> {
            out.append(from("one", "alone", line));
            var table = TABLE.matcher(line);
            boolean ofATable = table.find();
            for (int shard = 0; shard < SHARDS; shard++) {
                if (!ofATable || Math.floorMod(table.group(1).hashCode(), SHARDS) == shard) {
                    for (String replica : List.of("a", "b")) {
                        out.append(from("many", replica + shard, line));
                    }
                }
            }
        });
        return out.toString();
    }

    static String from(String job, String instance, String line) {
        String target = "{job=\"" + job + "\",instance=\"" + instance + "\",";
        String labelled = line.contains("{") ? line.replaceFirst("\\{", target) : line.replaceFirst(" ", target + "} ");
        return labelled.replaceFirst("external_url=\"[^\"]+\"", "external_url=\"http://" + instance + "\"") + "\n";
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
