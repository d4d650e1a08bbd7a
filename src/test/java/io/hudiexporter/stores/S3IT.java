package io.hudiexporter.stores;

import static io.hudiexporter.testing.MadeUpTable.START;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import io.hudiexporter.model.Location;
import io.hudiexporter.settings.Settings;
import io.hudiexporter.storage.AllStores;
import io.hudiexporter.storage.Storage;
import io.hudiexporter.storage.Stores;
import io.hudiexporter.stores.S3Proxy.Fault;
import io.hudiexporter.testing.Contents;
import io.hudiexporter.testing.Daemon;
import io.hudiexporter.testing.Eventually;
import io.hudiexporter.testing.Http;
import io.hudiexporter.testing.MadeUpArchive;
import io.hudiexporter.testing.MadeUpTable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The packaged jar against a real S3 server, through a proxy that counts and breaks things. */
class S3IT {
    private static final int WORKERS = 2;
    private static final int SICK_TABLES = 5;
    private static SeaweedFs s3;

    @TempDir
    Path folder;

    private S3Proxy proxy;

    @BeforeAll
    static void startServer(@TempDir Path data) throws IOException {
        s3 = new SeaweedFs(data);
    }

    @AfterAll
    static void stopServer() throws IOException {
        if (s3 != null) {
            s3.close();
        }
    }

    @BeforeEach
    void startProxy() {
        proxy = new S3Proxy(s3.port());
    }

    @AfterEach
    void stopProxy() {
        proxy.close();
    }

    @Test
    void tablesReadAsTheyDoLocallyAndEveryRequestIsCounted() throws Exception {
        s3.upload(Lakes.unpack(folder.resolve("local")), "samples");
        for (int i = 0; i < 1_100; i++) {
            s3.put("samples/sales.db/v6_0.15.0_tz_shanghai/.hoodie/stray" + i, Contents.EMPTY);
        }
        s3.put("samples/sales.db/v9_1.2.0_empty/day=1/data.parquet", Contents.EMPTY);
        try (Daemon exporter = start(Map.of("interval", "1000h"), remote("samples"), "local")) {
            Http http = exporter.http();
            Lakes.assertRemoteAgreesWithLocal(http);

            for (String operation : List.of("list", "read", "stat")) {
                assertThat(http.scrape()
                                .value(
                                        "hudi_exporter_storage_requests_total",
                                        "source=remote",
                                        "operation=" + operation))
                        .as(operation)
                        .isPositive()
                        .isEqualTo((double) proxy.count(operation));
            }
            List<String> listed = proxy.requests().stream()
                    .filter(request -> request.operation().equals("list"))
                    .map(S3Proxy.Request::path)
                    .toList();
            assertThat(listed)
                    .filteredOn(path -> path.contains("/v"))
                    .allMatch(path -> path.matches(".*/\\.hoodie/(timeline/|\\.aux/|\\.heartbeat/|\\.temp/\\d{17}/)?"));
            assertThat(listed)
                    .filteredOn(path -> !path.contains("/v"))
                    .as("two for each folder that is no table")
                    .hasSize(4);
            // The upload has left out these four folders, and Hadoop makes sure of a missing one with a HEAD.
            assertThat(proxy.requests())
                    .filteredOn(request -> request.operation().equals("stat"))
                    .map(S3Proxy.Request::path)
                    .filteredOn(path -> !path.matches(
                            ".*/\\.hoodie/(metadata/\\.hoodie/timeline|\\.aux|\\.heartbeat|\\.temp/\\d{17})"))
                    .as("one for each folder")
                    .hasSize(Lakes.SAMPLES.size() + 2)
                    .allMatch(path -> path.endsWith("/hoodie.properties"));
            assertThat(listed)
                    .filteredOn(path -> path.endsWith("shanghai/.hoodie/"))
                    .as("pages of the long listing")
                    .hasSize(2);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {6, 9})
    void anArchiveIsReadOnRequestAndALargeFileInParts(int version) throws Exception {
        MadeUpTable table = new MadeUpTable(folder.resolve("local/t"), version);
        MadeUpArchive archive = new MadeUpArchive(table).compressedWith(CompressionCodecName.UNCOMPRESSED);
        for (int minute = 0; minute < 2; minute++) {
            table.completed(
                    "deltacommit", START.plusSeconds(60L * minute), Contents.hugeCommit(10_000 + minute, false));
            archive.archive(time -> true, START.plusSeconds(200));
        }
        table.upsert(START.plusSeconds(180), 1);
        s3.upload(folder.resolve("local"), "archived" + version);
        try (Daemon exporter = start(Map.of("interval", "1000h"), remote("archived" + version))) {
            Http http = exporter.http();
            String folderName = "/" + archive.folder().getFileName();
            assertThat(proxy.requests()).noneMatch(request -> request.path().contains(folderName + "/"));

            assertThat(http.json("/api/v1/tables/remote.t/instants?timeline=archived")
                            .findValuesAsText("inserts"))
                    .containsExactly("10000", "10001");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {6, 9})
    void anUnchangedTableCostsOneListAndANewCommitOneGet(int version) throws Exception {
        String prefix = "budget" + version;
        MadeUpTable table = new MadeUpTable(folder.resolve("t"), version);
        table.upsert(START, 1);
        s3.upload(table.base(), prefix);
        try (Daemon exporter = start(Map.of("interval", "100ms", "idle_interval", "100ms"), remote(prefix))) {
            Http http = exporter.http();
            int atStart = proxy.requests().size();
            Eventually.holds(() -> assertThat(proxy.requests()).hasSizeGreaterThan(atStart + 15));
            String timeline = prefix + "/" + table.base().relativize(table.timeline()) + "/";
            assertThat(proxy.requests().subList(atStart, atStart + 15))
                    .allMatch(request ->
                            request.operation().equals("list") && request.path().equals(timeline));

            Path commit = table.complete(
                    table.time(START.plusSeconds(60)), "deltacommit", START.plusSeconds(90), Contents.upsert(7));
            s3.put(timeline + commit.getFileName(), Files.readAllBytes(commit));
            assertInserted(http, "remote", 7);
            assertThat(proxy.requests().stream()
                            .skip(atStart)
                            .filter(request -> !request.operation().equals("list")))
                    .map(request -> request.operation() + " " + request.path())
                    .containsExactly("read " + timeline + commit.getFileName());

            s3.deleteAll(prefix + "/");
            Eventually.holds(() -> assertThat(http.scrape().value("hudi_table_finding", "finding=table_missing"))
                    .isEqualTo(1));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "HANG, has not answered",
        "DRIP, poll.timeout",
        "REFUSE, cannot read s3a://",
        "THROTTLE, reduce your request rate",
        "DENY, permission denied",
        "NOT_FOUND, 404"
    })
    void aSickStoreTakesDownOnlyItsOwnTablesAndTheyRecover(Fault fault, String reason) throws Exception {
        String prefix = "sick-" + fault;
        MadeUpTable local = new MadeUpTable(folder.resolve("local"), 9);
        List<String> target =
                IntStream.range(0, SICK_TABLES).mapToObj(i -> "t" + i).toList();
        for (String name : Stream.concat(target.stream(), Stream.of("well")).toList()) {
            s3.put(
                    prefix + "/" + name + "/.hoodie/hoodie.properties",
                    MadeUpTable.propertiesOf(6).getBytes(UTF_8));
        }
        try (Daemon exporter = start(
                Map.of("interval", "100ms", "timeout", "3s", "concurrency", WORKERS, "discovery_interval", "1s"),
                remote(prefix),
                "local")) {
            Http http = exporter.http();
            commitTo(prefix, target, 0, 1);
            target.forEach(name -> assertInserted(http, "remote." + name, 1));
            int logBefore = exporter.output().length();

            proxy.inject(request -> request.path().contains("/well/") ? Fault.NONE : fault);
            commitTo(prefix, target, 1, 10);
            for (int commits = 1; commits <= 3; commits++) {
                local.upsert(START.plusSeconds(60L * commits), 1);
                assertInserted(http, "local", commits);
            }
            Eventually.holds(() -> assertThat(http.scrape().all("hudi_table_finding"))
                    .hasSize(SICK_TABLES)
                    .allMatch(line -> line.labels().get("finding").equals("table_unreadable")));
            for (String name : target) {
                Eventually.holds(() -> assertThat(http.json("/api/v1/tables/remote." + name)
                                .get("error")
                                .asText())
                        .contains(reason));
            }
            commitTo(prefix, List.of("well"), 1, 5);
            assertInserted(http, "remote.well", 5);
            assertThat(http.scrape().all("hudi_table_up"))
                    .filteredOn(line -> line.value() == 1)
                    .map(line -> line.labels().get("table"))
                    .containsExactly("local", "remote.well");
            assertThat(proxy.hanging()).doesNotHaveDuplicates();
            assertThat(http.get("/api/v1/tables").body() + http.get("/metrics").body())
                    .doesNotContain(SeaweedFs.ACCESS_KEY, SeaweedFs.SECRET_KEY);

            proxy.heal();
            target.forEach(name -> assertInserted(http, "remote." + name, 11));
            Eventually.holds(
                    () -> assertThat(http.scrape().all("hudi_table_up")).allMatch(line -> line.value() == 1));
            assertThat(http.scrape().all("hudi_table_finding")).isEmpty();
            String log = exporter.output().substring(logBefore);
            assertThat(log).doesNotContain(SeaweedFs.ACCESS_KEY, SeaweedFs.SECRET_KEY, "table=local", "is gone");
            target.forEach(name -> assertThat(log.lines().filter(line -> line.contains("table=remote." + name)))
                    .map(line -> line.replaceFirst(".*msg=\"(.*?)\".*", "$1"))
                    .containsExactly("table cannot be read", "table can be read again"));
        }
    }

    @Test
    void aFailingTableIsAskedLessOftenAndAStoreThatIsDownAtTheStartIsFoundLater() throws Exception {
        for (String name : List.of("sick", "well")) {
            s3.put(
                    "backoff/" + name + "/.hoodie/hoodie.properties",
                    MadeUpTable.propertiesOf(6).getBytes(UTF_8));
        }
        proxy.inject(request -> Fault.THROTTLE);
        try (Daemon exporter = start(Map.of("interval", "100ms", "idle_interval", "100ms"), remote("backoff"))) {
            Http http = exporter.http();
            assertThat(http.scrape().value("hudi_exporter_source_up")).isZero();

            proxy.inject(request ->
                    request.operation().equals("list") && request.path().contains("sick")
                            ? Fault.THROTTLE
                            : Fault.NONE);
            Eventually.holds(() -> assertThat(listingsOf("well")).isGreaterThan(60));
            assertThat(listingsOf("sick")).isPositive().isLessThan(listingsOf("well") / 2);
        }
    }

    @Test
    void requestsCountForTheSourceThatMakesThemWhenSourcesOverlap() throws Exception {
        s3.put(
                "overlap/db/t/.hoodie/hoodie.properties",
                MadeUpTable.propertiesOf(6).getBytes(UTF_8));
        Map<String, Object> inner = remote("overlap/db");
        inner.put("name", "inner");
        try (Daemon exporter = start(Map.of("interval", "100ms"), remote("overlap"), inner)) {
            Http http = exporter.http();

            Eventually.holds(() -> assertThat(http.scrape()
                            .value("hudi_exporter_storage_requests_total", "source=remote", "operation=list"))
                    .isGreaterThan(30));
            assertThat(http.scrape().value("hudi_exporter_storage_requests_total", "source=inner", "operation=list"))
                    .isLessThan(10);
        }
    }

    @Test
    void aRequestLimitSlowsOnlyItsOwnSource() throws Exception {
        s3.put("limited/.hoodie/hoodie.properties", MadeUpTable.propertiesOf(6).getBytes(UTF_8));
        new MadeUpTable(folder.resolve("local"), 6);
        Map<String, Object> limited = remote("limited");
        limited.put("max_requests_per_minute", 120);
        Instant before = Instant.now();
        try (Daemon exporter = start(Map.of("interval", "100ms", "idle_interval", "100ms"), limited, "local")) {
            Http http = exporter.http();
            Eventually.holds(() -> assertThat(proxy.requests()).hasSizeGreaterThan(12));

            assertThat((long) proxy.requests().size())
                    .isLessThanOrEqualTo(
                            1 + Duration.between(before, Instant.now()).toMillis() / 500);
            assertThat(http.scrape().value("hudi_exporter_storage_requests_total", "source=local", "operation=list"))
                    .isGreaterThan(24);
            assertThat(http.scrape().all("hudi_table_up")).hasSize(2).allMatch(line -> line.value() == 1);
        }
    }

    /** The token service is a stand-in. It hands out the server's keys, which the exporter is not told. */
    @ParameterizedTest
    @ValueSource(strings = {"AssumeRoleWithWebIdentity", "AssumeRole"})
    void credentialsCanComeFromATokenService(String action) throws Exception {
        s3.put(
                action + "/.hoodie/hoodie.properties",
                MadeUpTable.propertiesOf(6).getBytes(UTF_8));
        List<String> calls = new CopyOnWriteArrayList<>();
        HttpServer sts = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        sts.createContext("/", exchange -> {
            calls.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            byte[] answer =
                    ("<%1$sResponse><%1$sResult><Credentials><AccessKeyId>%2$s</AccessKeyId><SecretAccessKey>%3$s</SecretAccessKey>"
                                    + "<SessionToken></SessionToken><Expiration>2199-01-01T00:00:00Z</Expiration></Credentials></%1$sResult></%1$sResponse>")
                            .formatted(action, SeaweedFs.ACCESS_KEY, SeaweedFs.SECRET_KEY)
                            .getBytes(UTF_8);
            exchange.sendResponseHeaders(200, answer.length);
            exchange.getResponseBody().write(answer);
            exchange.close();
        });
        sts.start();
        String role = "arn:aws:iam::123456789012:role/exporter";
        Map<String, String> keys = SeaweedFs.hadoopKeys(proxy.endpoint());
        keys.putAll(Map.of(
                "fs.s3a.access.key",
                "ONLYFORSTS",
                "fs.s3a.secret.key",
                "only-for-sts",
                "fs.s3a.assumed.role.arn",
                role,
                "fs.s3a.assumed.role.credentials.provider",
                "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider",
                "fs.s3a.aws.credentials.provider",
                action.equals("AssumeRole")
                        ? "org.apache.hadoop.fs.s3a.auth.AssumedRoleCredentialProvider"
                        : "software.amazon.awssdk.auth.credentials.WebIdentityTokenFileCredentialsProvider"));
        Lakes.configure(folder, Map.of("hadoop", keys, "sources", List.of("s3://bucket/" + action)));
        Map<String, String> environment = Map.of(
                "AWS_ENDPOINT_URL_STS",
                "http://127.0.0.1:" + sts.getAddress().getPort(),
                "AWS_REGION",
                "us-east-1",
                "AWS_ROLE_ARN",
                role,
                "AWS_WEB_IDENTITY_TOKEN_FILE",
                Files.writeString(folder.resolve("token"), "a-token").toString());
        try (Daemon exporter =
                Daemon.exporter(environment, Daemon.packagedJar(), folder, "--config.file", "hudi.yml")) {
            assertThat(exporter.http().scrape().value("hudi_table_up"))
                    .as(exporter.output())
                    .isOne();
            assertThat(calls).isNotEmpty().allMatch(call -> call.startsWith("Action=" + action + "&"));
        } finally {
            sts.stop(0);
        }
    }

    /** The manual's policy. AWS also refuses a HEAD for a missing key unless the caller may list the whole bucket. */
    @ParameterizedTest
    @ValueSource(ints = {6, 9})
    void withTheLeastRightsADroppedTableIsMissingAndARefusedListingIsNot(int version) throws Exception {
        String prefix = "rights" + version;
        for (String name : List.of("dropped", "closed")) {
            new MadeUpTable(folder.resolve("lake").resolve(name), version).upsert(START, 1);
        }
        s3.upload(folder.resolve("lake"), prefix);
        Predicate<S3Proxy.Request> allowed = request -> switch (request.operation()) {
            case "list" -> request.path().startsWith(prefix + "/");
            case "read" -> request.path().matches(prefix + "/.*\\.hoodie/.*");
            default -> request.path().matches(prefix + "/\\w+/\\.hoodie/hoodie.properties");
        };
        proxy.inject(request -> allowed.test(request) ? Fault.NONE : Fault.DENY);
        try (Daemon exporter = start(Map.of("interval", "100ms", "idle_interval", "100ms"), remote(prefix))) {
            Http http = exporter.http();
            assertThat(http.scrape().all("hudi_table_up")).hasSize(2).allMatch(line -> line.value() == 1);

            s3.deleteAll(prefix + "/dropped/");
            proxy.inject(
                    request -> allowed.test(request) && !request.path().contains("closed") ? Fault.NONE : Fault.DENY);

            Eventually.holds(() -> assertThat(http.scrape().all("hudi_table_finding"))
                    .map(line ->
                            line.labels().get("table") + " " + line.labels().get("finding"))
                    .containsExactlyInAnyOrder("remote.dropped table_missing", "remote.closed table_unreadable"));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"oss", "cosn", "obs"})
    void aStoreThatSpeaksS3IsReadUnderItsOwnSchemeAndCounted(String scheme) throws Exception {
        s3.put(
                scheme + "/.hoodie/hoodie.properties",
                MadeUpTable.propertiesOf(6).getBytes(UTF_8));
        Map<String, Object> source = remote(scheme);
        source.put("path", scheme + "://bucket/" + scheme);
        try (Daemon exporter = start(Map.of("interval", "1000h"), source)) {
            Http http = exporter.http();

            assertThat(http.scrape().value("hudi_table_up"))
                    .as(exporter.output())
                    .isOne();
            assertThat(http.get("/api/v1/tables").body())
                    .contains(scheme + "://bucket/")
                    .doesNotContain("s3a://");
            assertThat(http.scrape().value("hudi_exporter_storage_requests_total", "operation=list"))
                    .isEqualTo((double) proxy.count("list"));
        }
    }

    @Test
    void closingTheStoresEndsTheirThreadsAlsoAfterAReload() throws Exception {
        s3.put("closing/file", Contents.EMPTY);
        Location location = new Location("s3a://bucket/closing");
        Settings settings = Lakes.settingsFor(location, SeaweedFs.hadoopKeys(proxy.endpoint()));
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        Storage replaced;
        Storage current;
        List<Thread> started;

        try (Stores stores = new AllStores(Map.of())) {
            replaced = stores.open(settings, settings.sources().get(0));
            assertThat(replaced.list(location)).hasSize(1);
            stores.closeUnused(Settings.DEFAULTS);
            current = stores.open(settings, settings.sources().get(0));
            assertThat(current.list(location)).hasSize(1);
            assertThat(replaced.list(location)).as("a running poll may finish").hasSize(1);
            started = Thread.getAllStackTraces().keySet().stream()
                    .filter(thread ->
                            !before.contains(thread) && thread.getName().matches("s3a.*|storage.*"))
                    .toList();
        }

        assertThat(started).hasSizeGreaterThan(2);
        Eventually.holds(() -> assertThat(started).noneMatch(Thread::isAlive));
        for (Storage storage : List.of(replaced, current)) {
            assertThatThrownBy(() -> storage.list(location)).hasMessageContaining("closed");
        }
    }

    private Map<String, Object> remote(String prefix) {
        return new HashMap<>(Map.of(
                "name", "remote", "path", "s3://bucket/" + prefix, "hadoop", SeaweedFs.hadoopKeys(proxy.endpoint())));
    }

    private Daemon start(Map<String, Object> poll, Object... sources) throws IOException {
        Lakes.configure(
                folder,
                Map.of(
                        "poll",
                        poll,
                        "sources",
                        List.of(sources),
                        "thresholds",
                        Map.of("table_unreadable", Map.of("warning", "0"), "table_missing", Map.of("info", "0"))));
        return Daemon.exporter(Daemon.packagedJar(), folder, "--config.file", "hudi.yml", "--log.level", "debug");
    }

    private long listingsOf(String table) {
        return proxy.requests().stream()
                .filter(request ->
                        request.operation().equals("list") && request.path().contains(table))
                .count();
    }

    private static void commitTo(String prefix, List<String> tables, int number, int inserts) {
        tables.forEach(name -> s3.put(
                prefix + "/" + name + "/.hoodie/2026060110000" + number + "000.deltacommit", Contents.upsert(inserts)));
    }

    private static void assertInserted(Http http, String table, int records) {
        Eventually.holds(
                () -> assertThat(http.scrape().value("hudi_ingestion_records_total", "table=" + table, "change=insert"))
                        .as(table)
                        .isEqualTo(records));
    }
}
