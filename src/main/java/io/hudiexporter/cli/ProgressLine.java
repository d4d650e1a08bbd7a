package io.hudiexporter.cli;

import io.hudiexporter.app.OneTimePoll;
import io.hudiexporter.model.Text;
import java.io.PrintWriter;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** One line on the terminal that shows the progress of {@code check}. A quick check ends before it appears. */
final class ProgressLine implements OneTimePoll.Progress, AutoCloseable {
    private static final int INITIAL_DELAY_MILLIS = 700;
    private static final int REPAINT_MILLIS = 200;

    private final PrintWriter terminal;
    private final ScheduledExecutorService painter = Executors.newSingleThreadScheduledExecutor();
    private volatile String text = "Searching for tables";
    private int paintedWidth;
    private boolean closed;

    ProgressLine(PrintWriter terminal) {
        this.terminal = terminal;
    }

    static ProgressLine on(ProcessEnvironment process) {
        ProgressLine line = new ProgressLine(process.err());
        if (process.errIsTerminal()) {
            var unused = line.painter.scheduleAtFixedRate(
                    line::paint, INITIAL_DELAY_MILLIS, REPAINT_MILLIS, TimeUnit.MILLISECONDS);
        }
        return line;
    }

    @Override
    public void searching(int folders) {
        text = "Searching for tables: " + Text.count(folders, "folder");
    }

    @Override
    public void polling(int done, int tables) {
        text = "Reading tables: " + done + " of " + tables;
    }

    synchronized void paint() {
        if (!closed) {
            overwrite(text, "");
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        painter.shutdownNow();
        if (paintedWidth > 0) {
            overwrite("", "\r");
        }
    }

    private void overwrite(String line, String end) {
        terminal.print("\r" + line + " ".repeat(Math.max(0, paintedWidth - line.length())) + end);
        terminal.flush();
        paintedWidth = line.length();
    }
}
