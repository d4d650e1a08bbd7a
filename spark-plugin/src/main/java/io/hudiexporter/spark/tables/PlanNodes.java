package io.hudiexporter.spark.tables;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.types.DataType;
import scala.Product;
import scala.collection.Iterator;
import scala.collection.Seq;

/** Searches a plan by the fields of its case classes, since commands hold their tables and queries in fields. */
final class PlanNodes {
    /** Spark's listeners share one thread, which an enormous plan must not hold. */
    private static final int MAX_VISITS = 200_000;

    private PlanNodes() {}

    /** Returns the matches in the order of the fields, and does not look inside them. */
    static List<Object> find(Object plan, Predicate<Object> isWanted) throws ReflectiveOperationException {
        List<Object> found = new ArrayList<>();
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<Object> next = new ArrayDeque<>(List.of(plan));
        while (!next.isEmpty() && seen.size() < MAX_VISITS) {
            Object node = next.pop();
            if (holdsNoTable(node) || !seen.add(node)) {
                continue;
            }
            if (isWanted.test(node)) {
                found.add(node);
            } else {
                List<Object> fields = fieldsOf(node);
                Collections.reverse(fields);
                fields.forEach(next::push);
            }
        }
        return found;
    }

    /** A command's result holds the command, which has had events of its own. */
    private static boolean holdsNoTable(Object node) {
        return node instanceof Attribute
                || node instanceof Literal
                || node instanceof DataType
                || node instanceof LocalRelation
                || node.getClass().getName().endsWith(".CommandResult");
    }

    private static List<Object> fieldsOf(Object node) throws ReflectiveOperationException {
        if (node instanceof Seq) {
            return ScalaObjects.take((Iterator<?>) ScalaObjects.get(node, "iterator"), MAX_VISITS);
        }
        return node instanceof Product product
                ? ScalaObjects.take(product.productIterator(), MAX_VISITS)
                : new ArrayList<>();
    }
}
