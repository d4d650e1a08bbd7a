package io.hudiexporter.spark.tables;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.reflect.MethodUtils;
import scala.Option;
import scala.Tuple2;
import scala.collection.Iterator;

/** Reaches members by name, where their types differ between versions of Spark or Scala, or belong to Hudi. */
final class ScalaObjects {
    private ScalaObjects() {}

    /** Calls methods without arguments, each on the result of the one before. */
    static Object get(Object start, String... methods) throws ReflectiveOperationException {
        Object value = start;
        for (String method : methods) {
            value = MethodUtils.invokeMethod(value, method);
        }
        return value;
    }

    static boolean has(Object target, String method) {
        return MethodUtils.getAccessibleMethod(target.getClass(), method) != null;
    }

    static Optional<Object> optional(Object option) {
        return option instanceof Option<?> some && some.isDefined() ? Optional.of(some.get()) : Optional.empty();
    }

    static List<Object> take(Iterator<?> iterator, int limit) {
        List<Object> items = new ArrayList<>();
        while (items.size() < limit && iterator.hasNext()) {
            Object item = iterator.next();
            if (item != null) {
                items.add(item);
            }
        }
        return items;
    }

    static Map<String, String> asMap(Object scalaMap) throws ReflectiveOperationException {
        Map<String, String> map = new HashMap<>();
        for (Object entry : take((Iterator<?>) get(scalaMap, "iterator"), Integer.MAX_VALUE)) {
            Tuple2<?, ?> pair = (Tuple2<?, ?>) entry;
            map.put(String.valueOf(pair._1()), String.valueOf(pair._2()));
        }
        return map;
    }

    /** Spark's options ignore the case of their keys. */
    static Optional<String> option(Object options, String key) throws ReflectiveOperationException {
        return asMap(options).entrySet().stream()
                .filter(entry -> key.equalsIgnoreCase(entry.getKey()))
                .map(Map.Entry::getValue)
                .findFirst();
    }
}
