package io.hudiexporter.queues;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.hudiexporter.stores.SeaweedFs;
import io.hudiexporter.testing.Daemon;
import io.hudiexporter.testing.Eventually;
import io.hudiexporter.testing.Programs;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.sqs.SqsClient;

/** moto's imitation of AWS, on loopback. It checks no signature and enforces no policy. */
public final class Moto implements AutoCloseable {
    static final String ACCOUNT = "123456789012";
    static final Region REGION = Region.US_EAST_1;

    final S3Client s3;
    final SqsClient sqs;
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Daemon server;
    private final int port;

    public Moto(Path folder) throws IOException {
        String program = Programs.require("moto_server", "install moto (from conda-forge, the package moto)");
        port = Daemon.freePort();
        StaticCredentialsProvider keys = StaticCredentialsProvider.create(
                AwsBasicCredentials.create(SeaweedFs.ACCESS_KEY, SeaweedFs.SECRET_KEY));
        s3 = S3Client.builder()
                .endpointOverride(endpoint())
                .forcePathStyle(true)
                .region(REGION)
                .credentialsProvider(keys)
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .build();
        sqs = SqsClient.builder()
                .endpointOverride(endpoint())
                .region(REGION)
                .credentialsProvider(keys)
                .build();
        server = new Daemon(folder, List.of(program, "--host", "127.0.0.1", "--port", String.valueOf(port)));
        try {
            Eventually.holds(() -> assertThat(server.output()).contains("Running on " + endpoint()));
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    public int port() {
        return port;
    }

    /** Calls SNS or IAM, whose SDK modules the project does not have. */
    void callWithForm(String service, String action, Map<String, String> parameters)
            throws IOException, InterruptedException {
        String form = parameters.entrySet().stream()
                .map(parameter -> "&" + parameter.getKey() + "=" + URLEncoder.encode(parameter.getValue(), UTF_8))
                .collect(joining("", "Action=" + action, ""));
        post(service, form, "Content-Type", "application/x-www-form-urlencoded");
    }

    void callEventBridge(String action, Map<String, Object> parameters) throws IOException, InterruptedException {
        post(
                "events",
                new ObjectMapper().writeValueAsString(parameters),
                "Content-Type",
                "application/x-amz-json-1.1",
                "X-Amz-Target",
                "AWSEvents." + action);
    }

    @Override
    public void close() throws IOException {
        s3.close();
        sqs.close();
        server.kill();
        server.close();
    }

    private URI endpoint() {
        return URI.create("http://127.0.0.1:" + port);
    }

    private void post(String service, String body, String... headers) throws IOException, InterruptedException {
        // moto takes the service and the region from the signature's scope.
        String scope = String.join("/", SeaweedFs.ACCESS_KEY, "20260601", REGION.id(), service, "aws4_request");
        HttpResponse<String> response = http.send(
                HttpRequest.newBuilder(endpoint())
                        .timeout(Duration.ofSeconds(60))
                        .header(
                                "Authorization",
                                "AWS4-HMAC-SHA256 Credential=" + scope + ", SignedHeaders=host, Signature=0")
                        .headers(headers)
                        .POST(HttpRequest.BodyPublishers.ofString(body))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    }
}
