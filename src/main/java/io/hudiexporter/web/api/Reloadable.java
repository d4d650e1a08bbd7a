package io.hudiexporter.web.api;

import io.hudiexporter.model.state.ReloadStatus;
import java.util.Optional;

/** Reloads the settings for {@code POST /-/reload}. */
public interface Reloadable {
    /** Blocks until it is done. If it fails, it keeps the old settings and returns the reason. */
    Optional<String> reload();

    ReloadStatus status();
}
