package io.hudiexporter.app;

import io.hudiexporter.journal.StateFolder;
import io.hudiexporter.settings.Settings;
import io.hudiexporter.settings.Shard;
import io.hudiexporter.settings.WebAccess;
import io.hudiexporter.settings.parse.SettingsException;
import io.hudiexporter.web.WebSettings;
import java.util.function.Supplier;

/**
 * What a server is started with. The suppliers read their files at each call, and throw {@link SettingsException}.
 *
 * @param settings as first loaded
 */
public record ExporterOptions(
        Settings settings,
        Supplier<Settings> reloadSettings,
        Shard shard,
        WebSettings web,
        Supplier<WebAccess> access,
        StateFolder state) {

    public ExporterOptions keepingStateIn(StateFolder folder) {
        return new ExporterOptions(settings, reloadSettings, shard, web, access, folder);
    }
}
