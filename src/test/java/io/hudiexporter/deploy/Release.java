package io.hudiexporter.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hudiexporter.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The objects that Helm renders from the chart. */
record Release(List<JsonNode> objects) {
    static final String CHART = "deploy/helm";

    static String helmProgram() {
        return Programs.require("helm", "install Helm (on conda-forge, kubernetes-helm)");
    }

    static Programs.Outcome helm(String... arguments) throws IOException, InterruptedException {
        return Programs.run(
                "",
                Stream.concat(Stream.of("env", "KUBECONFIG=/dev/null", helmProgram()), Stream.of(arguments))
                        .toArray(String[]::new));
    }

    static String valuesFile(Path folder, String values) throws IOException {
        return "--values=" + Files.writeString(Files.createTempFile(folder, "values", ".yaml"), values);
    }

    static Release render(Path folder, String values) throws IOException, InterruptedException {
        return render(folder, "lake", CHART, values);
    }

    static Release render(Path folder, String name, String chart, String values)
            throws IOException, InterruptedException {
        Path output = Files.createTempDirectory(folder, "rendered");
        Programs.Outcome outcome =
                helm("template", name, chart, "--namespace=data", valuesFile(folder, values), "--output-dir=" + output);
        assertThat(outcome.exitCode()).as(outcome.output()).isZero();

        List<JsonNode> objects = new ArrayList<>();
        try (Stream<Path> files = Files.walk(output)) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                objects.addAll(Documents.all(Files.readString(file)));
            }
        }
        return new Release(objects);
    }

    List<JsonNode> all(String kind) {
        return objects.stream()
                .filter(object -> object.get("kind").asText().equals(kind))
                .toList();
    }

    JsonNode only(String kind) {
        assertThat(all(kind)).hasSize(1);
        return all(kind).get(0);
    }

    JsonNode named(String kind, String name) {
        return all(kind).stream()
                .filter(object -> object.at("/metadata/name").asText().equals(name))
                .findFirst()
                .orElseThrow(() -> new AssertionError("there is no " + kind + " " + name));
    }

    JsonNode podTemplate() {
        return only("StatefulSet").at("/spec/template");
    }

    JsonNode container() {
        return podTemplate().at("/spec/containers/0");
    }
}
