package io.hudiexporter.spark.embedded;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.IThrowableProxy;
import ch.qos.logback.core.UnsynchronizedAppenderBase;
import io.hudiexporter.model.Secrets;
import io.hudiexporter.spark.bridge.DriverLog;
import java.util.StringJoiner;
import org.slf4j.LoggerFactory;

/** Passes the exporter's log on to the driver's, without stack traces. Only warnings and errors show by default. */
final class LogForwarder extends UnsynchronizedAppenderBase<ILoggingEvent> {
    private final DriverLog log;

    private LogForwarder(DriverLog log) {
        this.log = log;
    }

    static void install(DriverLog log) {
        Logger ours = (Logger) LoggerFactory.getLogger("io.hudiexporter");
        LogForwarder forwarder = new LogForwarder(log);
        forwarder.setContext(ours.getLoggerContext());
        forwarder.start();
        ours.detachAndStopAllAppenders();
        ours.addAppender(forwarder);
    }

    @Override
    protected void append(ILoggingEvent event) {
        StringJoiner line = new StringJoiner("; ").add(event.getFormattedMessage());
        if (event.getKeyValuePairs() != null) {
            event.getKeyValuePairs().forEach(pair -> line.add(pair.key + ": " + pair.value));
        }
        IThrowableProxy fault = event.getThrowableProxy();
        if (fault != null) {
            line.add(fault.getClassName() + ": " + fault.getMessage());
        }
        String text = "Hudi Timeline: " + Secrets.safeLine(line.toString());
        if (event.getLevel().isGreaterOrEqual(Level.WARN)) {
            log.warn(text);
        } else {
            log.debug(text);
        }
    }
}
