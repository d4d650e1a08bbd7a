package io.hudiexporter.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import io.hudiexporter.demo.TarFiles;
import io.hudiexporter.testing.Contents;
import io.hudiexporter.testing.Daemon;
import io.hudiexporter.testing.Http;
import io.hudiexporter.testing.SampleTables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.SeekableByteArrayInput;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;

/** A real commit whose first write statistic is repeated until the file has 300 MB. */
final class HugeCommitBenchmark {
    private static final long SIZE = 300_000_000;
    private static final int SAMPLE_STATISTICS = 10_000;

    private HugeCommitBenchmark() {}

    static void run(Path folder, Report report) throws Exception {
        measure(folder, report, "JSON", "v6_0.15.0_mor_healthy");
        measure(folder, report, "Avro", "v9_1.2.0_mor_healthy");
    }

    private static void measure(Path folder, Report report, String format, String sample) throws Exception {
        Path table = SampleTables.OURS.unpack(sample, folder.resolve(format));
        Path commit = table.resolve(SampleTables.OURS.files(sample).stream()
                .map(TarFiles.RecordedFile::path)
                .filter(path -> path.matches("\\.hoodie/(timeline/)?[\\d_]+\\.deltacommit"))
                .sorted()
                .findFirst()
                .orElseThrow());
        byte[] original = Files.readAllBytes(commit);
        Files.write(
                commit,
                inflate(
                        original,
                        (int) (SIZE * SAMPLE_STATISTICS / inflate(original, SAMPLE_STATISTICS).length)
                                + SAMPLE_STATISTICS / 100));

        double ours;
        long inserts;
        try (Daemon exporter = Checkout.WORKING_TREE.serve(folder, "128m", "1h", table.toString())) {
            Http http = exporter.http();
            ours = Jvms.cpuSeconds(exporter.pid());
            inserts = http.json("/api/v1/tables/" + format + "/instants").findValues("inserts").stream()
                    .mapToLong(JsonNode::asLong)
                    .sum();
        }
        for (int heap = 128; heap <= 8192; heap *= 2) {
            try (PeerProcess peer = new PeerProcess(folder, List.of(table.toString()), heap + "m", Map.of())) {
                OptionalLong theirs = peer.round();
                if (theirs.isPresent()) {
                    assertThat(inserts).isEqualTo(theirs.getAsLong());
                    double cpu = Math.min(Jvms.cpuSeconds(peer.pid()), cpuOfTunedPeer(folder, sample, table, heap));
                    report.row(
                            "CPU from the start to the totals of a " + Files.size(commit) / 1_000_000 + " MB " + format
                                    + " commit",
                            Report.seconds(ours) + " in `-Xmx128m`",
                            "peer " + Report.seconds(cpu) + " in `-Xmx" + heap + "m`",
                            "less",
                            ours < cpu);
                    return;
                }
            }
        }
        throw new IllegalStateException(
                "the peer failed in every heap: " + Files.readString(folder.resolve("peer.log")));
    }

    /** Returns infinity if the peer runs out of memory with the exporter's Java options. */
    private static double cpuOfTunedPeer(Path folder, String sample, Path table, int heap) throws Exception {
        Path own = folder.resolve("tuned-" + sample);
        Path small = SampleTables.OURS.unpack(sample, own.resolve("table"));
        List<String> options = new ArrayList<>(PeerProcess.tunedOptions(own, List.of(small.toString())));
        options.add("-Xmx" + heap + "m");
        try (PeerProcess peer = new PeerProcess(own, List.of(table.toString()), options, Map.of())) {
            return peer.round().isPresent() ? Jvms.cpuSeconds(peer.pid()) : Double.POSITIVE_INFINITY;
        }
    }

    private static byte[] inflate(byte[] commit, int statistics) throws IOException {
        if (commit[0] == '{') {
            ObjectMapper json = new ObjectMapper();
            JsonNode record = json.readTree(commit);
            ArrayNode partition =
                    (ArrayNode) record.get("partitionToWriteStats").elements().next();
            partition.addAll(Collections.nCopies(statistics, partition.get(0)));
            return json.writerWithDefaultPrettyPrinter().writeValueAsBytes(record);
        }
        try (DataFileReader<GenericRecord> reader =
                new DataFileReader<>(new SeekableByteArrayInput(commit), new GenericDatumReader<>())) {
            GenericRecord record = reader.next();
            List<?> partition = (List<?>) ((Map<?, ?>) record.get("partitionToWriteStats"))
                    .values()
                    .iterator()
                    .next();
            record.put("partitionToWriteStats", Map.of("p", Collections.nCopies(statistics, partition.get(0))));
            return Contents.avro(record);
        }
    }
}
