package io.hudiexporter.hudi.content;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hudiexporter.hudi.content.parser.ValueReader;
import io.hudiexporter.hudi.masking.ValueMask;
import io.hudiexporter.model.Secrets;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Copies a record into a JSON tree of bounded size. */
final class TreeDecoder {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final String TRUNCATED_FIELD = "_truncated";
    private static final int MAX_ENTRIES = 1_000;
    private static final long SIZE_BUDGET = 4_000_000;
    private static final int MAX_TEXT_LENGTH = 1_000_000;

    /** The small fields that follow a huge one are kept even when the size budget is used up. */
    private static final int ALWAYS_KEPT_DEPTH = 2;

    private static final int ALWAYS_KEPT_ENTRIES = 20;
    private static final int SIZE_OF_A_VALUE = 50;

    /** The maps that writers fill with whatever they like, such as their options. */
    private static final Set<String> FREE_FORM_FIELDS = Set.of("extraMetadata", "strategyParams");

    private final ValueReader value;
    private final ValueMask mask;
    private final int maxEntries;
    private long budget;
    private boolean truncated;

    private TreeDecoder(ValueReader value, ValueMask mask, int maxEntries, long budget) {
        this.value = value;
        this.mask = mask;
        this.maxEntries = maxEntries;
        this.budget = budget;
    }

    static TreeDecoder withDisplayLimits(ValueReader value, ValueMask mask) {
        return new TreeDecoder(value, mask, MAX_ENTRIES, SIZE_BUDGET);
    }

    static TreeDecoder withHighLimits(ValueReader value, ValueMask mask) {
        return new TreeDecoder(value, mask, Integer.MAX_VALUE, 2 * SIZE_BUDGET);
    }

    DecodedContent decode() throws IOException {
        JsonNode tree = node(0, null);
        return new DecodedContent(tree, truncated);
    }

    /** Within a free-form map, {@code key} is the path from that map to the value. Elsewhere it is null. */
    private JsonNode node(int depth, @Nullable List<String> key) throws IOException {
        budget -= SIZE_OF_A_VALUE;
        return switch (value.kind()) {
            case OBJECT -> object(depth, key);
            case LIST -> list(depth, key);
            case TEXT -> text(masked(key, requireNonNull(value.text())));
            case NUMBER -> unlessMasked(key, number(requireNonNull(value.number())));
            case BOOLEAN -> unlessMasked(key, NODES.booleanNode(value.isTrue()));
            case BINARY -> NODES.textNode("(binary)");
            case NULL -> NODES.nullNode();
        };
    }

    private String masked(@Nullable List<String> key, String text) {
        return key == null ? Secrets.maskUrls(text) : mask.value(String.join(".", key), text);
    }

    private JsonNode unlessMasked(@Nullable List<String> key, JsonNode scalar) {
        return key != null && masked(key, scalar.asText()).equals(Secrets.MASK) ? NODES.textNode(Secrets.MASK) : scalar;
    }

    private JsonNode object(int depth, @Nullable List<String> key) throws IOException {
        ObjectNode object = NODES.objectNode();
        AtomicLong leftOut = new AtomicLong();
        value.forEachField(name -> {
            // A record that was begun is finished, so that no write statistic lacks its last fields.
            boolean scalar = value.kind() != ValueReader.Kind.OBJECT && value.kind() != ValueReader.Kind.LIST;
            if (fitsBudget(object.size(), depth) || (scalar && object.size() < 2 * ALWAYS_KEPT_ENTRIES)) {
                budget -= name.length();
                object.set(key == null ? name : ValueMask.key(name), field(depth + 1, key, name));
            } else {
                leftOut.incrementAndGet();
            }
        });
        return leftOut.get() == 0 ? object : markTruncated(object, leftOut.get());
    }

    private JsonNode field(int depth, @Nullable List<String> parentKey, String name) throws IOException {
        if (parentKey != null) {
            return node(
                    depth, Stream.concat(parentKey.stream(), Stream.of(name)).toList());
        }
        if (value.kind() == ValueReader.Kind.TEXT && Secrets.isSecretName(name)) {
            return NODES.textNode(Secrets.MASK);
        }
        return node(depth, FREE_FORM_FIELDS.contains(name) ? List.of() : null);
    }

    private JsonNode list(int depth, @Nullable List<String> key) throws IOException {
        ArrayNode list = NODES.arrayNode();
        long count = value.forEachItem(() -> {
            if (fitsBudget(list.size(), depth)) {
                list.add(node(depth + 1, key));
            }
        });
        return count == list.size() ? list : list.add(markTruncated(NODES.objectNode(), count - list.size()));
    }

    private boolean fitsBudget(int entries, int depth) {
        return budget > 0 ? entries < maxEntries : depth < ALWAYS_KEPT_DEPTH && entries < ALWAYS_KEPT_ENTRIES;
    }

    private ObjectNode markTruncated(ObjectNode object, long leftOut) {
        truncated = true;
        return object.put(TRUNCATED_FIELD, leftOut);
    }

    private JsonNode text(String text) {
        int kept = Math.min(text.length(), budget > -MAX_TEXT_LENGTH ? MAX_TEXT_LENGTH : MAX_ENTRIES);
        budget -= kept;
        if (kept == text.length()) {
            return NODES.textNode(text);
        }
        truncated = true;
        return NODES.textNode(
                text.substring(0, kept) + "... (" + TRUNCATED_FIELD + ": " + (text.length() - kept) + ")");
    }

    private static JsonNode number(Number number) {
        return number instanceof Double || number instanceof Float
                ? NODES.numberNode(number.doubleValue())
                : NODES.numberNode(number.longValue());
    }
}
