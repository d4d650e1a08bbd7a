package io.hudiexporter.demo;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import io.hudiexporter.demo.TarFiles.RecordedFile;
import io.hudiexporter.hudi.listing.InstantFileName;
import io.hudiexporter.hudi.time.InstantTime;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantState;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The active timeline and the properties of a table that Hudi wrote in UTC.
 *
 * @param instantFiles in the order in which they were written
 */
public record Recording(String properties, List<InstantFile> instantFiles) {
    static final String PROPERTIES_PATH = ".hoodie/hoodie.properties";
    private static final Pattern TIMELINE_FILE = Pattern.compile("\\.hoodie/(?:timeline/)?([^/]+)");

    /** A replaced instant time keeps its length, so Avro content stays valid. */
    private static final Pattern INSTANT_TIME = Pattern.compile("(?<!\\d)20\\d{15}(?!\\d)");

    public record InstantFile(InstantFileName name, RecordedFile file) {
        /** Returns the file with every instant time replaced, in both its name and its content. */
        RecordedFile retimed(UnaryOperator<String> newTime, Instant modified) {
            UnaryOperator<String> retime =
                    text -> INSTANT_TIME.matcher(text).replaceAll(time -> newTime.apply(time.group()));
            return new RecordedFile(
                    retime.apply(file.path()),
                    retime.apply(new String(file.content(), ISO_8859_1)).getBytes(ISO_8859_1),
                    modified);
        }

        Instant requestedAt() {
            return requireNonNull(parseUtc(name.time()));
        }

        /** File times are coarse, so a file can seem slightly older than the instant time in its name. */
        Instant writtenAt() {
            return file.modified().isBefore(requestedAt()) ? requestedAt() : file.modified();
        }
    }

    public static Recording of(List<RecordedFile> files) {
        String properties = files.stream()
                .filter(file -> file.path().equals(PROPERTIES_PATH))
                .map(file -> new String(file.content(), ISO_8859_1))
                .findFirst()
                .orElseThrow();
        List<InstantFile> instantFiles = new ArrayList<>();
        for (RecordedFile file : files) {
            Matcher path = TIMELINE_FILE.matcher(file.path());
            if (path.matches()) {
                InstantFileName.parse(path.group(1)).ifPresent(name -> instantFiles.add(new InstantFile(name, file)));
            }
        }
        instantFiles.sort(Comparator.comparing(InstantFile::writtenAt)
                .thenComparing(file -> file.name().state()));
        return new Recording(properties, List.copyOf(instantFiles));
    }

    Recording onlyCompletedCommits() {
        Set<String> completed = instantFiles.stream()
                .filter(file -> file.name().state() == InstantState.COMPLETED)
                .map(file -> file.name().time())
                .collect(Collectors.toSet());
        return new Recording(
                properties,
                instantFiles.stream()
                        .filter(file -> file.name().action() == Action.COMMIT
                                && completed.contains(file.name().time()))
                        .toList());
    }

    Recording onlyFirstInstant() {
        String first = instantFiles.get(0).name().time();
        return new Recording(
                properties,
                instantFiles.stream()
                        .filter(file -> file.name().time().equals(first))
                        .toList());
    }

    /** Returns when each write was requested, oldest first. Table services are left out. */
    List<Instant> writeTimes() {
        return instantFiles.stream()
                .filter(file -> file.name().state() == InstantState.REQUESTED
                        && file.name().action().isWrite())
                .map(InstantFile::requestedAt)
                .sorted()
                .toList();
    }

    boolean hasLayout2() {
        return instantFiles.get(0).file().path().startsWith(".hoodie/timeline/");
    }

    Instant end() {
        return instantFiles.get(instantFiles.size() - 1).writtenAt();
    }

    static @Nullable Instant parseUtc(String time) {
        LocalDateTime wallClock = InstantTime.parse(time);
        return wallClock == null ? null : wallClock.toInstant(ZoneOffset.UTC);
    }
}
