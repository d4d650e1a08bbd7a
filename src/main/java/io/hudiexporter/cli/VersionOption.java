package io.hudiexporter.cli;

import io.hudiexporter.app.Build;
import io.hudiexporter.model.BuildInfo;
import picocli.CommandLine.IVersionProvider;

/** The text of {@code --version}. */
final class VersionOption implements IVersionProvider {
    @Override
    public String[] getVersion() {
        BuildInfo info = Build.info();
        return new String[] {Main.NAME + " " + info.version() + " (revision " + info.revision() + ")"};
    }
}
