package io.hudiexporter.web.shards;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.util.RawValue;
import io.hudiexporter.model.Page;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Merges the events of shards. */
public final class FleetEvents {
    private FleetEvents() {}

    /** An event as it is sent, with the fields that decide its place. */
    public record Item(long timeMs, String table, @JsonValue Object json) {
        @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
        static Item of(JsonNode event) {
            return new Item(
                    event.required("timeMs").asLong(),
                    event.required("table").asText(),
                    new RawValue(event.toString()));
        }
    }

    /** One shard's answer. */
    public record Part(List<Item> events, boolean truncated, List<String> notes) {
        public Part {
            events = List.copyOf(events);
            notes = List.copyOf(notes);
        }
    }

    /** The events of one table come from one shard, so a stable sort gives the order that a single process has. */
    public static Page<Item> newest(Map<Integer, Part> parts, int limit, MissingShards missing) {
        List<Item> events = new ArrayList<>();
        List<String> notes = new ArrayList<>(missing.notes());
        parts.forEach((shard, part) -> {
            events.addAll(part.events());
            part.notes().forEach(note -> notes.add("Shard " + shard + ": " + note));
        });
        events.sort(Comparator.comparingLong(Item::timeMs).thenComparing(Item::table));
        Page<Item> page = Page.ofNewest(events, limit, notes);
        return new Page<>(
                page.items(), page.truncated() || parts.values().stream().anyMatch(Part::truncated), page.notes());
    }
}
