package io.hudiexporter.spark;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.security.Security;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** What the plugin may have changed in the driver's JVM. */
final class DriverJvm {
    private static final String PLUGIN = "hudi-timeline";

    private DriverJvm() {}

    /** The plugin's threads, each as {@code name|isDaemon}. Its group and its class loader have one name. */
    static List<String> pluginThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(DriverJvm::isThePlugins)
                .map(thread -> thread.getName() + "|" + thread.isDaemon())
                .sorted()
                .toList();
    }

    /** Bytes in use after a collection: on the heap, and for classes and compiled code. */
    static List<String> memory() {
        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
        memory.gc();
        return Stream.of(memory.getHeapMemoryUsage(), memory.getNonHeapMemoryUsage())
                .map(usage -> String.valueOf(usage.getUsed()))
                .toList();
    }

    /** The state that the whole JVM shares, and that the exporter's libraries are known to touch. */
    static List<String> sharedState() {
        return Stream.of(
                        System.getProperties().stringPropertyNames().stream()
                                .filter(key -> key.matches("(org\\.sqlite|vertx|logback)\\..*")),
                        Arrays.stream(Security.getProviders())
                                .filter(provider ->
                                        isThePlugins(provider.getClass().getClassLoader()))
                                .map(Object::toString),
                        Stream.of("io/vertx/core/Vertx", "ch/qos/logback/classic/Logger", "org/sqlite/JDBC")
                                .filter(type -> Thread.currentThread()
                                                .getContextClassLoader()
                                                .getResource(type + ".class")
                                        != null))
                .flatMap(found -> found)
                .toList();
    }

    private static boolean isThePlugins(Thread thread) {
        ThreadGroup group = thread.getThreadGroup();
        return thread.getName().startsWith(PLUGIN)
                || isThePlugins(thread.getContextClassLoader())
                || (group != null && group.getName().equals(PLUGIN) && thread.getContextClassLoader() == null);
    }

    private static boolean isThePlugins(ClassLoader loader) {
        return loader != null && PLUGIN.equals(loader.getName());
    }
}
