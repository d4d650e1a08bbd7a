package io.hudiexporter.sinks;

import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's HTTP client, which has no {@code close} before Java 21. Its selector thread joins the group of the thread
 * that builds the client, and closes all connections and ends when it is interrupted.
 */
public final class ClosableHttpClient implements AutoCloseable {
    private final ThreadGroup threads;
    private final ExecutorService executor;
    private final Duration connectTimeout;
    private @Nullable HttpClient client;

    public ClosableHttpClient(String threadName, Duration connectTimeout) {
        ThreadGroup group = new ThreadGroup(threadName);
        this.threads = group;
        this.executor = Executors.newCachedThreadPool(task -> {
            Thread thread = new Thread(group, task, threadName);
            thread.setDaemon(true);
            return thread;
        });
        this.connectTimeout = connectTimeout;
    }

    /** No redirect is followed, since it would carry the token elsewhere or turn a POST into a GET. */
    public synchronized <T> CompletableFuture<HttpResponse<T>> send(
            HttpRequest request, HttpResponse.BodyHandler<T> body) {
        // Setting up TLS is slow, and an exporter without a sink never needs it.
        if (client == null) {
            HttpClient.Builder builder = HttpClient.newBuilder()
                    .version(HttpClient.Version.HTTP_1_1)
                    .connectTimeout(connectTimeout)
                    .executor(executor);
            client = CompletableFuture.supplyAsync(builder::build, executor).join();
        }
        return client.sendAsync(request, body);
    }

    @Override
    public synchronized void close() {
        threads.interrupt();
        executor.shutdownNow();
    }
}
