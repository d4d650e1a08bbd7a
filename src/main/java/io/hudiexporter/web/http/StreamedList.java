package io.hudiexporter.web.http;

import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import java.util.AbstractList;
import java.util.List;
import java.util.function.Function;

/**
 * A list in an answer, whose items are converted only as fast as the client reads them. The sources are kept until then,
 * so they should be in memory anyway, as snapshots are.
 */
@JsonSerialize(using = JsonBody.ListSerializer.class)
public final class StreamedList<S, T> extends AbstractList<T> {
    private final List<S> sources;
    private final Function<S, T> conversion;

    public StreamedList(List<S> sources, Function<S, T> conversion) {
        this.sources = sources;
        this.conversion = conversion;
    }

    @Override
    public T get(int index) {
        return conversion.apply(sources.get(index));
    }

    @Override
    public int size() {
        return sources.size();
    }
}
