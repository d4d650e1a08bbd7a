package io.hudiexporter.web.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.hudiexporter.schedule.ConcurrencyLimit;
import io.hudiexporter.testing.Crowd;
import io.hudiexporter.testing.Eventually;
import io.hudiexporter.testing.Http;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The limits themselves, with routes whose work and answers the test controls. */
class AdmissionIT {
    private static final String KILOBYTE = "x".repeat(1_000);

    private final Vertx vertx = Vertx.vertx();
    private final ConcurrencyLimit workers = new ConcurrencyLimit("api", () -> Admission.WORK_AT_A_TIME);
    private final Semaphore work = new Semaphore(0);
    private final AtomicInteger converted = new AtomicInteger();
    private final AtomicLong nanoTime = new AtomicLong();
    private final AtomicInteger ended = new AtomicInteger();

    @AfterEach
    void stop() {
        work.release(10_000);
        vertx.close().await();
        workers.close();
    }

    @Test
    void aFullRouteRefusesMoreAndLeavesRoomForOthers() throws Exception {
        Http http = serve(Duration.ofMinutes(5));
        try (Crowd crowd = new Crowd(http).get(260, "/slow")) {
            Eventually.holds(() -> assertThat(crowd.statusesSoFar()).containsExactly(429, 429, 429, 429));
            Eventually.holds(() -> assertThat(work.getQueueLength()).isEqualTo(1));
            assertThat(http.get("/medium").statusCode()).isEqualTo(200);

            work.release(10_000);
            assertThat(crowd.statuses()).filteredOn(status -> status == 200).hasSize(256);
        }
        assertThat(http.get("/slow").statusCode()).isEqualTo(200);
    }

    @Test
    void requestsThatHaveWaitedTooLongAreRefusedWithoutWork() throws Exception {
        Http http = serve(Duration.ofMinutes(5));
        try (Crowd crowd = new Crowd(http).get(257, "/slow")) {
            Eventually.holds(() -> assertThat(crowd.statusesSoFar()).containsExactly(429));
            Eventually.holds(() -> assertThat(work.getQueueLength()).isEqualTo(1));

            nanoTime.addAndGet(Admission.MAX_WAIT.toNanos() + 1);
            work.release();

            assertThat(crowd.statuses()).containsOnly(200, 429).containsOnlyOnce(200);
        }
    }

    @Test
    void aStreamToAnOldClientEndsWithItsConnection() throws Exception {
        URI url = URI.create(serve(Duration.ofMinutes(5)).base());
        work.release();
        try (Socket socket = new Socket(url.getHost(), url.getPort())) {
            socket.setSoTimeout(60_000);
            socket.getOutputStream().write("GET /halting HTTP/1.0\r\nConnection: keep-alive\r\n\r\n".getBytes(UTF_8));

            String answer = new String(socket.getInputStream().readAllBytes(), UTF_8);
            assertThat(new ObjectMapper().readTree(answer.substring(answer.indexOf("\r\n\r\n"))))
                    .hasSize(1_000);
        }
    }

    @Test
    void theRequestsOfClientsThatLeftAreNotWorkedOn() throws Exception {
        Http http = serve(Duration.ofMinutes(5));
        try (Crowd crowd = new Crowd(http).get(257, "/slow")) {
            Eventually.holds(() -> assertThat(crowd.statusesSoFar()).containsExactly(429));
        }
        Eventually.holds(() -> assertThat(ended).hasValue(257));

        work.release(2);
        assertThat(http.get("/slow").statusCode()).isEqualTo(200);
    }

    @Test
    void clientsThatDoNotReadStopTheirStreamsAndLeaveRoomForSmallerAnswers() throws Exception {
        Http http = serve(Duration.ofMinutes(5));
        try (Crowd crowd = new Crowd(http).get(5, "/endless")) {
            assertThat(crowd.statuses()).containsExactlyInAnyOrder(200, 200, 200, 429, 429);
            assertThat(http.get("/large").statusCode()).isEqualTo(429);
            assertThat(http.json("/medium")).hasSize(500);
        }
        Eventually.holds(() -> assertThat(ended).hasValue(7));
        assertThat(converted).hasValueLessThan(50_000);

        try (Crowd crowd = new Crowd(http).get(3, "/endless")) {
            assertThat(crowd.statuses()).containsOnly(200);
        }
    }

    @Test
    void aClientThatDoesNotReadIsCutOffInTime() throws Exception {
        Http http = serve(Duration.ofSeconds(3));
        try (Crowd crowd = new Crowd(http).get(3, "/endless")) {
            assertThat(crowd.statuses()).containsOnly(200);

            Eventually.holds(() -> assertThat(ended).hasValue(3));
            Eventually.holds(() -> assertThat(http.json("/large")).hasSize(5_000));
            assertThatIOException().isThrownBy(crowd::readAll);
        }
    }

    @Test
    void aClientIsNotCutOffForTheTimeThatItsAnswerTakesToWrite() throws Exception {
        Http http = serve(Duration.ofSeconds(3));
        FutureTask<JsonNode> answer = new FutureTask<>(() -> http.json("/halting"));
        new Thread(answer).start();
        Eventually.holds(() -> assertThat(work.hasQueuedThreads()).isTrue());
        try (Crowd later = new Crowd(http).get(1, "/large")) {
            assertThat(later.statuses()).containsExactly(200);
            Eventually.holds(() -> assertThat(ended).hasPositiveValue());
        }

        work.release();
        assertThat(answer.get()).hasSize(1_000);
    }

    /** The budget is 4 MiB, so three streams fit, and the large answer is over it by itself. */
    private Http serve(Duration downloadTimeout) {
        Admission admission = new Admission(
                workers, new Downloads(vertx.getOrCreateContext(), workers, 4 << 20, downloadTimeout), nanoTime::get);
        Router router = Router.router(vertx);
        router.route().handler(context -> {
            context.addEndHandler(outcome -> ended.incrementAndGet());
            context.next();
        });
        Map.<String, Handler<RoutingContext>>of(
                        "/slow",
                        context -> {
                            work.acquireUninterruptibly();
                            Json.send(context, 200, "done");
                        },
                        "/medium",
                        context -> Json.send(context, 200, Collections.nCopies(500, KILOBYTE)),
                        "/large",
                        context -> Json.send(context, 200, Collections.nCopies(5_000, KILOBYTE)),
                        "/halting",
                        context -> Json.send(
                                context, 200, new StreamedList<>(Collections.nCopies(1_000, KILOBYTE), text -> {
                                    work.acquireUninterruptibly(converted.incrementAndGet() == 900 ? 1 : 0);
                                    return text;
                                })),
                        "/endless",
                        context -> Json.send(
                                context,
                                200,
                                new StreamedList<>(
                                        Collections.nCopies(Integer.MAX_VALUE, KILOBYTE),
                                        text -> text + converted.incrementAndGet())))
                .forEach((path, handler) ->
                        router.get(path).handler(admission.newRoute()).handler(handler));
        router.route()
                .failureHandler(context ->
                        Json.sendError(context, context.failure() instanceof HttpError e ? e.status() : 500, "failed"));
        int port = vertx.createHttpServer()
                .requestHandler(router)
                .listen(0, "127.0.0.1")
                .await()
                .actualPort();
        return new Http("http://127.0.0.1:" + port);
    }
}
