package io.hudiexporter.spark.tables;

import static io.hudiexporter.spark.tables.ScalaObjects.get;
import static io.hudiexporter.spark.tables.ScalaObjects.option;
import static io.hudiexporter.spark.tables.ScalaObjects.optional;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.spark.sql.catalyst.plans.logical.V2CreateTablePlan;
import org.apache.spark.sql.catalyst.plans.logical.V2WriteCommand;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.datasources.SaveIntoDataSourceCommand;
import scala.Option;
import scala.Product;

/**
 * A statement or a DataFrame's write that may change a Hudi table.
 *
 * @param name that of the plan's class
 */
record TableCommand(String name, TableReference table) {
    static Optional<TableCommand> of(QueryExecution query) throws ReflectiveOperationException {
        Object plan = query.analyzed();
        return targetOf(plan, query)
                .map(table -> new TableCommand(plan.getClass().getSimpleName(), table));
    }

    boolean writesRecords() {
        return name.matches("(SaveInto|Insert|Merge|Update|Delete|Append|Overwrite).*");
    }

    /** Such a statement does not say whether its table is Hudi's, and afterwards the catalog cannot. */
    static boolean removesTables(Object plan) {
        return plan.getClass()
                .getSimpleName()
                .matches("Drop((Hoodie)?Table|Namespace|Database)(Command)?|RenameTable|.*TableRenameCommand");
    }

    private static Optional<TableReference> targetOf(Object plan, QueryExecution query)
            throws ReflectiveOperationException {
        if (removesTables(plan)) {
            return Optional.empty();
        }
        if (plan instanceof SaveIntoDataSourceCommand save) {
            return PlanTables.isHudis(save.dataSource())
                    ? option(save.options(), "path").map(TableReference.AtPath::new)
                    : Optional.empty();
        }
        if (plan instanceof V2WriteCommand write) {
            return PlanTables.in(write.table()).stream().findFirst();
        }
        if (plan instanceof V2CreateTablePlan create) {
            return created(create, query);
        }
        if (!PlanTables.isHudis(plan) || !(plan instanceof Product command) || command.productArity() == 0) {
            return Optional.empty();
        }
        if (plan.getClass().getSimpleName().startsWith("CallProcedure")) {
            return called(get(plan, "args"), query);
        }
        Object first = command.productElement(0);
        if (first instanceof TableIdentifier name) {
            return inCatalog(name, query);
        }
        if (first instanceof CatalogTable table && PlanTables.locationOf(table).isEmpty()) {
            return inCatalog(table.identifier(), query);
        }
        return PlanTables.in(plan).stream().findFirst();
    }

    private static Optional<TableReference> created(V2CreateTablePlan create, QueryExecution query)
            throws ReflectiveOperationException {
        if (!PlanTables.isHudiFormat(optional(get(create, "tableSpec", "provider")))) {
            return Optional.empty();
        }
        Optional<Object> location = optional(get(create, "tableSpec", "location"));
        if (location.isPresent()) {
            return Optional.of(new TableReference.AtPath(location.get().toString()));
        }
        Identifier name = create.tableName();
        return inCatalog(identifier(List.of(name.namespace()), name.name()), query);
    }

    /** Only named arguments say which of them is the table. */
    private static Optional<TableReference> called(Object arguments, QueryExecution query)
            throws ReflectiveOperationException {
        Map<?, ?> positions = (Map<?, ?>) get(arguments, "map");
        InternalRow values = (InternalRow) get(arguments, "internalRow");
        if (positions.get("path") instanceof Integer at && !values.isNullAt(at)) {
            return Optional.of(new TableReference.AtPath(values.getString(at)));
        }
        if (positions.get("table") instanceof Integer at && !values.isNullAt(at)) {
            List<String> parts = List.of(values.getString(at).split("\\.", -1));
            return inCatalog(identifier(parts.subList(0, parts.size() - 1), parts.get(parts.size() - 1)), query);
        }
        return Optional.empty();
    }

    private static TableIdentifier identifier(List<String> namespace, String table) {
        return new TableIdentifier(
                table, namespace.isEmpty() ? Option.empty() : Option.apply(namespace.get(namespace.size() - 1)));
    }

    private static Optional<TableReference> inCatalog(TableIdentifier name, QueryExecution query)
            throws ReflectiveOperationException {
        return Optional.of(new TableReference.InCatalog(
                (SessionCatalog) get(query, "sparkSession", "sessionState", "catalog"), name));
    }
}
