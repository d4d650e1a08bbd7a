package io.hudiexporter.web.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.SequenceWriter;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.SerializerProvider;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A value as JSON. All of it is written at once, except for the items of its first {@link StreamedList}. */
final class JsonBody implements Body {
    /** A list that is shorter than this, such as one screen of tables, is complete after the first step. */
    private static final int CHARS_PER_STEP = 512 * 1024;

    /** This covers one step's output, the compressor and the references to the list's sources. */
    private static final long STREAM_BYTES = 1 << 20;

    private final ChunkQueue chunks = new ChunkQueue();
    private final @Nullable FastGzip gzip;
    private final Writer encoded;
    private final ObjectWriter json;
    private final StringBuilder afterList = new StringBuilder();
    private @Nullable OpenList list;
    private boolean complete;
    private long charsWritten;

    private record OpenList(Iterator<?> items, SequenceWriter array) {}

    JsonBody(ObjectWriter json, Object value, boolean compress) throws IOException {
        this.json = json.without(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
                .without(SerializationFeature.FLUSH_AFTER_WRITE_VALUE);
        gzip = compress ? new FastGzip(chunks) : null;
        encoded = new OutputStreamWriter(gzip == null ? chunks : gzip, UTF_8);
        this.json.withAttribute(JsonBody.class, this).writeValue(new Output(false), value);
        produce();
    }

    @Override
    public byte @Nullable [] poll() {
        return chunks.poll();
    }

    @Override
    public OptionalLong remaining() {
        return complete ? OptionalLong.of(chunks.size()) : OptionalLong.empty();
    }

    @Override
    public long memoryBytes() {
        return complete ? chunks.size() : Math.max(STREAM_BYTES, chunks.size()) + afterList.length();
    }

    @Override
    public void produce() throws IOException {
        if (list != null) {
            long end = charsWritten + CHARS_PER_STEP;
            while (list.items().hasNext()) {
                if (charsWritten >= end) {
                    return;
                }
                list.array().write(list.items().next());
            }
            list.array().close();
            list = null;
        }
        encoded.append(afterList).append('\n').close();
        complete = true;
    }

    @Override
    public void release() {
        if (gzip != null) {
            gzip.release();
        }
    }

    /** Leaves a gap for the first streamed list of an answer. Anywhere else it is written like any list. */
    static final class ListSerializer extends JsonSerializer<List<?>> {
        @Override
        public void serialize(List<?> items, JsonGenerator out, SerializerProvider provider) throws IOException {
            if (provider.getAttribute(JsonBody.class) instanceof JsonBody body && body.list == null) {
                out.writeRawValue("");
                out.flush();
                body.list = new OpenList(items.iterator(), body.json.writeValuesAsArray(body.new Output(true)));
            } else {
                provider.defaultSerializeValue(items.iterator(), out);
            }
        }
    }

    /** Holds back what follows the streamed list until the list has been written. */
    private final class Output extends Writer {
        private final boolean ofList;

        Output(boolean ofList) {
            this.ofList = ofList;
        }

        @Override
        public void write(char[] chars, int offset, int length) throws IOException {
            if (ofList || list == null) {
                encoded.write(chars, offset, length);
                charsWritten += length;
            } else {
                afterList.append(chars, offset, length);
            }
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    }
}
