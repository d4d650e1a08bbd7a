package io.hudiexporter.schedule;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Threads for calls to storage. */
public final class DaemonThreads {
    private DaemonThreads() {}

    /**
     * A pool that grows as needed, so its callers must bound their work. The threads are daemons, since a call to a
     * dead store can ignore interrupts.
     */
    public static ExecutorService named(String name) {
        return Executors.newCachedThreadPool(task -> {
            Thread thread = new Thread(task, name);
            thread.setDaemon(true);
            return thread;
        });
    }
}
