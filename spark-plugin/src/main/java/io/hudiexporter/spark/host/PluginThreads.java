package io.hudiexporter.spark.host;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadFactory;

/** The group of all the plugin's threads. It keeps their faults from the JVM's default handler, which may end the job. */
public final class PluginThreads extends ThreadGroup {
    private final PluginLog log;

    public PluginThreads(PluginLog log) {
        super("hudi-timeline");
        this.log = log;
    }

    /** The threads inherit none of Spark's thread-local state, such as the active session. */
    public ThreadFactory named(String name) {
        return task -> {
            Thread thread = new Thread(this, task, getName() + "-" + name, 0, false);
            thread.setDaemon(true);
            return thread;
        };
    }

    /** Leaves out threads that the driver's Hadoop has started during a call of ours. Netty's last has no loader. */
    List<Thread> runningWith(ClassLoader loader) {
        Thread[] threads = new Thread[2 * activeCount() + 1];
        return Arrays.stream(threads, 0, enumerate(threads))
                .filter(thread -> !thread.equals(Thread.currentThread()))
                .filter(thread ->
                        thread.getContextClassLoader() == null || loader.equals(thread.getContextClassLoader()))
                .toList();
    }

    @Override
    public void uncaughtException(Thread thread, Throwable fault) {
        log.failure("finish a task", fault);
    }
}
