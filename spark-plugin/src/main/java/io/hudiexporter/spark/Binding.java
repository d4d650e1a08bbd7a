package io.hudiexporter.spark;

import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.jspecify.annotations.Nullable;

/**
 * Where the embedded exporter listens. It is never more open than Spark's own UI, unless a web config file guards it.
 *
 * @param notice why that is loopback, where a user would expect more
 */
record Binding(String address, @Nullable String notice) {
    private static final String LOOPBACK = "127.0.0.1";

    /** The address that Spark's UI is bound to. */
    record SparkUi(String host, boolean usesTls) {}

    static Binding choose(PluginSettings settings, Optional<SparkUi> ui) {
        Optional<String> chosen = settings.listenAddress();
        Optional<String> guard = settings.webConfigFile() != null
                ? Optional.empty()
                : guardOf(settings.conf())
                        .or(() -> ui.filter(bound -> bound.usesTls() && chosen.isEmpty())
                                .map(bound -> "TLS"));
        if (guard.isPresent()) {
            return new Binding(
                    chosen.map(address -> address.replaceFirst(".*:", LOOPBACK + ":"))
                            .orElse(LOOPBACK + ":0"),
                    "Hudi Timeline listens only on " + LOOPBACK + ", because Spark's UI has " + guard.get() + ". Set "
                            + PluginSettings.PREFIX + "webConfigFile to open it, or " + PluginSettings.PREFIX
                            + "url to link to another exporter.");
        }
        return new Binding(
                chosen.orElseGet(() -> ui.map(bound -> inUrl(bound.host())).orElse(LOOPBACK) + ":0"), null);
    }

    static String inUrl(String host) {
        return host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host;
    }

    private static Optional<String> guardOf(SparkConf conf) {
        if (Stream.of("spark.acls.enable", "spark.ui.acls.enable").anyMatch(key -> conf.getBoolean(key, false))) {
            return Optional.of("ACLs");
        }
        if (!conf.get("spark.ui.filters", "").isBlank()) {
            return Optional.of("filters");
        }
        // In client mode, YARN adds its filter only after plugins have started.
        return conf.get("spark.master", "").startsWith("yarn") ? Optional.of("YARN's filter") : Optional.empty();
    }
}
