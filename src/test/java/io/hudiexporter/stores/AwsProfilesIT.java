package io.hudiexporter.stores;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.hudiexporter.testing.Daemon;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.testing.Programs;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The packaged jar takes its region and credentials from where the AWS CLI keeps them. The sign-in service is a stand-in. */
class AwsProfilesIT {
    private static final String FAR_FUTURE = "2199-01-01T00:00:00Z";
    private static final String LOGIN_SESSION = "arn:aws:iam::123456789012:user/operator";
    private static SeaweedFs s3;

    @TempDir
    Path home;

    private S3Proxy proxy;
    private HttpServer signIn;

    @BeforeAll
    static void startStore(@TempDir Path data) throws IOException {
        s3 = new SeaweedFs(data);
        s3.put("t/.hoodie/hoodie.properties", MadeUpTable.propertiesOf(6).getBytes(UTF_8));
    }

    @AfterAll
    static void stopStore() throws IOException {
        if (s3 != null) {
            s3.close();
        }
    }

    @BeforeEach
    void start() throws IOException {
        proxy = new S3Proxy(s3.port());
        signIn = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        signIn.createContext("/federation/credentials", exchange -> {
            byte[] answer =
                    """
                    {"roleCredentials": {"accessKeyId": "%s", "secretAccessKey": "%s", "sessionToken": "", "expiration": 7226582400000}}
                    """.formatted(SeaweedFs.ACCESS_KEY, SeaweedFs.SECRET_KEY).getBytes(UTF_8);
            exchange.sendResponseHeaders(200, answer.length);
            exchange.getResponseBody().write(answer);
            exchange.close();
        });
        signIn.start();
    }

    @AfterEach
    void stop() {
        signIn.stop(0);
        proxy.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"AWS_REGION", "AWS_DEFAULT_REGION"})
    void requestsAreSignedForTheRegionInTheEnvironment(String variable) throws Exception {
        write(".aws/config", "[default]\nregion = ap-south-1\n");

        assertReadIn(
                "eu-west-1",
                variable + "=eu-west-1",
                "AWS_ACCESS_KEY_ID=" + SeaweedFs.ACCESS_KEY,
                "AWS_SECRET_ACCESS_KEY=" + SeaweedFs.SECRET_KEY);
    }

    @Test
    void anSsoProfileWorksAndGivesTheRegion() throws Exception {
        writeSsoProfile(FAR_FUTURE);

        assertReadIn("eu-north-1", "AWS_PROFILE=lake");
    }

    @Test
    void anExpiredSsoSessionSaysHowToLogIn() throws Exception {
        writeSsoProfile("2020-01-01T00:00:00Z");

        assertThat(check("AWS_PROFILE=lake").output())
                .contains("run aws sso login", "expired")
                .doesNotContain("CredentialsProvider");
    }

    @Test
    void aProfileFromAwsLoginWorks() throws Exception {
        write(".aws/config", "[default]\nregion = eu-north-1\nlogin_session = " + LOGIN_SESSION + "\n");
        write(".aws/login/cache/" + DigestUtils.sha256Hex(LOGIN_SESSION) + ".json", """
                {"accessToken": {"accessKeyId": "%s", "secretAccessKey": "%s", "sessionToken": "", "accountId": "123456789012", "expiresAt": "%s"},
                 "clientId": "client", "dpopKey": "key", "refreshToken": "token"}
                """.formatted(
                        SeaweedFs.ACCESS_KEY, SeaweedFs.SECRET_KEY, FAR_FUTURE));

        assertReadIn("eu-north-1");
    }

    @Test
    void withNoCredentialsTheErrorSaysWhereToPutThem() throws Exception {
        Programs.Outcome outcome = check();

        assertThat(outcome.exitCode()).isEqualTo(3);
        assertThat(outcome.output()).contains("no AWS credentials found; set AWS_ACCESS_KEY_ID");
    }

    private void writeSsoProfile(String expiry) throws IOException {
        write(".aws/config", """
                [profile lake]
                region = eu-north-1
                sso_session = company
                sso_account_id = 123456789012
                sso_role_name = Reader

                [sso-session company]
                sso_region = eu-west-1
                sso_start_url = https://sso.invalid/start
                """);
        write(".aws/sso/cache/" + DigestUtils.sha1Hex("company") + ".json", """
                {"accessToken": "token", "expiresAt": "%s"}
                """.formatted(expiry));
    }

    private void write(String path, String text) throws IOException {
        Files.createDirectories(home.resolve(path).getParent());
        Files.writeString(home.resolve(path), text);
    }

    private void assertReadIn(String region, String... variables) throws Exception {
        Programs.Outcome outcome = check(variables);

        assertThat(outcome.exitCode()).as(outcome.output()).isZero();
        assertThat(proxy.requests()).map(S3Proxy.Request::region).containsOnly(region);
    }

    /** The environment is emptied first, and every AWS service is given an address on loopback. */
    private Programs.Outcome check(String... variables) throws Exception {
        Lakes.configure(
                home,
                Map.of(
                        "hadoop", Map.of("fs.s3a.endpoint", proxy.endpoint(), "fs.s3a.path.style.access", "true"),
                        "sources", List.of("s3://bucket/t")));
        List<String> command = new ArrayList<>(List.of(
                "env",
                "-i",
                "HOME=" + home,
                "AWS_EC2_METADATA_DISABLED=true",
                "AWS_ENDPOINT_URL=http://127.0.0.1:" + signIn.getAddress().getPort()));
        command.addAll(List.of(variables));
        command.addAll(Daemon.java(Daemon.packagedJar(), "-Duser.home=" + home));
        command.addAll(
                List.of("check", "--config.file", home.resolve("hudi.yml").toString()));
        return Programs.run("", command.toArray(String[]::new));
    }
}
