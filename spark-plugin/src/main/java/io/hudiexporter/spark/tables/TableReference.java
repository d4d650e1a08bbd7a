package io.hudiexporter.spark.tables;

import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.jspecify.annotations.Nullable;

/** How a plan names what may be a Hudi table. */
sealed interface TableReference {
    /** It may ask the metastore, so no thread of Spark's calls it. */
    String path() throws Exception;

    record AtPath(String path) implements TableReference {}

    /** A table that a command is about to create will be at the catalog's default path. */
    final class InCatalog implements TableReference {
        private final SessionCatalog catalog;
        private final TableIdentifier name;
        private @Nullable String path;

        InCatalog(SessionCatalog catalog, TableIdentifier name) {
            this.catalog = catalog;
            this.name = name;
        }

        @Override
        public String path() throws Exception {
            if (path == null) {
                path = new org.apache.hadoop.fs.Path(
                                catalog.tableExists(name)
                                        ? catalog.getTableMetadata(name).location()
                                        : catalog.defaultTablePath(name))
                        .toString();
            }
            return path;
        }
    }
}
