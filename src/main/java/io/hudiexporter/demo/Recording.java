package io.hudiexporter.demo;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import io.hudiexporter.demo.TarFiles.RecordedFile;
import io.hudiexporter.hudi.listing.InstantFileName;
import io.hudiexporter.hudi.time.InstantTime;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.State;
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
 * The active timeline and the properties of a table that a JVM in UTC wrote.
 *
 * @param steps its instant files, in the order in which they appeared
 */
public record Recording(String properties, List<Step> steps) {
    static final String PROPERTIES_PATH = ".hoodie/hoodie.properties";
    private static final Pattern TIMELINE_FILE = Pattern.compile("\\.hoodie/(?:timeline/)?([^/]+)");

    /** A new time has the old one's length, so Avro content stays valid. */
    private static final Pattern INSTANT_TIME = Pattern.compile("(?<!\\d)20\\d{15}(?!\\d)");

    /** One file of one instant. */
    public record Step(InstantFileName name, RecordedFile file) {
        /** The file with each instant time in its name and its content replaced. */
        RecordedFile retimed(UnaryOperator<String> newTime, Instant modified) {
            UnaryOperator<String> retime =
                    text -> INSTANT_TIME.matcher(text).replaceAll(time -> newTime.apply(time.group()));
            return new RecordedFile(
                    retime.apply(file.path()),
                    retime.apply(new String(file.content(), ISO_8859_1)).getBytes(ISO_8859_1),
                    modified);
        }

        Instant requestedAt() {
            return requireNonNull(momentOf(name.time()));
        }

        /** A file system's clock is coarse, and can put a file just before the time in its name. */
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
        List<Step> steps = new ArrayList<>();
        for (RecordedFile file : files) {
            Matcher path = TIMELINE_FILE.matcher(file.path());
            if (path.matches()) {
                InstantFileName.parse(path.group(1)).ifPresent(name -> steps.add(new Step(name, file)));
            }
        }
        steps.sort(Comparator.comparing(Step::writtenAt)
                .thenComparing(step -> step.name().state()));
        return new Recording(properties, List.copyOf(steps));
    }

    /** Without its services, and without what never completed. */
    Recording withOnlyItsCommits() {
        Set<String> completed = steps.stream()
                .filter(step -> step.name().state() == State.COMPLETED)
                .map(step -> step.name().time())
                .collect(Collectors.toSet());
        return new Recording(
                properties,
                steps.stream()
                        .filter(step -> step.name().action() == Action.COMMIT
                                && completed.contains(step.name().time()))
                        .toList());
    }

    /** When each of the writer's own commits was requested, oldest first. */
    List<Instant> writes() {
        return steps.stream()
                .filter(step -> step.name().state() == State.REQUESTED
                        && step.name().action().isWrite())
                .map(Step::requestedAt)
                .sorted()
                .toList();
    }

    Instant end() {
        return steps.get(steps.size() - 1).writtenAt();
    }

    static @Nullable Instant momentOf(String time) {
        LocalDateTime wallClock = InstantTime.parse(time);
        return wallClock == null ? null : wallClock.toInstant(ZoneOffset.UTC);
    }
}
