package io.hudiexporter.journal.stored;

import io.hudiexporter.model.input.Position;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

final class StoredPosition {
    private static final int IN_TABLE = 0;
    private static final int IN_TOPIC = 1;
    private static final int ELSEWHERE = 2;

    private StoredPosition() {}

    static void write(RowWriter out, Position position) throws IOException {
        if (position instanceof Position.InTable table) {
            out.number(IN_TABLE);
            out.text(table.time());
            out.flag(table.byCompletion());
        } else if (position instanceof Position.InTopic topic) {
            out.number(IN_TOPIC);
            out.text(topic.topic());
            out.number(topic.offsets().size());
            for (Map.Entry<Integer, Long> partition : new TreeMap<>(topic.offsets()).entrySet()) {
                out.number(partition.getKey());
                out.number(partition.getValue());
            }
        } else {
            out.number(ELSEWHERE);
        }
    }

    static Position read(RowReader in) throws IOException {
        int form = in.smallNumber();
        return switch (form) {
            case IN_TABLE -> new Position.InTable(in.text(), in.flag());
            case IN_TOPIC -> new Position.InTopic(in.text(), readOffsets(in));
            case ELSEWHERE -> new Position.Elsewhere();
            default -> throw new IOException("unknown form of position " + form);
        };
    }

    private static Map<Integer, Long> readOffsets(RowReader in) throws IOException {
        Map<Integer, Long> offsets = new HashMap<>();
        for (int left = in.smallNumber(); left > 0; left--) {
            offsets.put(in.smallNumber(), in.number());
        }
        return offsets;
    }
}
