package io.hudiexporter.model.schema;

import io.hudiexporter.model.Text;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** All that one commit changed in the schema. */
public record SchemaChange(List<FieldChange> changes) {
    private static final int MAX_PHRASE_LENGTH = 200;

    public SchemaChange {
        changes = List.copyOf(changes);
    }

    /** Returns the compatibility of the worst change. */
    public Compatibility compatibility() {
        return changes.stream()
                .map(FieldChange::compatibility)
                .max(Comparator.naturalOrder())
                .orElse(Compatibility.COMPATIBLE);
    }

    /** Whether the column, a part of it or a record around it changed. Engines ignore the case of names. */
    public boolean touches(String column) {
        String wanted = column.toLowerCase(Locale.ROOT) + ".";
        return changes.stream()
                .flatMap(change -> Stream.of(change.field(), change.formerField()))
                .map(field -> field.toLowerCase(Locale.ROOT) + ".")
                .anyMatch(field -> field.startsWith(wanted) || wanted.startsWith(field));
    }

    public List<FieldChange> worstFirst() {
        return changes.stream()
                .sorted(Comparator.comparing(FieldChange::compatibility).reversed())
                .toList();
    }

    /** The worst few changes as one phrase. */
    public String describe(int limit) {
        return worstFirst().stream()
                        .limit(limit)
                        .map(change -> Text.cut(change.describe(), MAX_PHRASE_LENGTH))
                        .collect(Collectors.joining(", "))
                + (changes.size() > limit ? ", and " + (changes.size() - limit) + " more" : "");
    }
}
