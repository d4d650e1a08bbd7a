package io.hudiexporter.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hudiexporter.testing.Certificate;
import io.hudiexporter.testing.Curl;
import io.hudiexporter.testing.Daemon;
import io.hudiexporter.testing.Eventually;
import io.hudiexporter.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** Kubernetes's API server with etcd and the StatefulSet controller, on loopback. It has no node, so no pod runs. */
final class ControlPlane implements AutoCloseable {
    private static final String FROM_CONDA = "install it (on conda-forge, kubernetes-server and etcd)";

    private final Deque<Daemon> daemons = new ArrayDeque<>();
    private final Path folder;
    private final Path kubeconfig;
    private final String url;
    private final String token = UUID.randomUUID().toString();
    private final Certificate certificate;
    private final Curl curl;

    ControlPlane(Path folder) throws IOException, InterruptedException {
        this.folder = folder;
        url = "https://127.0.0.1:" + Daemon.freePort();
        certificate = Certificate.selfSigned(folder, "apiserver", "IP:127.0.0.1");
        curl = new Curl("--cacert", certificate.file().toString(), "--oauth2-bearer", token);
        kubeconfig = Files.writeString(folder.resolve("kubeconfig"), """
                apiVersion: v1
                kind: Config
                clusters: [{name: test, cluster: {server: "%s", certificate-authority: "%s"}}]
                users: [{name: test, user: {token: "%s"}}]
                contexts: [{name: test, context: {cluster: test, user: test}}]
                current-context: test
                """.formatted(url, certificate.file(), token));
    }

    void start() throws IOException {
        String etcd = "http://127.0.0.1:" + Daemon.freePort();
        String etcdPeer = "http://127.0.0.1:" + Daemon.freePort();
        run(
                "etcd",
                "--data-dir=etcd",
                "--listen-client-urls=" + etcd,
                "--advertise-client-urls=" + etcd,
                "--listen-peer-urls=" + etcdPeer,
                "--initial-advertise-peer-urls=" + etcdPeer,
                "--initial-cluster=default=" + etcdPeer);
        run(
                "kube-apiserver",
                "--etcd-servers=" + etcd,
                "--bind-address=127.0.0.1",
                "--advertise-address=127.0.0.1",
                // The reconciler refuses a loopback address.
                "--endpoint-reconciler-type=none",
                "--secure-port=" + url.substring(url.lastIndexOf(':') + 1),
                "--tls-cert-file=" + certificate.file(),
                "--tls-private-key-file=" + certificate.key(),
                "--token-auth-file=" + Files.writeString(folder.resolve("tokens"), token + ",test,1,system:masters\n"),
                "--authorization-mode=RBAC",
                "--service-cluster-ip-range=10.96.0.0/24",
                "--service-account-issuer=" + url,
                "--service-account-key-file=" + certificate.file(),
                "--service-account-signing-key-file=" + certificate.key());
        Daemon server = daemons.getFirst();
        Eventually.holds(() ->
                assertThat(curl.succeeds(url + "/readyz")).as(server.output()).isTrue());
        run(
                "kube-controller-manager",
                "--kubeconfig=" + kubeconfig,
                "--controllers=statefulset-controller",
                "--leader-elect=false",
                "--secure-port=0");
    }

    void createRestrictedNamespace(String name) throws IOException, InterruptedException {
        curl.json(url + "/api/v1/namespaces", "-H", "Content-Type: application/json", "-d", """
                {"metadata": {"name": "%s", "labels": {"pod-security.kubernetes.io/enforce": "restricted"}}}
                """.formatted(name));
    }

    /** Lists the objects of a core resource, such as {@code pods}. */
    JsonNode list(String namespace, String resource) throws IOException, InterruptedException {
        return curl.json(url + "/api/v1/namespaces/" + namespace + "/" + resource)
                .get("items");
    }

    void helm(String... arguments) throws IOException, InterruptedException {
        List<String> start =
                List.of("env", "-i", "HOME=" + folder, Release.helmProgram(), "--kubeconfig=" + kubeconfig);
        Programs.Outcome outcome = Programs.run(
                "", Stream.concat(start.stream(), Stream.of(arguments)).toArray(String[]::new));
        assertThat(outcome.exitCode()).as(outcome.output()).isZero();
    }

    /** Nothing is kept, so nothing needs a clean shutdown. */
    @Override
    public void close() throws IOException {
        daemons.forEach(Daemon::kill);
        for (Daemon daemon : daemons) {
            daemon.close();
        }
    }

    /** With an empty environment, a program cannot find another cluster. */
    private void run(String program, String... arguments) throws IOException {
        List<String> start = List.of("env", "-i", Programs.require(program, FROM_CONDA));
        daemons.push(new Daemon(
                folder, Stream.concat(start.stream(), Stream.of(arguments)).toList()));
    }
}
