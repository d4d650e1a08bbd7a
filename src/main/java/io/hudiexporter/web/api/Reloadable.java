package io.hudiexporter.web.api;

import io.hudiexporter.model.state.ReloadStatus;
import java.util.Optional;

/** What {@code POST /-/reload} acts on. */
public interface Reloadable {
    /** Blocks. Returns why it failed, in which case the old settings stay in force. */
    Optional<String> reload();

    ReloadStatus status();
}
