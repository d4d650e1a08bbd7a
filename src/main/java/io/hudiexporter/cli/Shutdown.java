package io.hudiexporter.cli;

import io.hudiexporter.app.Exporter;
import io.hudiexporter.app.ExporterOptions;
import java.io.IOException;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.slf4j.LoggerFactory;

/** Keeps the process alive, and answers its signals. */
final class Shutdown {
    private final Deque<AutoCloseable> resources = new ConcurrentLinkedDeque<>();
    private final CompletableFuture<Integer> exitCode = new CompletableFuture<>();
    private final Thread hook = new Thread(this::stop, "shutdown");

    /** Starts what a command serves. */
    interface Service {
        void start(Shutdown shutdown) throws IOException;
    }

    private Shutdown() {}

    /** Blocks until a signal ends the process with status 0, or memory runs out. Throws if the service cannot start. */
    static int serveUntilSignal(Service service) throws IOException {
        Shutdown shutdown = new Shutdown();
        Runtime.getRuntime().addShutdownHook(shutdown.hook);
        try {
            service.start(shutdown);
            return shutdown.exitCode.join();
        } finally {
            Runtime.getRuntime().removeShutdownHook(shutdown.hook);
            shutdown.closeAll();
        }
    }

    /** Starts an exporter that reloads on SIGHUP. */
    Exporter serve(ExporterOptions options, ProcessEnvironment process) {
        CompletableFuture<Exporter> exporter = new CompletableFuture<>();
        // The handler is set before the port opens, so that an early signal does not end the process.
        HangupSignal.onSignal(() -> exporter.join().reload());
        exporter.complete(closeOnExit(new Exporter(options, process.stores(), process.clock())));
        var unused = exporter.join().outOfMemory().thenAccept(message -> {
            process.printError(message);
            exitCode.complete(Main.OUT_OF_MEMORY);
        });
        return exporter.join();
    }

    /** Ends the process as a signal would. */
    void exit() {
        exitCode.complete(0);
    }

    /** Resources are closed in the reverse of this order. */
    <T extends AutoCloseable> T closeOnExit(T resource) {
        resources.push(resource);
        return resource;
    }

    // Left to itself the JVM exits with 143 on SIGTERM, which supervisors report as a failure.
    private void stop() {
        closeAll();
        Runtime.getRuntime().halt(0);
    }

    private void closeAll() {
        for (AutoCloseable resource : resources) {
            try {
                resource.close();
            } catch (Exception e) {
                LoggerFactory.getLogger(Shutdown.class).warn("could not clean up: {}", e.toString());
            }
        }
    }
}
