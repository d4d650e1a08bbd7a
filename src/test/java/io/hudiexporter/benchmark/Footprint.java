package io.hudiexporter.benchmark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.hudiexporter.testing.Daemon;
import io.hudiexporter.testing.Http;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/**
 * What one version of the exporter needs for one lake.
 *
 * @param startCpu from the start of the process until every table is read and the journal is written
 * @param restartCpu the same with that journal
 * @param roundCpu for one round in which nothing has changed
 * @param scrapeCpu of the whole process for one gzipped scrape
 * @param pagesServed how many of ten scrapes at once were answered in full
 */
record Footprint(
        double startCpu,
        double restartCpu,
        double roundCpu,
        double scrapeCpu,
        long liveBytes,
        long peakResidentBytes,
        long journalBytes,
        long series,
        long pagesServed) {
    static final int WARM_UP_ROUNDS = 5;
    static final int MEASURED_ROUNDS = 7;
    private static final Duration INTERVAL = Duration.ofSeconds(3);
    private static final int SCRAPES = 9;

    /** At a start, this interval keeps a second round out of the figure. */
    private static final String ONE_ROUND = "1h";

    /** A cold start, which fills the journal in {@code state}, and a restart. */
    record Start(double cpu, double restartCpu, long liveBytes, long peakResidentBytes, long journalBytes, Path state) {
        static Start measure(Checkout version, Path folder, Path lake, String heap) throws Exception {
            Path state = Files.createTempDirectory(folder, "state");
            double cpu;
            long journal;
            long live;
            long peak;
            BenchmarkLakes.warm(lake);
            try (Daemon exporter = version.serve(folder, heap, ONE_ROUND, lake.toString(), state)) {
                whenReady(exporter);
                cpu = Jvms.cpuSecondsWhenIdle(exporter.pid());
                journal = PathUtils.sizeOfDirectory(state);
                live = Jvms.liveBytes(exporter.pid());
                peak = Jvms.peakResidentBytes(exporter.pid());
            }
            BenchmarkLakes.warm(lake);
            try (Daemon exporter = version.serve(folder, heap, ONE_ROUND, lake.toString(), state)) {
                whenReady(exporter);
                return new Start(cpu, Jvms.cpuSecondsWhenIdle(exporter.pid()), live, peak, journal, state);
            }
        }
    }

    static Footprint measure(Checkout version, Path folder, Path lake, int tables, String heap) throws Exception {
        Start start = Start.measure(version, folder, lake, heap);
        Path state = start.state();
        try (Daemon exporter = version.serve(folder, heap, INTERVAL.toSeconds() + "s", lake.toString(), state)) {
            Http http = whenReady(exporter);
            Thread.sleep(INTERVAL.multipliedBy(WARM_UP_ROUNDS).toMillis());
            List<Double> rounds = new ArrayList<>();
            for (int round = 0; round < MEASURED_ROUNDS; round++) {
                double before = Jvms.cpuSeconds(exporter.pid());
                Thread.sleep(INTERVAL.toMillis());
                rounds.add(Jvms.cpuSeconds(exporter.pid()) - before);
            }
            double round = Jvms.median(rounds);
            assertThat(lines(http, "hudi_exporter_poll_duration_seconds_count")
                            .map(Footprint::valueOf)
                            .toList()
                            .get(0))
                    .as("polls, if the interval was held")
                    .isGreaterThanOrEqualTo((double) tables * (WARM_UP_ROUNDS + MEASURED_ROUNDS));
            assertThat(lines(http, "hudi_table_up").map(Footprint::valueOf))
                    .hasSize(tables)
                    .containsOnly(1.0);
            long series = lines(http, "hudi_").count();
            long pagesServed = scrapeTenAtOnce(http, tables);
            return new Footprint(
                    start.cpu(),
                    start.restartCpu(),
                    round,
                    scrapeCpu(exporter, http, round),
                    Math.max(start.liveBytes(), Jvms.liveBytes(exporter.pid())),
                    Math.max(start.peakResidentBytes(), Jvms.peakResidentBytes(exporter.pid())),
                    Math.max(start.journalBytes(), PathUtils.sizeOfDirectory(state)),
                    series,
                    pagesServed);
        }
    }

    private static Http whenReady(Daemon exporter) throws IOException {
        Http http = new Http(exporter.url());
        await().atMost(Duration.ofMinutes(10))
                .pollInterval(Duration.ofSeconds(1))
                .until(() -> http.get("/-/ready").statusCode() == 200);
        return http;
    }

    /** The polls go on meanwhile, so their share is taken off. */
    private static double scrapeCpu(Daemon exporter, Http http, double roundCpu) throws Exception {
        double before = Jvms.cpuSeconds(exporter.pid());
        long start = System.nanoTime();
        for (int i = 0; i < SCRAPES; i++) {
            HttpResponse<InputStream> page =
                    http.send("GET", "/metrics", HttpResponse.BodyHandlers.ofInputStream(), "Accept-Encoding", "gzip");
            assertThat(page.statusCode()).isEqualTo(200);
            try (InputStream body = page.body()) {
                body.transferTo(OutputStream.nullOutputStream());
            }
        }
        double polls = roundCpu * (System.nanoTime() - start) / INTERVAL.toNanos();
        return (Jvms.cpuSeconds(exporter.pid()) - before - polls) / SCRAPES;
    }

    private static long scrapeTenAtOnce(Http http, int tables) throws Exception {
        ExecutorService clients = Executors.newFixedThreadPool(10);
        try {
            Callable<Long> scrape = () -> lines(http, "hudi_table_up").count();
            long whole = 0;
            for (var page : clients.invokeAll(Collections.nCopies(10, scrape))) {
                whole += page.get() == tables ? 1 : 0;
            }
            return whole;
        } finally {
            clients.shutdown();
        }
    }

    private static Stream<String> lines(Http http, String prefix) throws IOException, InterruptedException {
        return http.send("GET", "/metrics", HttpResponse.BodyHandlers.ofLines())
                .body()
                .filter(line -> line.startsWith(prefix));
    }

    private static double valueOf(String line) {
        return Double.parseDouble(line.substring(line.lastIndexOf(' ') + 1));
    }
}
