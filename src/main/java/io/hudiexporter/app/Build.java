package io.hudiexporter.app;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.model.BuildInfo;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Properties;

/** The version that Maven wrote into the jar. */
public final class Build {
    private Build() {}

    public static BuildInfo info() {
        Properties properties = new Properties();
        try (InputStream in = requireNonNull(Build.class.getResourceAsStream("build.properties"))) {
            properties.load(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        // Outside a Git checkout the placeholder stays as it is.
        String revision = properties.getProperty("revision", "");
        return new BuildInfo(
                properties.getProperty("version", "unknown"), revision.matches("\\p{XDigit}+") ? revision : "unknown");
    }
}
