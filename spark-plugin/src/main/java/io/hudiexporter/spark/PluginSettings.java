package io.hudiexporter.spark;

import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.spark.bridge.LaunchException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.spark.SparkConf;
import org.jspecify.annotations.Nullable;

/** The settings under {@code spark.hudi.timeline}. A blank one counts as unset. */
record PluginSettings(SparkConf conf) {
    static final String PREFIX = "spark.hudi.timeline.";
    static final List<String> NAMES = List.of("url", "listenAddress", "paths", "configFile", "webConfigFile");

    /** The central exporter's URL, without the {@code /ui} that a copied address has. */
    Optional<String> url() {
        return Optional.ofNullable(text("url")).map(typed -> {
            if (!isWebAddress(typed)) {
                throw new LaunchException(
                        PREFIX
                                + "url is not a usable address; write it as in https://hudi.example.com, with no password or query");
            }
            return typed.replaceFirst("(?<!/)(/ui)?/*$", "");
        });
    }

    Optional<String> listenAddress() {
        return Optional.ofNullable(text("listenAddress"));
    }

    List<String> paths() {
        return Pattern.compile(",")
                .splitAsStream(requireNonNullElse(text("paths"), ""))
                .map(String::strip)
                .filter(path -> !path.isEmpty())
                .toList();
    }

    @Nullable
    String configFile() {
        return text("configFile");
    }

    @Nullable
    String webConfigFile() {
        return text("webConfigFile");
    }

    List<String> unknownKeys() {
        return Arrays.stream(conf.getAllWithPrefix(PREFIX))
                .map(setting -> setting._1())
                .filter(name -> !NAMES.contains(name))
                .sorted()
                .map(name -> PREFIX + name)
                .toList();
    }

    private @Nullable String text(String name) {
        String value = conf.get(PREFIX + name, "").strip();
        return value.isEmpty() ? null : value;
    }

    private static boolean isWebAddress(String typed) {
        try {
            URI url = new URI(typed);
            return typed.matches("(?i)https?://[^?#]+")
                    && url.getRawAuthority() != null
                    && !url.getRawAuthority().contains("@");
        } catch (URISyntaxException e) {
            return false;
        }
    }
}
