package io.hudiexporter.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.hudiexporter.cli.TestExporter;
import io.hudiexporter.hudi.time.InstantTime;
import io.hudiexporter.settings.PollSettings;
import io.hudiexporter.storage.AllStores;
import io.hudiexporter.testing.SampleTables;
import io.hudiexporter.testing.TestClock;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.avro.generic.GenericRecord;
import org.apache.hadoop.conf.Configuration;
import org.apache.hudi.avro.model.HoodieIndexCommitMetadata;
import org.apache.hudi.common.model.HoodieCommitMetadata;
import org.apache.hudi.common.table.HoodieTableMetaClient;
import org.apache.hudi.common.table.TableSchemaResolver;
import org.apache.hudi.common.table.timeline.HoodieInstant;
import org.apache.hudi.common.table.timeline.HoodieTimeline;
import org.apache.hudi.common.util.JsonUtils;
import org.apache.hudi.storage.hadoop.HadoopStorageConfiguration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds {@code /ui/api} against Hudi's own classes, reading the same real tables. */
class HudiUiSamplesTest {
    private static final ObjectMapper JSON = new ObjectMapper();

    /** They are in the file, and Hudi's class for a write's statistics drops them. */
    private static final Set<String> OF_LOG_FILES = Set.of("logVersion", "logOffset", "baseFile", "logFiles");

    @TempDir
    static Path lake;

    private static TestExporter exporter;

    @BeforeAll
    static void serve() throws Exception {
        for (String name : names()) {
            SampleTables.OURS.unpack(name, lake.resolve(name));
        }
        exporter = new TestExporter(
                TestExporter.watching(lake, PollSettings.DEFAULTS),
                TestExporter.ANY_PORT,
                new AllStores(Map.of()),
                new TestClock(SampleTables.JUST_WRITTEN));
        exporter.http.whenReady();
    }

    @AfterAll
    static void stop() {
        exporter.close();
    }

    static List<String> names() throws IOException {
        return SampleTables.OURS.names();
    }

    @ParameterizedTest
    @MethodSource("names")
    void theTimelineIsHudis(String name) throws Exception {
        JsonNode instants = get(name, "timeline/instants/all", "").get("instants");

        assertThat(instants)
                .map(each -> tuple(
                        each.get("requestTs").asText(),
                        each.get("action").asText(),
                        each.get("state").asText()))
                .containsExactlyInAnyOrderElementsOf(hudi(name).getActiveTimeline().getInstants().stream()
                        .map(each -> tuple(
                                each.requestedTime(),
                                each.getAction(),
                                each.getState().name()))
                        .toList());
        JsonNode expected = SampleTables.OURS.expected(name).get("instants");
        for (int i = 0; i < expected.size(); i++) {
            JsonNode got = instants.get(i);
            assertThat(got.properties())
                    .map(Map.Entry::getKey)
                    .containsExactly("action", "comparableAction", "requestTs", "completionTs", "state");
            assertThat(got.get("requestTs")).isEqualTo(expected.get(i).get("requestTs"));
            assertThat(got.get("action")).isEqualTo(expected.get(i).get("action"));
            assertThat(got.get("comparableAction").asText())
                    .isEqualTo(Map.of(
                                    "compaction",
                                    "commit",
                                    "logcompaction",
                                    "deltacommit",
                                    "clustering",
                                    "replacecommit")
                            .getOrDefault(
                                    got.get("action").asText(),
                                    got.get("action").asText()));
            // Hudi puts a layout 1 completion on its own JVM's clock, which here is not that of the requests.
            JsonNode completedMs = expected.get(i).get("completionEpochMs");
            assertThat(got.get("completionTs").textValue())
                    .isEqualTo(
                            name.equals("v6_0.15.0_tz_utc_timeline") && !completedMs.isNull()
                                    ? InstantTime.format(Instant.ofEpochMilli(completedMs.asLong()), ZoneOffset.UTC)
                                    : expected.get(i).get("completionTs").textValue());
        }
    }

    @ParameterizedTest
    @MethodSource("names")
    void eachInstantsContentIsHudis(String name) throws Exception {
        HoodieTimeline timeline = hudi(name).getActiveTimeline();
        for (HoodieInstant instant : timeline.getInstants()) {
            JsonNode got = get(
                    name,
                    "timeline/instant",
                    "&instant=" + instant.requestedTime() + "&instantaction=" + instant.getAction() + "&instantstate="
                            + instant.getState());
            Object hudis = contentOf(hudi(name), timeline, instant);
            JsonNode expected = JSON.readTree(
                    hudis instanceof GenericRecord
                            ? hudis.toString()
                            : JsonUtils.getObjectMapper().writeValueAsString(hudis));

            assertThat(got.isEmpty()).as(instant.toString()).isFalse();
            assertSameValues(instant.toString(), got, expected);
        }
    }

    @ParameterizedTest
    @MethodSource("names")
    void theConfigIsHudisAndSorted(String name) throws Exception {
        Map<String, String> hudis = new TreeMap<>();
        hudi(name).getTableConfig().getProps().forEach((key, value) -> hudis.put(key.toString(), value.toString()));

        assertThat(get(name, "table/config", "").get("properties").toString())
                .isEqualTo(JSON.writeValueAsString(hudis));
    }

    @ParameterizedTest
    @MethodSource("names")
    void theSchemasAreHudis(String name) throws Exception {
        JsonNode got = get(name, "table/schema/history", "");
        HoodieTableMetaClient hudi = hudi(name);
        HoodieTimeline commits = hudi.getActiveTimeline().getCommitsTimeline().filterCompletedInstants();
        if (commits.empty()) {
            assertThat(got.toString())
                    .isEqualTo(
                            "{\"currentSchema\":null,\"history\":[],\"window\":{\"oldestInstantScanned\":null,\"truncated\":false}}");
            return;
        }
        TableSchemaResolver resolver = new TableSchemaResolver(hudi);
        String oldest = commits.firstInstant().get().requestedTime();

        assertThat(JSON.readTree(got.get("currentSchema").asText()))
                .isEqualTo(JSON.readTree(resolver.getTableSchema(true).toString()));
        assertThat(got.at("/window/oldestInstantScanned").asText()).isEqualTo(oldest);
        assertThat(got.path("internalSchemaHistory").textValue())
                .isEqualTo(resolver.getTableHistorySchemaStrFromCommitMetadata().orElse(null));
        assertThat(got.at("/history/0/type").asText()).isEqualTo("baseline");
        assertThat(got.get("history").valueStream().skip(1))
                .map(entry ->
                        entry.get("type").asText() + " " + entry.get("instant").asText())
                .isEqualTo(SampleTables.OURS
                        .expected(name)
                        .get("schemaChanges")
                        .valueStream()
                        .map(change -> change.get("requestTs").asText())
                        .filter(time -> time.compareTo(oldest) > 0)
                        .map(time -> "change " + time)
                        .toList());
        for (JsonNode entry : got.get("history")) {
            HoodieInstant commit = commits.filter(each ->
                            each.requestedTime().equals(entry.get("instant").asText()))
                    .firstInstant()
                    .get();
            assertThat(entry.get("action").asText()).isEqualTo(commit.getAction());
            assertThat(entry.get("schema").asText())
                    .isEqualTo(((HoodieCommitMetadata) contentOf(hudi, commits, commit)).getMetadata("schema"));
        }
    }

    @ParameterizedTest
    @MethodSource("names")
    void theVolumeOfEachCommitIsHudis(String name) throws Exception {
        HoodieTableMetaClient hudi = hudi(name);
        HoodieTimeline commits = hudi.getActiveTimeline().getCommitsTimeline().filterCompletedInstants();
        for (HoodieInstant commit : commits.getInstants()) {
            Map<String, Long> expected = new HashMap<>();
            ((HoodieCommitMetadata) contentOf(hudi, commits, commit))
                    .getPartitionToWriteStats()
                    .forEach((partition, files) -> files.forEach(file ->
                            expected.merge(partition + " " + file.getFileId(), file.getTotalWriteBytes(), Long::sum)));
            Map<String, Long> got = new HashMap<>();
            for (JsonNode partition : exporter.http
                    .json("/api/v1/tables/lake." + name + "/volume?instant=" + commit.requestedTime())
                    .get("partitions")) {
                partition
                        .get("fileGroups")
                        .forEach(group -> got.put(
                                partition.get("partition").asText() + " "
                                        + group.get("fileId").asText(),
                                group.get("bytes").asLong()));
            }
            assertThat(got).as(commit.toString()).isEqualTo(expected);
        }
    }

    /** Hudi fills in the fields that were added after a file was written, and we give only those that it has. */
    private static void assertSameValues(String where, JsonNode got, JsonNode hudis) {
        if (got.isObject()) {
            got.propertyStream()
                    .filter(field -> hudis.has(field.getKey()) || !OF_LOG_FILES.contains(field.getKey()))
                    .forEach(field -> assertSameValues(
                            where + "/" + field.getKey(), field.getValue(), hudis.path(field.getKey())));
            assertThat(hudis.properties())
                    .as(where)
                    .filteredOn(field -> field.getValue().isContainerNode()
                            && !field.getValue().isEmpty())
                    .allMatch(field -> got.has(field.getKey()));
        } else if (got.isArray()) {
            assertThat(got.size()).as(where).isEqualTo(hudis.size());
            IntStream.range(0, got.size()).forEach(i -> assertSameValues(where + "/" + i, got.get(i), hudis.get(i)));
        } else if (!got.isNull()) {
            assertThat(got).as(where).isEqualTo(hudis);
        } else {
            assertThat(hudis.size() + hudis.asLong() + (hudis.isTextual() ? 1 : 0))
                    .as(where + " is " + hudis)
                    .isZero();
        }
    }

    private static Object contentOf(HoodieTableMetaClient hudi, HoodieTimeline timeline, HoodieInstant instant)
            throws IOException {
        boolean done = instant.isCompleted();
        HoodieInstant request =
                hudi.createNewInstant(HoodieInstant.State.REQUESTED, instant.getAction(), instant.requestedTime());
        return switch (instant.getAction()) {
            case "commit", "deltacommit" -> timeline.readCommitMetadata(instant);
            case "replacecommit", "clustering" ->
                done ? timeline.readReplaceCommitMetadata(instant) : timeline.readRequestedReplaceMetadata(request);
            case "compaction", "logcompaction" -> timeline.readCompactionPlan(request);
            case "clean" -> done ? timeline.readCleanMetadata(instant) : timeline.readCleanerPlan(request);
            case "rollback" -> done ? timeline.readRollbackMetadata(instant) : timeline.readRollbackPlan(request);
            case "restore" -> timeline.readRestoreMetadata(instant);
            case "savepoint" -> timeline.readSavepointMetadata(instant);
            default -> timeline.readNonEmptyInstantContent(instant, HoodieIndexCommitMetadata.class);
        };
    }

    private static HoodieTableMetaClient hudi(String name) {
        Configuration hadoop = new Configuration(false);
        hadoop.set("fs.file.impl", "org.apache.hadoop.fs.RawLocalFileSystem");
        // A cached one would reach the Hudi writers of later tests, which cannot compact on it.
        hadoop.setBoolean("fs.file.impl.disable.cache", true);
        return HoodieTableMetaClient.builder()
                .setConf(new HadoopStorageConfiguration(hadoop))
                .setBasePath(lake.resolve(name).toString())
                .build();
    }

    private static JsonNode get(String name, String route, String parameters) throws Exception {
        return exporter.http.json("/ui/api/" + route + "?basepath=" + lake.resolve(name) + parameters);
    }
}
