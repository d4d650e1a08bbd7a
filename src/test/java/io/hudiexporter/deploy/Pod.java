package io.hudiexporter.deploy;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hudiexporter.testing.Daemon;
import io.hudiexporter.testing.ShardPorts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One pod of the StatefulSet as a plain process, with its variables and volumes as Kubernetes would give them. */
final class Pod implements AutoCloseable {
    private static final Pattern REFERENCE = Pattern.compile("\\$\\$|\\$\\((\\w+)\\)");

    private final Release release;
    private final Map<String, Map<String, String>> secrets;
    private final Path claims;
    private final String address;
    private final Daemon daemon;

    Pod(Path folder, Release release, int index, Map<String, Map<String, String>> secrets) throws IOException {
        this(folder, release, index, secrets, ShardPorts.free(index + 1));
    }

    /** {@code secrets} are the cluster's, by name. The pods of one release share their {@code ports}. */
    Pod(Path folder, Release release, int index, Map<String, Map<String, String>> secrets, ShardPorts ports)
            throws IOException {
        this.release = release;
        this.secrets = secrets;
        claims = folder.resolve("claims-" + index);
        address = ports.address(index);
        JsonNode spec = release.container();
        JsonNode port = spec.at("/ports/0/containerPort");
        JsonNode set = release.only("StatefulSet");
        String anyPod = set.at("/metadata/name").asText() + "-{shard}."
                + set.at("/spec/serviceName").asText() + "."
                + set.at("/metadata/namespace").asText() + ".svc:" + port;
        Container container = new Container(
                Files.createTempDirectory(folder, "pod"),
                Map.of("0.0.0.0:" + port, address, anyPod, ports.anyAddress()));
        Image.unpackInto(container);
        for (JsonNode mount : spec.get("volumeMounts")) {
            mount(container, mount.get("name").asText(), mount.get("mountPath").asText());
        }
        Map<String, String> variables = variables(index);
        variables.forEach(container::setVariable);
        daemon = container.start(Image.command(Documents.texts(spec.get("args")).stream()
                .map(argument -> expand(argument, variables))
                .toList()));
    }

    Daemon daemon() {
        return daemon;
    }

    Path claim(String name) {
        return claims.resolve(name);
    }

    /** What a probe's {@code httpGet} or a ServiceMonitor's endpoint asks for. */
    String urlOf(JsonNode request) {
        assertThat(request.get("port")).isEqualTo(release.container().at("/ports/0/name"));
        return request.get("scheme").asText().toLowerCase(Locale.ROOT) + "://" + address
                + request.get("path").asText();
    }

    @Override
    public void close() throws IOException {
        daemon.close();
    }

    private void mount(Container container, String name, String target) throws IOException {
        if (release.only("StatefulSet")
                .at("/spec/volumeClaimTemplates")
                .findValuesAsText("name")
                .contains(name)) {
            container.mountShared(target, Files.createDirectories(claim(name)));
            return;
        }
        JsonNode volume = Documents.named(release.podTemplate().at("/spec/volumes"), name);
        if (volume.has("configMap")) {
            JsonNode configMap =
                    release.named("ConfigMap", volume.at("/configMap/name").asText());
            container.mountTexts(target, Documents.textsByKey(configMap.get("data")));
        } else if (volume.has("secret")) {
            container.mountTexts(target, secret(volume.at("/secret/secretName")));
        } else if (volume.has("hostPath")) {
            container.mountShared(target, Path.of(volume.at("/hostPath/path").asText()));
        } else {
            assertThat(volume.has("emptyDir")).as(volume.toString()).isTrue();
            container.mountEmpty(target);
        }
    }

    private Map<String, String> variables(int index) {
        Map<String, String> fields = Map.of("metadata.labels['apps.kubernetes.io/pod-index']", String.valueOf(index));
        Map<String, String> variables = new HashMap<>();
        release.container().path("envFrom").forEach(from -> variables.putAll(secret(from.at("/secretRef/name"))));
        for (JsonNode variable : release.container().get("env")) {
            variables.put(
                    variable.get("name").asText(),
                    variable.has("value")
                            ? expand(variable.get("value").asText(), variables)
                            : requireNonNull(fields.get(
                                    variable.at("/valueFrom/fieldRef/fieldPath").asText())));
        }
        return variables;
    }

    private Map<String, String> secret(JsonNode name) {
        return requireNonNull(secrets.get(name.asText()), "there is no Secret " + name);
    }

    static String expand(String text, Map<String, String> variables) {
        return REFERENCE
                .matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(
                        found.group(1) == null ? "$" : variables.getOrDefault(found.group(1), found.group())));
    }
}
