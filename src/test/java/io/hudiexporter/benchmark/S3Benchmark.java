package io.hudiexporter.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.demo.TarFiles.RecordedFile;
import io.hudiexporter.stores.S3Proxy;
import io.hudiexporter.stores.SeaweedFs;
import io.hudiexporter.testing.Daemon;
import io.hudiexporter.testing.Eventually;
import io.hudiexporter.testing.Http;
import io.hudiexporter.testing.SampleTables;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Requests to a real S3 server, as a proxy counts them. */
final class S3Benchmark {
    private static final int POLLS = 100;
    private static final String SAMPLE = "v9_1.2.0_mor_healthy";

    private S3Benchmark() {}

    static void run(Path folder, Report report) throws Exception {
        try (SeaweedFs s3 = new SeaweedFs(folder.resolve("s3"));
                S3Proxy ours = new S3Proxy(s3.port());
                S3Proxy theirs = new S3Proxy(s3.port())) {
            s3.upload(SampleTables.OURS.unpack(SAMPLE, folder.resolve("table")), "table");
            // An upload leaves these out, and a folder that is missing costs more requests than one that is there.
            for (RecordedFile file : SampleTables.OURS.files(SAMPLE)) {
                if (file.path().matches("\\.hoodie/metadata/\\.hoodie/timeline/\\d[^/]*")) {
                    s3.put("table/" + file.path(), file.content());
                }
            }
            try (Daemon exporter = Checkout.WORKING_TREE.serve(
                            folder,
                            "512m",
                            "200ms",
                            Map.of("path", "s3://bucket/table", "hadoop", SeaweedFs.hadoopKeys(ours.endpoint())));
                    PeerProcess peer = new PeerProcess(
                            folder, List.of("s3a://bucket/table"), "512m", SeaweedFs.hadoopKeys(theirs.endpoint()))) {
                Http http = exporter.http();
                peer.round().orElseThrow();
                double pollsBefore = polls(http);
                int oursBefore = ours.requests().size();
                int theirsBefore = theirs.requests().size();
                for (int i = 0; i < POLLS; i++) {
                    peer.round().orElseThrow();
                }
                Eventually.holds(() -> assertThat(polls(http)).isGreaterThanOrEqualTo(pollsBefore + POLLS));
                double perPoll = (ours.requests().size() - oursBefore) / (polls(http) - pollsBefore);
                report.row(
                        "S3 requests for a poll of an unchanged table",
                        Report.figure(perPoll),
                        "peer " + Report.figure((theirs.requests().size() - theirsBefore) / (double) POLLS),
                        "at most 1.2",
                        perPoll <= 1.2);

                oursBefore = ours.requests().size();
                theirsBefore = theirs.requests().size();
                RecordedFile commit = SampleTables.OURS.files(SAMPLE).stream()
                        .filter(file -> file.path().matches("\\.hoodie/timeline/[\\d_]+\\.deltacommit"))
                        .findFirst()
                        .orElseThrow();
                s3.put("table/.hoodie/timeline/20261225120000000_20261225120030000.deltacommit", commit.content());
                peer.round().orElseThrow();
                Eventually.holds(() -> assertThat(http.scrape().value("hudi_written_files_total", "action=deltacommit"))
                        .isPositive());
                report.row(
                        "S3 requests for a new commit",
                        besidesListings(ours, oursBefore),
                        "peer " + besidesListings(theirs, theirsBefore),
                        "one GET",
                        besidesListings(ours, oursBefore).equals("GET"));
            }
        }
    }

    private static double polls(Http http) throws Exception {
        return http.scrape().value("hudi_exporter_poll_duration_seconds_count");
    }

    private static String besidesListings(S3Proxy proxy, int skipped) {
        return proxy.requests().stream()
                .skip(skipped)
                .map(S3Proxy.Request::operation)
                .filter(operation -> !operation.equals("list"))
                .map(operation -> operation.equals("read") ? "GET" : "HEAD")
                .collect(Collectors.joining(", "));
    }
}
