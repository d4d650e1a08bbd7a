package io.hudiexporter.journal;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where the journal is kept.
 *
 * @param path null to keep it in memory
 * @param explicit whether the user named it, which makes it an error if it cannot be used
 */
public record StateFolder(@Nullable Path path, boolean explicit) {
    public static final StateFolder NONE = new StateFolder(null, false);
}
