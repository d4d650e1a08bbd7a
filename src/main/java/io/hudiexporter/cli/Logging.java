package io.hudiexporter.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.ConsoleAppender;
import ch.qos.logback.core.encoder.LayoutWrappingEncoder;
import ch.qos.logback.core.spi.ContextAwareBase;
import io.hudiexporter.model.Labelled;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends the log to standard error. The logs of libraries are off at every level. Their errors reach the user as a
 * table's error, with secrets masked.
 */
public final class Logging extends ContextAwareBase implements Configurator {
    enum Verbosity implements Labelled {
        DEBUG,
        INFO,
        WARN,
        ERROR
    }

    /** Logback calls this when the first logger is made. */
    @Override
    public ExecutionStatus configure(LoggerContext context) {
        setUp(context, Verbosity.INFO, LogLine.Format.LOGFMT);
        return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
    }

    static void apply(Verbosity verbosity, LogLine.Format format) {
        setUp((LoggerContext) LoggerFactory.getILoggerFactory(), verbosity, format);
    }

    private static void setUp(LoggerContext context, Verbosity verbosity, LogLine.Format format) {
        LayoutWrappingEncoder<ILoggingEvent> encoder = new LayoutWrappingEncoder<>();
        encoder.setLayout(new LogLine(format));
        encoder.setCharset(UTF_8);
        ConsoleAppender<ILoggingEvent> console = new ConsoleAppender<>();
        console.setContext(context);
        console.setTarget("System.err");
        console.setEncoder(encoder);
        console.start();

        context.getLogger(Logger.ROOT_LOGGER_NAME).setLevel(Level.OFF);
        var ours = context.getLogger("io.hudiexporter");
        ours.detachAndStopAllAppenders();
        ours.addAppender(console);
        ours.setLevel(Level.toLevel(verbosity.name()));
    }
}
