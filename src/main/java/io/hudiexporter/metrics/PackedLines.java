package io.hudiexporter.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The lines of one metric, with each repeated part stored once. A line is a template's start, the labels of a table, the
 * template's end, and a value. It is stored as three numbers and the value's text: the step from the previous line's
 * table, the template's index, and the text's length.
 */
final class PackedLines {
    private static final int MAX_NUMBERS_LENGTH = 15;

    private final List<byte[]> tableLabels;
    private final List<Template> templates = new ArrayList<>();
    private byte[] packed = new byte[256];
    private int size;
    private int lastTable;
    private long unpackedLength;

    /** The text before and after a table's labels, such as <code>hudi_x{</code> and <code>,action="clean"} </code>. */
    static final class Template {
        private final int index;
        private final byte[] start;
        private final byte[] end;

        private Template(int index, byte[] start, byte[] end) {
            this.index = index;
            this.start = start;
            this.end = end;
        }
    }

    /** All metrics of a page share the list of tables. Its first entry is empty, for lines that are about no table. */
    PackedLines(List<byte[]> tableLabels) {
        this.tableLabels = tableLabels;
    }

    Template newTemplate(String start, String end) {
        Template template = new Template(templates.size(), start.getBytes(UTF_8), end.getBytes(UTF_8));
        templates.add(template);
        return template;
    }

    /** Adds whole lines as they are. They must come before any line of a table. */
    void addText(String lines) {
        if (!lines.isEmpty()) {
            add(0, newTemplate(lines.substring(0, lines.length() - 1), ""), new byte[0], 0);
        }
    }

    /** Tables must come in the order of their indexes. */
    void add(int table, Template template, byte[] value, int valueLength) {
        if (packed.length - size < MAX_NUMBERS_LENGTH + valueLength) {
            packed = Arrays.copyOf(packed, 2 * packed.length + valueLength);
        }
        addNumber(table - lastTable);
        addNumber(template.index);
        addNumber(valueLength);
        System.arraycopy(value, 0, packed, size, valueLength);
        size += valueLength;
        lastTable = table;
        unpackedLength += lineLength(template, tableLabels.get(table), valueLength);
    }

    /** Frees the room for further lines. */
    void trim() {
        packed = Arrays.copyOf(packed, size);
    }

    long unpackedLength() {
        return unpackedLength;
    }

    Reader reader() {
        return new Reader();
    }

    /** A number takes a byte for each seven bits, and the top bit says that more follow. */
    private void addNumber(int number) {
        int rest = number;
        for (; rest >= 0x80; rest >>>= 7) {
            packed[size++] = (byte) (rest | 0x80);
        }
        packed[size++] = (byte) rest;
    }

    private static int lineLength(Template template, byte[] labels, int valueLength) {
        return template.start.length + labels.length + template.end.length + valueLength + 1;
    }

    /** A position among the lines. Any number of readers can be in use at a time. */
    final class Reader {
        private int position;
        private int table;

        /** Appends as many whole lines as fit. Returns the length of the next line, or 0 if none is left. */
        int unpackInto(ByteBuffer chunk) {
            byte[] out = chunk.array();
            int offset = chunk.arrayOffset();
            int end = offset + chunk.limit();
            int at = offset + chunk.position();
            while (position < size) {
                int lineStart = position;
                int lineTable = table + nextNumber();
                Template template = templates.get(nextNumber());
                int valueLength = nextNumber();
                byte[] labels = tableLabels.get(lineTable);
                int length = lineLength(template, labels, valueLength);
                if (length > end - at) {
                    position = lineStart;
                    chunk.position(at - offset);
                    return length;
                }
                at = copy(template.start, out, at);
                at = copy(labels, out, at);
                at = copy(template.end, out, at);
                System.arraycopy(packed, position, out, at, valueLength);
                at += valueLength;
                out[at++] = '\n';
                position += valueLength;
                table = lineTable;
            }
            chunk.position(at - offset);
            return 0;
        }

        private int nextNumber() {
            int number = 0;
            for (int shift = 0; ; shift += 7) {
                byte part = packed[position++];
                number |= (part & 0x7f) << shift;
                if (part >= 0) {
                    return number;
                }
            }
        }

        private static int copy(byte[] bytes, byte[] out, int at) {
            System.arraycopy(bytes, 0, out, at, bytes.length);
            return at + bytes.length;
        }
    }
}
