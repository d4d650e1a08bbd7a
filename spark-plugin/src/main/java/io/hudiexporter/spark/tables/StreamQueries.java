package io.hudiexporter.spark.tables;

import static io.hudiexporter.spark.tables.ScalaObjects.get;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.WeakHashMap;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.spark.sql.SparkSession;

/** The streaming queries that run in any session. Spark's events give only their ids. */
final class StreamQueries {
    private final Set<Object> sharedStates = Collections.newSetFromMap(new WeakHashMap<>());
    private final Map<UUID, StreamQuery> running = new HashMap<>();

    void addSession(Object session) throws ReflectiveOperationException {
        sharedStates.add(get(session, "sharedState"));
    }

    Optional<StreamQuery> find(UUID id) throws ReflectiveOperationException {
        if (!running.containsKey(id)) {
            Optional<Object> session =
                    ScalaObjects.optional(MethodUtils.invokeStaticMethod(SparkSession.class, "getDefaultSession"));
            if (session.isPresent()) {
                addSession(session.get());
            }
            for (Object state : sharedStates) {
                Object execution = ((Map<?, ?>) get(state, "activeStreamingQueries")).get(id);
                if (execution != null) {
                    running.put(id, StreamQuery.of(id, execution));
                }
            }
        }
        return Optional.ofNullable(running.get(id));
    }

    void remove(UUID id) {
        running.remove(id);
    }
}
