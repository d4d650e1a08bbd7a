package io.hudiexporter.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** Requests over TLS to a server that a test started, with options that every request has. */
public record Curl(List<String> options) {

    public Curl(String... options) {
        this(List.of(options));
    }

    public JsonNode json(String url, String... more) throws IOException, InterruptedException {
        Programs.Outcome outcome = run(url, more);
        assertThat(outcome.exitCode()).as(outcome.output()).isZero();
        return new ObjectMapper().readTree(outcome.output());
    }

    public boolean succeeds(String url) throws IOException, InterruptedException {
        return run(url).exitCode() == 0;
    }

    private Programs.Outcome run(String url, String... more) throws IOException, InterruptedException {
        List<String> always = List.of(
                Programs.require("curl", "install curl"), "-sS", "--fail-with-body", "--noproxy", "*", "-m", "30", url);
        return Programs.run(
                "",
                Stream.of(always, options, List.of(more)).flatMap(List::stream).toArray(String[]::new));
    }
}
