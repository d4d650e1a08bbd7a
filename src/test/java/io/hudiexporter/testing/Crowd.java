package io.hudiexporter.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Many requests at once to a server that a test started. No answer's body is read until the test asks for it. */
public final class Crowd implements AutoCloseable {
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final Http server;
    private final List<CompletableFuture<HttpResponse<InputStream>>> answers = new ArrayList<>();

    public Crowd(Http server) {
        this.server = server;
    }

    public Crowd get(int clients, String path, String... headers) {
        return send(clients, "GET", path, headers);
    }

    public Crowd send(int clients, String method, String path, String... headers) {
        return send(clients, method, path, HttpRequest.BodyPublishers.noBody(), headers);
    }

    public Crowd post(int clients, String path, String body) {
        return send(clients, "POST", path, HttpRequest.BodyPublishers.ofString(body));
    }

    private Crowd send(int clients, String method, String path, HttpRequest.BodyPublisher body, String... headers) {
        HttpRequest.Builder builder = HttpRequest.newBuilder(URI.create(server.base() + path))
                .timeout(Duration.ofMinutes(2))
                .method(method, body);
        HttpRequest request = (headers.length == 0 ? builder : builder.headers(headers)).build();
        for (int i = 0; i < clients; i++) {
            answers.add(CLIENT.sendAsync(request, HttpResponse.BodyHandlers.ofInputStream()));
        }
        return this;
    }

    /** The statuses that have arrived so far. */
    public List<Integer> statusesSoFar() {
        return answers.stream()
                .filter(CompletableFuture::isDone)
                .map(answer -> answer.join().statusCode())
                .toList();
    }

    /** Waits for all statuses. */
    public List<Integer> statuses() {
        return answers.stream().map(answer -> answer.join().statusCode()).toList();
    }

    /** Reads every answer, and fails if one is cut off or is a 429 without {@code Retry-After}. */
    public List<Integer> readAll() throws IOException {
        for (CompletableFuture<HttpResponse<InputStream>> each : answers) {
            HttpResponse<InputStream> answer = each.join();
            answer.body().transferTo(OutputStream.nullOutputStream());
            assertThat(answer.headers().firstValue("Retry-After").isPresent())
                    .as("Retry-After with status " + answer.statusCode())
                    .isEqualTo(answer.statusCode() == 429);
        }
        return statuses();
    }

    /** The clients that have not read their answers hang up. */
    @Override
    public void close() throws IOException {
        for (CompletableFuture<HttpResponse<InputStream>> answer : answers) {
            if (!answer.cancel(true) && !answer.isCompletedExceptionally()) {
                answer.join().body().close();
            }
        }
    }
}
