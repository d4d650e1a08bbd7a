package io.hudiexporter.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hudiexporter.demo.TarFiles;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.StorageOperation;
import io.hudiexporter.model.timeline.StoredFile;
import io.hudiexporter.settings.Settings;
import io.hudiexporter.settings.Source;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.testing.TestClock;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Both implementations, on the same files: a {@code file:} URL goes through Hadoop. */
class StorageTest {

    private final TestClock clock = new TestClock(MadeUpTable.START);

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"", "file://"})
    void listsReadsAndCounts(String scheme) throws IOException {
        new TarFiles.RecordedFile("a b%20/file", "hello".getBytes(UTF_8), MadeUpTable.START).writeBelow(folder);
        Storage storage = storageFor(scheme + folder);
        Location location = new Location(scheme + folder).child("a b%20");
        RequestMeter meter = new RequestMeter();
        Storage metered = new MeteredStorage(
                storage, meter, new RequestBudget(meter, clock), new Deadline(clock, Duration.ofMinutes(1)));

        StoredFile file = metered.list(location).get(0).asFileIn(location);
        assertThat(file).isEqualTo(new StoredFile(location, "file", 5, MadeUpTable.START));
        try (InputStream in = metered.open(file)) {
            assertThat(in).hasContent("hello");
        }
        assertThat(metered.exists(location)).isTrue();
        assertThat(metered.exists(location.child("nothing"))).isFalse();
        assertThat(metered.exists(file.location().child(".hoodie"))).isFalse();
        assertThat(meter.requests())
                .isEqualTo(Map.of(StorageOperation.LIST, 1L, StorageOperation.READ, 1L, StorageOperation.STAT, 3L));
        assertThat(meter.bytesRead()).isEqualTo(5);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "file://"})
    void whatIsNoFolderIsNotFound(String scheme) throws IOException {
        Files.writeString(folder.resolve("file"), "x");
        Storage storage = storageFor(scheme + folder);
        Location location = new Location(scheme + folder);

        assertThatThrownBy(() -> storage.list(location.child("nothing")))
                .hasMessage(location + "/nothing does not exist");
        assertThatThrownBy(() -> storage.list(location.child("file")))
                .hasMessage(location + "/file is a file, not a folder");
    }

    @Test
    void aLocalNameBeyondAsciiWorksInAnyLocale() throws IOException {
        Files.createDirectories(Path.of(URI.create(folder.toUri() + "%E6%B3%A8%E6%96%87/inner")));
        Storage storage = storageFor(folder.toString());
        Location location = new Location(folder.toString());

        assertThat(storage.list(location)).map(Entry::name).containsExactly("注文");
        assertThat(storage.list(location.child("注文"))).map(Entry::name).containsExactly("inner");
        assertThat(storage.canonical(location.child("注文")).name()).isEqualTo("注文");
    }

    @ParameterizedTest
    @CsvSource({
        "s4://bucket/lake, no connector for this kind of path",
        "oss://bucket/lake, set fs.s3a.endpoint to https://s3.oss-REGION.aliyuncs.com",
        "cosn://bucket/lake, set fs.s3a.endpoint to https://cos.REGION.myqcloud.com",
        "obs://bucket/lake, set fs.s3a.endpoint to https://obs.REGION.myhuaweicloud.com",
        "gs://bucket/lake, save it as hadoop-gcp.jar beside the exporter's jar"
    })
    void aSchemeWithNoConnectorSaysWhatToDo(String path, String message) {
        assertThatThrownBy(() -> storageFor(path).list(new Location(path))).hasMessageContaining(message);
    }

    /** As a connector does when its key file is missing. */
    public static final class MissingItsKey extends RawLocalFileSystem {
        @Override
        public void initialize(URI store, Configuration settings) throws IOException {
            throw new FileNotFoundException("key.json");
        }
    }

    @Test
    void aMissingKeyFileIsNoMissingTable() {
        Storage storage = new HadoopStorage(Map.of("fs.keyed.impl", MissingItsKey.class.getName()), null, Map.of());

        assertThatThrownBy(() -> storage.exists(new Location("keyed://bucket/t")))
                .hasMessageEndingWith("a file that the store's settings name is missing: key.json");
    }

    @Test
    void aBudgetSpacesRequestsAndChargesForExtraPages() {
        RequestMeter meter = new RequestMeter();
        RequestBudget budget = new RequestBudget(meter, clock);
        budget.limitTo(120L);
        List<Instant> sent = new ArrayList<>();
        for (int call = 0; call < 1_000; call++) {
            clock.advance(budget.reserveSlot());
            for (int page = 0; page < (call % 10 == 0 ? 3 : 1); page++) {
                meter.countRequest(StorageOperation.LIST);
                sent.add(clock.instant());
            }
        }

        assertThat(IntStream.range(120, sent.size()))
                .allSatisfy(i -> assertThat(Duration.between(sent.get(i - 120), sent.get(i)))
                        .isBetween(Duration.ofSeconds(60), Duration.ofSeconds(66)));
    }

    @Test
    void aListingPastTheLimitIsRefused() throws IOException {
        Files.createFile(folder.resolve("file"));
        Location location = new Location(folder.toString());
        Entry entry = new LocalStorage().list(location).get(0);

        StorageException.checkListingSize(location, Collections.nCopies(250_000, entry));
        assertThatThrownBy(() -> StorageException.checkListingSize(location, Collections.nCopies(250_001, entry)))
                .hasMessageContaining("over 250000 files");
    }

    @Test
    void theUsersKeysWinOverTheClustersFilesAndThoseOverOurDefaults() throws IOException {
        Files.writeString(folder.resolve("core-site.xml"), """
                <configuration>
                  <property><name>fs.s3a.retry.limit</name><value>3</value></property>
                  <property><name>fs.s3a.endpoint</name><value>from-the-file</value></property>
                </configuration>
                """);

        var configuration = HadoopSettings.build(Map.of("fs.s3a.endpoint", "from-the-user"), folder.toString());
        assertThat(Stream.of("fs.s3a.attempts.maximum", "fs.s3a.retry.limit", "fs.s3a.endpoint")
                        .map(configuration::get))
                .containsExactly("0", "3", "from-the-user");
    }

    @ParameterizedTest
    @CsvSource({
        "fs.s3a.endpoint, https://minio.internal:9000, eu-west-1",
        "fs.s3a.endpoint, s3.company.example, eu-west-1",
        "fs.s3a.endpoint.region, ap-south-1, ap-south-1",
        "fs.s3a.endpoint, https://s3.ap-south-1.amazonaws.com, ",
        "fs.s3a.endpoint, s3.us-west-004.backblazeb2.com, ",
        "fs.s3a.bucket.lake.endpoint, s3.ap-south-1.amazonaws.com, "
    })
    void theEnvironmentsRegionIsUsedUnlessASettingOrTheEndpointNamesOne(String key, String value, String region)
            throws IOException {
        Configuration configuration = HadoopSettings.forStore(
                HadoopSettings.build(Map.of(key, value), null),
                URI.create("s3a://lake/"),
                Map.of("AWS_REGION", "eu-west-1", "AWS_DEFAULT_REGION", "us-west-2"));

        assertThat(configuration.get("fs.s3a.endpoint.region")).isEqualTo(region);
    }

    @ParameterizedTest
    @CsvSource({
        "fs.gs.project.id, lake, APPLICATION_DEFAULT",
        "fs.gs.auth.service.account.json.keyfile, key.json, SERVICE_ACCOUNT_JSON_KEYFILE",
        "fs.gs.auth.type, COMPUTE_ENGINE, COMPUTE_ENGINE"
    })
    void gcsUsesTheCredentialsThatAreGivenOrElseGooglesDefaults(String key, String value, String type)
            throws IOException {
        assertThat(HadoopSettings.build(Map.of(key, value), null).get("fs.gs.auth.type"))
                .isEqualTo(type);
    }

    @Test
    void theIdentityOfTheProcessIsLeftAlone() throws IOException {
        UserGroupInformation before = UserGroupInformation.getLoginUser();
        UserGroupInformation host = UserGroupInformation.createRemoteUser("the-host-application");
        UserGroupInformation.setLoginUser(host);
        try {
            storageFor("file://" + folder).list(new Location("file://" + folder));

            assertThat(UserGroupInformation.getLoginUser()).isSameAs(host);
        } finally {
            UserGroupInformation.setLoginUser(before);
        }
    }

    /** Fails as Google's library does when its variable names a missing file. */
    public static final class MissingGoogleCredentials extends RawLocalFileSystem {
        @Override
        public void initialize(URI store, Configuration settings) throws IOException {
            throw new IOException(
                    "Error reading GOOGLE_APPLICATION_CREDENTIALS", new IOException("File does not exist."));
        }
    }

    @Test
    void aFaultyCredentialsFileForGcsIsNamed() {
        Storage storage =
                new HadoopStorage(Map.of("fs.gs.impl", MissingGoogleCredentials.class.getName()), null, Map.of());

        assertThatThrownBy(() -> storage.exists(new Location("gs://bucket/t")))
                .hasMessageEndingWith("Error reading GOOGLE_APPLICATION_CREDENTIALS");
    }

    private static Storage storageFor(String root) {
        return new AllStores(Map.of()).open(Settings.DEFAULTS, Source.of("lake", new Location(root)));
    }
}
