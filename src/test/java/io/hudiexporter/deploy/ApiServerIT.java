package io.hudiexporter.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hudiexporter.testing.Eventually;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The chart, installed into namespaces that enforce the restricted Pod Security Standard. */
class ApiServerIT {
    private static final String EVERY_VOLUME = """
            shards: 3
            config: {sources: [s3://company/lake]}
            web: {externalUrl: "https://hudi-{shard}.example.com/lake", existingSecret: web, tls: true, peerCaKey: ca.crt}
            existingSecrets: {env: [aws], files: [grafana]}
            dashboards: {enabled: true}
            """;

    @TempDir
    static Path folder;

    private static ControlPlane cluster;

    @BeforeAll
    static void start() throws Exception {
        cluster = new ControlPlane(folder);
        cluster.start();
    }

    @AfterAll
    static void stop() throws Exception {
        if (cluster != null) {
            cluster.close();
        }
    }

    @Test
    void thePodsAreAdmittedAndHaveTheNamesByWhichTheyAskEachOther() throws Exception {
        install("data", EVERY_VOLUME);

        awaitPods("data", 3);
        for (JsonNode pod : cluster.list("data", "pods")) {
            String index = pod.at("/metadata/labels")
                    .get("apps.kubernetes.io/pod-index")
                    .asText();
            String service = pod.at("/spec/subdomain").asText();
            String name = pod.at("/spec/hostname").asText() + "." + service + ".data.svc";
            assertThat(Documents.texts(pod.at("/spec/containers/0/args")))
                    .map(argument -> argument.replace("{shard}", index))
                    .contains(
                            "--shard.peer-url=https://" + name + ":10834/lake", "--shard.peer-ca-file=/etc/web/ca.crt");
            assertThat(cluster.list("data", "services"))
                    .filteredOn(each -> each.at("/metadata/name").asText().equals(service))
                    .singleElement()
                    .satisfies(headless -> {
                        assertThat(headless.at("/spec/clusterIP").asText()).isEqualTo("None");
                        assertThat(headless.at("/spec/publishNotReadyAddresses").asBoolean())
                                .isTrue();
                    });
        }
        assertThat(cluster.list("data", "persistentvolumeclaims")).hasSize(3);
    }

    @Test
    void theDefaultsAreAdmittedAndCanBeUpgradedToTwoShards() throws Exception {
        install("demo", "");
        awaitPods("demo", 1);

        cluster.helm("upgrade", "lake", Release.CHART, "--namespace=demo", "--set=shards=2");
        awaitPods("demo", 2);
    }

    /** This shows that the other tests would fail if the chart broke the standard. */
    @Test
    void aPodThatMayGainPrivilegesIsRefused() throws Exception {
        install("refused", "securityContext: {allowPrivilegeEscalation: true}");

        Eventually.holds(() -> assertThat(cluster.list("refused", "events").findValuesAsText("message"))
                .anyMatch(message -> message.contains("violates PodSecurity \"restricted")));
        assertThat(cluster.list("refused", "pods")).isEmpty();
    }

    private static void install(String namespace, String values) throws Exception {
        cluster.createRestrictedNamespace(namespace);
        cluster.helm("install", "lake", Release.CHART, "--namespace=" + namespace, Release.valuesFile(folder, values));
    }

    private static void awaitPods(String namespace, int count) {
        Eventually.holds(() -> assertThat(cluster.list(namespace, "pods").size())
                .as("pods, after %s", cluster.list(namespace, "events").findValuesAsText("message"))
                .isEqualTo(count));
    }
}
