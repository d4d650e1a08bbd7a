package io.hudiexporter.model.schema;

import io.hudiexporter.model.Labelled;
import org.jspecify.annotations.Nullable;

/**
 * One difference between two schemas.
 *
 * @param field the dotted path, by its new name if it has one
 * @param from the old type, name or nullability, as fits the kind; null for an added field
 * @param doc what the schema says of the field
 */
public record FieldChange(
        Kind kind,
        String field,
        @Nullable String from,
        @Nullable String to,
        Compatibility compatibility,
        @Nullable String doc) {

    /** Returns the path before the change. It differs only after a rename. */
    public String formerField() {
        return kind == Kind.RENAMED && from != null && to != null
                ? field.substring(0, field.length() - to.length()) + from
                : field;
    }

    public enum Kind implements Labelled {
        ADDED,
        REMOVED,
        RETYPED,
        RENAMED,
        NULLABILITY
    }

    /** Such as {@code widened qty int → long}. */
    public String describe() {
        return switch (kind) {
            case ADDED -> "added " + field;
            case REMOVED -> "dropped " + field;
            case RENAMED -> "renamed " + formerField() + " → " + to;
            case RETYPED ->
                (compatibility == Compatibility.COMPATIBLE ? "widened " : "retyped ") + field + " " + from + " → " + to;
            case NULLABILITY -> "made " + field + " " + to;
        };
    }
}
