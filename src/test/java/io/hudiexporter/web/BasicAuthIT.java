package io.hudiexporter.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import at.favre.lib.crypto.bcrypt.BCrypt;
import io.hudiexporter.cli.TestExporter;
import io.hudiexporter.settings.PollSettings;
import io.hudiexporter.settings.WebAccess;
import io.hudiexporter.storage.AllStores;
import io.hudiexporter.testing.Crowd;
import io.hudiexporter.testing.Eventually;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BasicAuthIT {
    @TempDir
    Path lake;

    @Test
    void aCachedLoginAdmitsNoOtherLoginAndOpensNoOtherExporter() throws Exception {
        try (TestExporter first = requiring("se:cret");
                TestExporter second = requiring("other")) {
            assertThat(status(first, basic("ops:se:cret"))).isEqualTo(200);
            assertThat(status(first, basic("ops:se:cret"))).isEqualTo(200);

            for (String header :
                    List.of(basic("ops:se"), basic("guest:se:cret"), basic("ops"), "Basic A", "Bearer x")) {
                assertThat(status(first, header)).as(header).isEqualTo(401);
            }
            assertThat(status(second, basic("ops:se:cret"))).isEqualTo(401);
            assertThat(status(second, basic("ops:other"))).isEqualTo(200);
        }
    }

    @Test
    void theThreadsForLoginsAndScrapesEndWithTheExporter() throws Exception {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        List<Thread> started;
        try (TestExporter exporter = requiring("secret")) {
            assertThat(status(exporter, basic("ops:secret"))).isEqualTo(200);
            started = Thread.getAllStackTraces().keySet().stream()
                    .filter(thread ->
                            !before.contains(thread) && thread.getName().matches("(bcrypt|scrape).*"))
                    .toList();
        }

        assertThat(started).hasSize(2);
        Eventually.holds(() -> assertThat(started).noneMatch(Thread::isAlive));
    }

    @Test
    void manyRequestsWithOneNewLoginAreAllServed() throws Exception {
        try (TestExporter exporter = requiring("secret", 12);
                Crowd people =
                        new Crowd(exporter.http).get(120, "/api/v1/status", "Authorization", basic("ops:secret"))) {
            assertThat(people.readAll()).containsOnly(200);
        }
    }

    @Test
    void wrongPasswordsAreRefusedPastTheLimitAndTheFirstScrapeStillGetsIn() throws Exception {
        try (TestExporter exporter = requiring("secret", 12);
                Crowd crowd = new Crowd(exporter.http)) {
            for (int i = 0; i < 100; i++) {
                crowd.get(1, "/api/v1/status", "Authorization", basic("ops:wrong" + i));
            }
            Eventually.holds(() -> assertThat(crowd.statusesSoFar()).contains(429));

            assertThat(status(exporter, basic("ops:secret"))).isEqualTo(200);
            assertThat(exporter.http.get("/-/healthy").statusCode()).isEqualTo(200);
            assertThat(crowd.statusesSoFar()).hasSizeLessThan(100).isSubsetOf(401, 429);
        }
    }

    private TestExporter requiring(String password) {
        return requiring(password, 4);
    }

    private TestExporter requiring(String password, int cost) {
        String hash = BCrypt.withDefaults().hashToString(cost, password.toCharArray());
        return new TestExporter(
                TestExporter.watching(lake, PollSettings.DEFAULTS),
                TestExporter.ANY_PORT,
                new WebAccess(null, Map.of("ops", hash), Map.of()),
                new AllStores(Map.of()),
                Clock.systemUTC());
    }

    private static int status(TestExporter exporter, String authorization) throws Exception {
        return exporter.http.get("/metrics", "Authorization", authorization).statusCode();
    }

    private static String basic(String login) {
        return "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8));
    }
}
