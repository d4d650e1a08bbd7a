package io.hudiexporter.app;

import io.hudiexporter.settings.WebAccess;
import io.hudiexporter.settings.parse.PathParser;
import io.hudiexporter.settings.parse.SettingsException;
import io.hudiexporter.settings.parse.WebConfigFile;
import io.hudiexporter.web.security.TlsOptions;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the web config file, and checks that the server can use its certificate. */
public final class WebAccessFile {
    private WebAccessFile() {}

    /** Without a file, anyone may connect. */
    public static WebAccess read(@Nullable String file, PathParser paths) {
        WebAccess access = file == null ? WebAccess.OPEN : WebConfigFile.read(file, paths);
        Optional.ofNullable(access.tls()).flatMap(TlsOptions::problemWith).ifPresent(problem -> {
            throw new SettingsException(file + ": " + problem + "; give a PEM certificate and its unencrypted key");
        });
        return access;
    }
}
