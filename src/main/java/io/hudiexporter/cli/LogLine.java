package io.hudiexporter.cli;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.LayoutBase;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.hudiexporter.model.Labelled;
import io.hudiexporter.model.Secrets;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Formats a log event as one line, with the fields that Prometheus's own programs use. */
final class LogLine extends LayoutBase<ILoggingEvent> {
    enum Format implements Labelled {
        LOGFMT,
        JSON
    }

    private static final Pattern NEEDS_NO_QUOTES = Pattern.compile("[!-~&&[^\"=\\\\]]+");

    private final Format format;

    LogLine(Format format) {
        this.format = format;
    }

    @Override
    public String doLayout(ILoggingEvent event) {
        Map<String, String> fields = new LinkedHashMap<>();
        fields.put("time", Instant.ofEpochMilli(event.getTimeStamp()).toString());
        fields.put("level", event.getLevel().toString());
        fields.put("msg", event.getFormattedMessage());
        if (event.getKeyValuePairs() != null) {
            event.getKeyValuePairs().forEach(pair -> fields.put(pair.key, String.valueOf(pair.value)));
        }
        if (event.getThrowableProxy() != null) {
            fields.put("stack", ThrowableProxyUtil.asString(event.getThrowableProxy()));
        }
        StringJoiner line = format == Format.JSON ? new StringJoiner(",", "{", "}\n") : new StringJoiner(" ", "", "\n");
        fields.forEach((key, value) -> line.add(field(key, Secrets.maskUrls(value))));
        return line.toString();
    }

    private String field(String key, String value) {
        String quoted = "\"" + new String(JsonStringEncoder.getInstance().quoteAsString(value)) + "\"";
        return format == Format.JSON
                ? "\"" + key + "\":" + quoted
                : key + "=" + (NEEDS_NO_QUOTES.matcher(value).matches() ? value : quoted);
    }
}
