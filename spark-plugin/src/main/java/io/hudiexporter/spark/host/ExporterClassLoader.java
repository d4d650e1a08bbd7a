package io.hudiexporter.spark.host;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.spark.bridge.ExporterLaunch;
import io.hudiexporter.spark.bridge.RunningExporter;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.Provider;
import java.security.Security;

/** Loads the exporter and its libraries. Of the driver's classes it sees only the JDK's and those in {@code bridge}. */
final class ExporterClassLoader extends URLClassLoader {
    private static final String BRIDGE = "io.hudiexporter.spark.bridge.";
    private static final String EMBEDDED = "io.hudiexporter.spark.embedded.";
    private static final ClassLoader PLUGIN = ExporterClassLoader.class.getClassLoader();

    private final Path jar;

    private ExporterClassLoader(Path jar) throws IOException {
        super("hudi-timeline", new URL[] {jar.toUri().toURL()}, getPlatformClassLoader());
        this.jar = jar;
    }

    /** Java cannot load classes from a jar within a jar, so the exporter's is copied to a file. */
    static ExporterClassLoader unpackInto(Path folder) throws IOException {
        Path jar = Files.createTempFile(folder, "hudi-timeline-exporter-", ".jar");
        try (InputStream in = ExporterClassLoader.class.getResourceAsStream("hudi-timeline-exporter.jar")) {
            Files.copy(
                    requireNonNull(in, "the plugin's jar lacks the exporter"),
                    jar,
                    StandardCopyOption.REPLACE_EXISTING);
        } catch (IOException | RuntimeException e) {
            // A full disk must not stay full.
            Files.deleteIfExists(jar);
            throw e;
        }
        return new ExporterClassLoader(jar);
    }

    RunningExporter start(ExporterLaunch launch) throws ReflectiveOperationException {
        return loadClass(EMBEDDED + "DriverExporter")
                .asSubclass(RunningExporter.class)
                .getConstructor(ExporterLaunch.class)
                .newInstance(launch);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (name.startsWith(BRIDGE)) {
            return PLUGIN.loadClass(name);
        }
        if (!name.startsWith(EMBEDDED)) {
            return super.findClass(name);
        }
        try (InputStream in = PLUGIN.getResourceAsStream(name.replace('.', '/') + ".class")) {
            if (in == null) {
                throw new ClassNotFoundException(name);
            }
            byte[] code = in.readAllBytes();
            return defineClass(name, code, 0, code.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    @Override
    public void close() throws IOException {
        for (Provider provider : Security.getProviders()) {
            if (equals(provider.getClass().getClassLoader())) {
                Security.removeProvider(provider.getName());
            }
        }
        super.close();
        Files.deleteIfExists(jar);
    }
}
