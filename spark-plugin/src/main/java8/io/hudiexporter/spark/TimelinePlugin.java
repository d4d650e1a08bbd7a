package io.hudiexporter.spark;

import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.SparkPlugin;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The class for {@code spark.plugins}. It alone is compiled for Java 8, so that it can say when Java is too old. */
public final class TimelinePlugin implements SparkPlugin {
    @Override
    public @Nullable DriverPlugin driverPlugin() {
        String reason;
        try {
            return Class.forName("io.hudiexporter.spark.TimelineDriverPlugin")
                    .asSubclass(DriverPlugin.class)
                    .getConstructor()
                    .newInstance();
        } catch (UnsupportedClassVersionError e) {
            reason = "it needs Java 17 or later, and the driver has " + System.getProperty("java.version");
        } catch (ReflectiveOperationException | LinkageError e) {
            reason = e.toString();
        }
        LoggerFactory.getLogger(TimelinePlugin.class).warn("Hudi Timeline is off: {}", reason);
        return null;
    }

    @Override
    public @Nullable ExecutorPlugin executorPlugin() {
        return null;
    }
}
