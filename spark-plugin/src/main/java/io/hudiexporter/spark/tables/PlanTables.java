package io.hudiexporter.spark.tables;

import static io.hudiexporter.spark.tables.ScalaObjects.get;
import static io.hudiexporter.spark.tables.ScalaObjects.has;
import static io.hudiexporter.spark.tables.ScalaObjects.option;
import static io.hudiexporter.spark.tables.ScalaObjects.optional;

import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.execution.datasources.DataSource;
import org.apache.spark.sql.execution.datasources.FileIndex;
import org.apache.spark.sql.sources.BaseRelation;

/** Finds the Hudi tables that an analyzed plan refers to. It reads only fields, and never storage. */
final class PlanTables {
    private PlanTables() {}

    /** In the order of the plan's fields, where a command's own table comes first. */
    static List<TableReference> in(Object plan) throws ReflectiveOperationException {
        List<TableReference> tables = new ArrayList<>();
        for (Object node : PlanNodes.find(plan, PlanTables::mayNameATable)) {
            pathIn(node).map(TableReference.AtPath::new).ifPresent(tables::add);
        }
        return tables.stream().distinct().toList();
    }

    static boolean isHudis(Object node) {
        String type = node.getClass().getName();
        return type.startsWith("org.apache.hudi.") || type.startsWith("org.apache.spark.sql.hudi.");
    }

    /** A format can be {@code hudi}, {@code org.apache.hudi} or the name of a class in that package. */
    static boolean isHudiFormat(Optional<Object> format) {
        return format.filter(name -> name.toString().toLowerCase(Locale.ROOT).matches("hudi|org\\.apache\\.hudi.*"))
                .isPresent();
    }

    static Optional<String> locationOf(CatalogTable table) {
        return optional(table.storage().locationUri()).map(uri -> new Path((URI) uri).toString());
    }

    private static boolean mayNameATable(Object node) {
        return node instanceof CatalogTable
                || node instanceof DataSource
                || node.getClass().getName().endsWith(".HoodieCatalogTable")
                || (isHudis(node) && (hasMetaClient(node) || has(node, "path")));
    }

    /** Hudi's other classes make their client on first use, which reads storage. */
    private static boolean hasMetaClient(Object node) {
        return (node instanceof BaseRelation || node instanceof FileIndex) && has(node, "metaClient");
    }

    private static Optional<String> pathIn(Object node) throws ReflectiveOperationException {
        if (node instanceof CatalogTable table) {
            return isHudiFormat(optional(table.provider()))
                            || isHudiFormat(optional(table.storage().inputFormat()))
                    ? locationOf(table)
                    : Optional.empty();
        }
        if (node instanceof DataSource source) {
            Optional<Object> table = optional(source.catalogTable());
            if (table.isPresent()) {
                return pathIn(table.get());
            }
            return isHudiFormat(Optional.of(source.className())) ? option(source.options(), "path") : Optional.empty();
        }
        if (!isHudis(node)) {
            return pathIn(get(node, "table"));
        }
        return Optional.of(
                String.valueOf(hasMetaClient(node) ? get(node, "metaClient", "getBasePath") : get(node, "path")));
    }
}
