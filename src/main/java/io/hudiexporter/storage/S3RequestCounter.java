package io.hudiexporter.storage;

import io.hudiexporter.model.Location;
import io.hudiexporter.model.StorageOperation;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.conf.Configured;
import software.amazon.awssdk.core.SdkRequest;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.http.SdkHttpMethod;

/**
 * Counts S3 requests as they are sent, so that the count matches the bill: one call to S3A can be several pages, probes or
 * retries. S3A creates this class by name, so it finds its meters through a key in the configuration.
 */
public final class S3RequestCounter extends Configured implements ExecutionInterceptor {
    private static final String INTERCEPTORS = "fs.s3a.audit.execution.interceptors";
    private static final String CALLS_KEY = "hudi.exporter.calls";
    private static final Map<String, MetersByPath> CALLS = new ConcurrentHashMap<>();

    static void install(Configuration configuration, MetersByPath calls) {
        String id = UUID.randomUUID().toString();
        CALLS.put(id, calls);
        configuration.set(CALLS_KEY, id);
        String others = configuration.getTrimmed(INTERCEPTORS, "");
        configuration.set(INTERCEPTORS, (others.isEmpty() ? "" : others + ",") + S3RequestCounter.class.getName());
        configuration.setBoolean("fs.s3a.audit.enabled", true);
    }

    static void uninstall(Configuration configuration) {
        CALLS.remove(configuration.get(CALLS_KEY));
    }

    @Override
    public void beforeTransmission(Context.BeforeTransmission context, ExecutionAttributes attributes) {
        SdkRequest request = context.request();
        Optional<String> prefix = request.getValueForField("Prefix", String.class);
        String path =
                prefix.or(() -> request.getValueForField("Key", String.class)).orElse("");
        StorageOperation operation = context.httpRequest().method() == SdkHttpMethod.HEAD
                ? StorageOperation.STAT
                : prefix.isPresent() || path.isEmpty() ? StorageOperation.LIST : StorageOperation.READ;
        String bucket = request.getValueForField("Bucket", String.class).orElse("");
        MetersByPath calls = CALLS.get(getConf().get(CALLS_KEY));
        if (calls != null) {
            calls.count(new Location(("s3a://" + bucket + "/" + path).replaceFirst("/$", "")), operation);
        }
    }
}
