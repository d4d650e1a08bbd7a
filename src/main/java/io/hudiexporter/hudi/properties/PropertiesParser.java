package io.hudiexporter.hudi.properties;

import io.hudiexporter.hudi.properties.TableProperties.Folders;
import io.hudiexporter.model.TextDecoder;
import io.hudiexporter.model.timeline.OffsetSample;
import io.hudiexporter.model.timeline.TableType;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.CodingErrorAction;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Parses {@code hoodie.properties}, whether Hudi or an editor wrote it. */
public final class PropertiesParser {
    private static final int FIRST_VERSION_OF_LAYOUT_2 = 8;
    private static final Set<String> KEYS_BEFORE_VERSIONS = Set.of(
            "hoodie.table.name",
            "hoodie.table.type",
            "hoodie.archivelog.folder",
            "hoodie.compaction.payload.class",
            "hoodie.table.ro.file.format",
            "hoodie.table.rt.file.format");
    private static final Pattern TYPE_OR_SPACE = Pattern.compile(":[^,]*|\\s");
    private static final Pattern PLAIN_PATH = Pattern.compile("(?!\\.\\.?(/|$))[^/:]+(/(?!\\.\\.?(/|$))[^/:]+){0,8}");

    /** Hudi's comment gives a moment in UTC, and Java's, on the next line, the same one in the JVM's zone. */
    private static final Pattern HEADER = Pattern.compile(
            "(?m)^#.*?(?<utc>\\d{4}-\\d\\d-\\d\\dT[\\d:.]+)Z\\s+#\\w{3} (?<month>\\w{3}) (?<day>\\d\\d) (?<time>[\\d:]{8}) \\S+ (?<year>\\d{4})");

    /** A formatter would load Java's locale data for these, which slows the start. */
    private static final List<String> MONTHS =
            List.of("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec");

    private PropertiesParser() {}

    /** Empty unless the file has a name, and a version or a layout if its release wrote one. */
    public static Optional<TableProperties> parse(byte[] content) {
        try {
            String text = decode(content);
            return interpret(load(text), text);
        } catch (IOException | IllegalArgumentException damaged) {
            return Optional.empty();
        }
    }

    public static Optional<Properties> entries(byte[] content) {
        try {
            return Optional.of(load(decode(content)));
        } catch (IOException | IllegalArgumentException damaged) {
            return Optional.empty();
        }
    }

    private static Properties load(String text) throws IOException {
        Properties properties = new Properties();
        properties.load(new StringReader(text));
        return properties;
    }

    private static Optional<TableProperties> interpret(Properties properties, String text) {
        Optional<String> name = value(properties, "hoodie.table.name");
        Optional<Integer> version = value(properties, "hoodie.table.version").map(Integer::valueOf);
        Optional<Integer> layout =
                value(properties, "hoodie.timeline.layout.version").map(Integer::valueOf);
        if (name.isEmpty() || (version.isEmpty() && layout.isEmpty() && !predatesVersions(properties, text))) {
            return Optional.empty();
        }
        return Optional.of(new TableProperties(
                name.get(),
                value(properties, "hoodie.database.name").orElse(null),
                value(properties, "hoodie.table.type")
                        .map(type -> TableType.valueOf(type.toUpperCase(Locale.ROOT)))
                        .orElse(null),
                version.orElse(0),
                layout.orElse(version.orElse(0) >= FIRST_VERSION_OF_LAYOUT_2 ? 2 : 1),
                new Folders(
                        folder(properties, "hoodie.timeline.path").orElse(Folders.DEFAULT.timeline()),
                        folder(properties, "hoodie.timeline.history.path").orElse(Folders.DEFAULT.history()),
                        folder(properties, "hoodie.archivelog.folder").orElse(Folders.DEFAULT.archive())),
                fieldNames(properties, "hoodie.table.recordkey.fields"),
                fieldNames(properties, "hoodie.table.partition.fields"),
                value(properties, "hoodie.table.metadata.partitions").stream()
                        .flatMap(list -> Stream.of(list.split(",", -1)))
                        .map(String::strip)
                        .filter(partition -> !partition.isEmpty())
                        .distinct()
                        .sorted()
                        .toList(),
                value(properties, "hoodie.table.timeline.timezone")
                        .filter("UTC"::equalsIgnoreCase)
                        .isPresent(),
                headerOffset(text),
                properties.size(),
                !text.endsWith("\n")));
    }

    /** Tells a very old file from a newer one that was cut short, which nearly always has other keys or lacks the type. */
    private static boolean predatesVersions(Properties properties, String text) {
        return text.endsWith("\n")
                && properties.containsKey("hoodie.table.type")
                && KEYS_BEFORE_VERSIONS.containsAll(properties.stringPropertyNames());
    }

    /** Ignores a path that leads out of the table, since it would expose another table's files. */
    private static Optional<String> folder(Properties properties, String key) {
        return value(properties, key)
                .map(path -> path.endsWith("/") ? path.substring(0, path.length() - 1) : path)
                .filter(PLAIN_PATH.asMatchPredicate());
    }

    /** An upgrade appends a type to each name, as in {@code day:SIMPLE}. */
    private static @Nullable String fieldNames(Properties properties, String key) {
        return value(properties, key)
                .map(names -> TYPE_OR_SPACE.matcher(names).replaceAll(""))
                .orElse(null);
    }

    private static Optional<String> value(Properties properties, String key) {
        return Optional.ofNullable(properties.getProperty(key))
                .map(String::strip)
                .filter(value -> !value.isEmpty());
    }

    /** Hudi writes ASCII with escapes, so any other byte is an editor's. An invalid one costs only its character. */
    private static String decode(byte[] content) throws IOException {
        return TextDecoder.decode(content, CodingErrorAction.REPLACE);
    }

    private static @Nullable ZoneOffset headerOffset(String text) {
        Matcher header = HEADER.matcher(text.substring(0, Math.min(text.length(), 1000)));
        if (!header.find()) {
            return null;
        }
        try {
            LocalDateTime local = LocalDate.of(
                            Integer.parseInt(header.group("year")),
                            MONTHS.indexOf(header.group("month")) + 1,
                            Integer.parseInt(header.group("day")))
                    .atTime(LocalTime.parse(header.group("time")));
            return OffsetSample.of(
                            local, LocalDateTime.parse(header.group("utc")).toInstant(ZoneOffset.UTC))
                    .map(OffsetSample::offset)
                    .orElse(null);
        } catch (DateTimeException e) {
            return null;
        }
    }
}
