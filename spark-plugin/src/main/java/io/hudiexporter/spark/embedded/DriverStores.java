package io.hudiexporter.spark.embedded;

import io.hudiexporter.settings.Settings;
import io.hudiexporter.settings.Source;
import io.hudiexporter.spark.bridge.DriverFiles;
import io.hudiexporter.storage.LocalStorage;
import io.hudiexporter.storage.Storage;
import io.hudiexporter.storage.Stores;

/** Reads local paths directly, and all others through the driver's file systems. */
final class DriverStores implements Stores {
    private final DriverFiles files;
    private final TimelineQuota quota = new TimelineQuota();

    DriverStores(DriverFiles files) {
        this.files = files;
    }

    @Override
    public Storage open(Settings settings, Source source) {
        return new LimitedStorage(
                source.root().isLocal() ? new LocalStorage() : new DriverStorage(files, settings.hadoopFor(source)),
                quota);
    }

    @Override
    public void closeUnused(Settings settings) {
        quota.keepOnly(settings.sources());
    }
}
