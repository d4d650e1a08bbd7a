package io.hudiexporter.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.model.Histogram;
import io.hudiexporter.model.state.InstantCounts;
import io.hudiexporter.model.state.TableSnapshot;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.poll.Probe;
import io.hudiexporter.settings.SeriesSet;
import io.prometheus.client.Collector;
import io.prometheus.client.Collector.MetricFamilySamples;
import io.prometheus.client.GaugeMetricFamily;
import io.prometheus.client.exporter.common.TextFormat;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A page must be, byte for byte, what Prometheus's library writes of the same samples. */
class PackedPageTest {
    private static final List<String> ODD_TEXTS = List.of(
            "",
            "plain",
            "a\"b",
            "back\\slash\\",
            "\\n",
            "line\nbreak\r\t",
            "},x=\"1\"} 2 # EOF\n",
            "é€😀",
            "\ud83d",
            "\0");

    private static final double[] ODD_NUMBERS = {
        0,
        -0.0,
        Double.NaN,
        Double.POSITIVE_INFINITY,
        Double.NEGATIVE_INFINITY,
        Double.MIN_VALUE,
        -Double.MIN_NORMAL,
        Double.MAX_VALUE,
        Long.MAX_VALUE,
        -28_800,
        0.0001,
        0.001,
        0.002,
        0.1 + 0.2,
        9_999_999.999,
        1e7,
        999_999_999_999.999,
        1e12,
        1_780_000_000.123
    };

    @ParameterizedTest
    @EnumSource
    void oddLabelsAndNumbersInEveryMetric(ExpositionFormat format) throws IOException {
        PagePacker ours = new PagePacker(format);
        addOddSamples(ours);
        ReadySamples ready = new ReadySamples();
        addOddSamples(ready);
        List<MetricFamilySamples> collected = List.of(new GaugeMetricFamily("jvm_x", "Help.", 1));

        String page = textOf(ours.finish(collected));

        assertThat(page)
                .isEqualTo(byTheLibrary(
                        format,
                        Stream.concat(ready.families().stream(), collected.stream())
                                .toList()));
        assertThat(page.contains(" # {instant=")).isEqualTo(format == ExpositionFormat.OPENMETRICS);
    }

    @Test
    void realTablesAndNoTables(@TempDir Path folder) throws IOException {
        List<TableSnapshot> tables = new ArrayList<>();
        for (String sample : List.of("v6_0.15.0_archival_blocked", "v9_1.2.0_cow_services")) {
            tables.add(Probe.ofSample(sample, folder.resolve(sample)).poll());
        }
        Instant now = Instant.parse("2030-01-01T00:00:00.123Z");

        for (ExpositionFormat format : ExpositionFormat.values()) {
            for (SeriesSet series : SeriesSet.values()) {
                assertThat(textOf(Exposition.pageOfTables(format, series, tables, now)))
                        .contains("action=\"compaction\",state=\"requested\"")
                        .isEqualTo(byTheLibrary(format, ReadySamples.of(series, tables, now)));
                assertThat(textOf(Exposition.pageOfTables(format, series, List.of(), now)))
                        .isEqualTo(byTheLibrary(format, List.of()));
            }
        }
    }

    @Test
    void numbersOfEveryLength() {
        Random random = new Random(3);
        byte[] text = new byte[SampleValues.MAX_LENGTH];
        for (int round = 0; round < 200_000; round++) {
            double value = anyNumber(random);
            assertThat(new String(text, 0, SampleValues.write(value, text, 0), UTF_8))
                    .isEqualTo(Collector.doubleToGoString(value));
        }
    }

    private static void addOddSamples(SampleSink sink) {
        Random random = new Random(5);
        for (int table = 0; table < 300; table++) {
            Map<String, String> labels = new LinkedHashMap<>();
            labels.put("table", "t" + table);
            // One table's lines are each longer than a chunk.
            labels.put("team", table == 7 ? "é".repeat(20_000) : oddText(random));
            SeriesWriter series = new SeriesWriter(sink, SeriesSet.ALL, labels);
            for (Metric metric : Metric.values()) {
                // In some metrics, the step from one table to the next takes several bytes.
                if (metric.isPerTable() && (metric.type() != Metric.Type.COUNTER || table % 150 == 0)) {
                    addOddSample(series, metric, random);
                }
            }
        }
        SeriesWriter own = new SeriesWriter(sink, SeriesSet.ALL, Map.of());
        Stream.of(Metric.values())
                .filter(metric -> !metric.isPerTable())
                .forEach(metric -> addOddSample(own, metric, random));
    }

    private static void addOddSample(SeriesWriter series, Metric metric, Random random) {
        Object[] labels = metric.labels().stream()
                .map(name -> random.nextInt(4) == 0 ? Action.CLEAN : oddText(random))
                .toArray();
        if (metric.type() == Metric.Type.HISTOGRAM) {
            Histogram histogram = InstantCounts.NO_DURATIONS
                    .observe(Duration.ofMillis(random.nextInt(100_000)), oddText(random))
                    .observe(Duration.ofDays(200), "2".repeat(100));
            series.addHistogram(metric, histogram, labels);
        } else {
            series.add(metric, anyNumber(random), labels);
        }
    }

    private static String oddText(Random random) {
        return ODD_TEXTS.get(random.nextInt(ODD_TEXTS.size()));
    }

    private static double anyNumber(Random random) {
        long digits = random.nextLong() >>> random.nextInt(1, 64);
        return switch (random.nextInt(6)) {
            case 0 -> ODD_NUMBERS[random.nextInt(ODD_NUMBERS.length)];
            case 1 -> Double.longBitsToDouble(random.nextLong());
            case 2 -> (double) digits;
            case 3 -> random.nextInt(100) * Math.pow(10, random.nextInt(14));
            case 4 -> Math.scalb(1.0, random.nextInt(-12, 60));
            default -> digits / 1000.0;
        };
    }

    /** Each chunk is decoded by itself, since each must hold whole lines. */
    private static String textOf(PackedPage page) {
        StringBuilder text = new StringBuilder();
        for (ByteBuffer chunk : page) {
            assertThat(chunk.get(chunk.limit() - 1)).isEqualTo((byte) '\n');
            text.append(UTF_8.decode(chunk));
        }
        assertThat((long) text.toString().getBytes(UTF_8).length).isEqualTo(page.length());
        return text.toString();
    }

    private static String byTheLibrary(ExpositionFormat format, List<MetricFamilySamples> families) throws IOException {
        StringWriter text = new StringWriter();
        TextFormat.writeFormat(format.contentType(), text, Collections.enumeration(families));
        return new String(text.toString().getBytes(UTF_8), UTF_8);
    }
}
