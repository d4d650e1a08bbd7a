package io.hudiexporter.storage;

import java.io.IOException;
import java.io.StringReader;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.profiles.ProfileFile;

/** Builds Hadoop's configuration. The user's keys override the files in {@code HADOOP_CONF_DIR}, and those our defaults. */
final class HadoopSettings {
    private static final String DEFAULTS = """
            # By default a dead store holds a request for ten minutes or more. Here the next poll is the retry.
            fs.s3a.connection.timeout=15s
            fs.s3a.connection.establish.timeout=15s
            fs.s3a.connection.request.timeout=15s
            fs.s3a.connection.acquisition.timeout=15s
            fs.s3a.attempts.maximum=0
            fs.s3a.retry.limit=0
            fs.s3a.retry.throttle.limit=0
            fs.azure.io.retry.max.retries=0
            fs.azure.oauth.token.fetch.retry.max.retries=0
            ipc.client.connect.max.retries=0
            ipc.client.connect.max.retries.on.timeouts=0
            ipc.client.connect.timeout=15000
            ipc.client.rpc-timeout.ms=15000
            ipc.ping.interval=15000
            dfs.client.socket-timeout=15000
            dfs.client.max.block.acquire.failures=1
            # Enough to try each name node of a cluster.
            dfs.client.failover.max.attempts=4

            # The default stream takes several requests for a large file, and keeps it in memory.
            fs.s3a.input.stream.type=classic
            # Closing a file early would otherwise wait for the rest of it, however slowly that comes.
            fs.s3a.readahead.range=0
            # The referrer header would tell the store our user's name with every request.
            fs.s3a.audit.referrer.enabled=false
            # Under /hbase, the default, a listing on the Blob endpoint would finish other clients' renames.
            fs.azure.atomic.rename.key=/.none
            # The JDK's client and TLS need no native library, and open no connections in advance.
            fs.azure.networking.library=JDK_HTTP_URL_CONNECTION
            fs.azure.ssl.channel.mode=Default_JSSE
            # The exporter closes its file systems itself, so Hadoop needs no shutdown hook.
            fs.automatic.close=false
            # Hadoop's default asks only Compute Engine, and ignores GOOGLE_APPLICATION_CREDENTIALS and gcloud's login.
            fs.gs.auth.type=APPLICATION_DEFAULT

            # S3A's own chain lacks web identity and profiles. The SDK's has them, after the environment.
            fs.s3a.aws.credentials.provider=org.apache.hadoop.fs.s3a.TemporaryAWSCredentialsProvider,\\
              org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider,\\
              io.hudiexporter.storage.AwsCredentialsChain
            fs.s3a.assumed.role.credentials.provider=org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider,\\
              io.hudiexporter.storage.AwsCredentialsChain
            """;

    private static final String S3_REGION = "fs.s3a.endpoint.region";
    private static final String GCS_AUTH_TYPE = "fs.gs.auth.type";

    /** S3A takes the region from such an endpoint's name, as in {@code s3.us-west-004.backblazeb2.com}. */
    private static final Pattern ENDPOINT_WITH_REGION = Pattern.compile("\\.amazonaws\\.com|(^|\\.)s3[.-]\\w+-");

    private HadoopSettings() {}

    static Configuration build(Map<String, String> userKeys, @Nullable String confDir) throws IOException {
        Properties properties = new Properties();
        properties.load(new StringReader(DEFAULTS));
        Configuration defaults = new Configuration(false);
        properties.stringPropertyNames().forEach(key -> defaults.set(key, properties.getProperty(key)));

        Configuration configuration = new Configuration();
        configuration.addResource(defaults);
        if (confDir != null) {
            for (String name : List.of("core-site.xml", "hdfs-site.xml")) {
                Path file = Path.of(confDir, name);
                if (Files.exists(file)) {
                    configuration.addResource(new org.apache.hadoop.fs.Path(file.toUri()));
                }
            }
        }
        userKeys.forEach(configuration::set);
        if (configuration.get("fs.gs.auth.service.account.json.keyfile") != null
                && !userKeys.containsKey(GCS_AUTH_TYPE)
                && "APPLICATION_DEFAULT".equals(configuration.get(GCS_AUTH_TYPE))) {
            configuration.set(GCS_AUTH_TYPE, "SERVICE_ACCOUNT_JSON_KEYFILE");
        }
        return configuration;
    }

    /** Returns a copy with the defaults that depend on the bucket or container. */
    static Configuration forStore(Configuration shared, URI store, Map<String, String> environment) {
        Configuration configuration = new Configuration(shared);
        // Left unset, this costs a probe that needs more rights. Hadoop accepts the Blob endpoint only with false.
        configuration.setIfUnset("fs.azure.account.hns.enabled", String.valueOf(!isAzureBlob(store)));
        if (store.getScheme().equals("s3a")) {
            String endpoint = configuration.getTrimmed(
                    "fs.s3a.bucket." + store.getAuthority() + ".endpoint",
                    configuration.getTrimmed(S3Schemes.ENDPOINT_KEY, ""));
            if (configuration.get(S3_REGION) == null
                    && !ENDPOINT_WITH_REGION.matcher(endpoint).find()) {
                awsRegion(environment).ifPresent(region -> configuration.set(S3_REGION, region));
            }
        }
        return configuration;
    }

    static boolean isAzureBlob(URI store) {
        return store.getScheme().startsWith("abfs")
                && String.valueOf(store.getAuthority()).contains(".blob.");
    }

    /** The SDK's own region chain is not used, because it ends in a request to EC2's metadata service. */
    private static Optional<String> awsRegion(Map<String, String> environment) {
        return Stream.of("AWS_REGION", "AWS_DEFAULT_REGION")
                .map(name -> environment.getOrDefault(name, "").strip())
                .filter(region -> !region.isEmpty())
                .findFirst()
                .or(() -> ProfileFile.defaultProfileFile()
                        .profile(environment.getOrDefault("AWS_PROFILE", "default"))
                        .flatMap(profile -> profile.property("region")));
    }
}
