package io.hudiexporter.schema;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A position in Hudi's internal schema ({@code latest_schema}), which gives each field an id that survives renames. */
record FieldIds(@Nullable Integer id, JsonNode type) {
    static final FieldIds NONE = new FieldIds(null, MissingNode.getInstance());
    private static final ObjectMapper JSON = new ObjectMapper();

    static FieldIds parse(@Nullable String internalSchema) {
        try {
            return internalSchema == null ? NONE : new FieldIds(null, JSON.readTree(internalSchema));
        } catch (JsonProcessingException e) {
            return NONE;
        }
    }

    Map<String, FieldIds> fields() {
        Map<String, FieldIds> byName = new HashMap<>();
        for (JsonNode field : type.path("fields")) {
            JsonNode fieldId = field.path("id");
            byName.put(
                    field.path("name").asText(),
                    new FieldIds(fieldId.isInt() ? fieldId.intValue() : null, field.path("type")));
        }
        return byName;
    }

    /** Returns an array's element or a map's value. Neither can be renamed, so its own id is not needed. */
    FieldIds part(String name) {
        return new FieldIds(null, type.path(name));
    }
}
