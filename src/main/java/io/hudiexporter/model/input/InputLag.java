package io.hudiexporter.model.input;

import io.hudiexporter.model.Labelled;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How far a table is behind one input.
 *
 * @param name a table's id or a topic; a cluster's name while the writer has recorded no topic
 * @param backlog null if it is unknown
 * @param offset the position in a topic, summed over its partitions
 * @param dataLost whether a cleaner or retention has removed data that was never read
 * @param problem why the backlog is unknown, or what was lost, as a sentence
 */
public record InputLag(
        Kind kind,
        String name,
        @Nullable Method method,
        boolean inferred,
        @Nullable Backlog backlog,
        @Nullable Long offset,
        boolean dataLost,
        @Nullable String problem) {

    public enum Kind implements Labelled {
        TABLE,
        KAFKA
    }

    /** Where the writer's position comes from, best first. */
    public enum Method implements Labelled {
        CHECKPOINT,
        COMMIT,
        TIME
    }

    /** An input of which nothing but the name is known so far. */
    public static InputLag of(Kind kind, String name, @Nullable Method method, boolean inferred) {
        return new InputLag(kind, name, method, inferred, null, null, false, null);
    }

    public InputLag withOffset(long sum) {
        return new InputLag(kind, name, method, inferred, backlog, sum, dataLost, problem);
    }

    public InputLag withBacklog(@Nullable Backlog waiting) {
        return new InputLag(kind, name, method, inferred, waiting, offset, dataLost, problem);
    }

    public InputLag withProblem(String sentence) {
        return new InputLag(
                kind,
                name,
                method,
                inferred,
                backlog,
                offset,
                dataLost,
                problem == null ? sentence : problem + " " + sentence);
    }

    public InputLag withLostData(String sentence) {
        return new InputLag(kind, name, method, inferred, backlog, offset, true, problem).withProblem(sentence);
    }

    public @Nullable Long waiting() {
        return backlog == null ? null : backlog.count();
    }

    public @Nullable Long waitingRecords() {
        return backlog == null ? null : backlog.records();
    }

    /** Null also when older input may wait that could not be read. */
    public @Nullable Instant waitingSince() {
        return backlog == null || backlog.count() == null ? null : backlog.since();
    }
}
