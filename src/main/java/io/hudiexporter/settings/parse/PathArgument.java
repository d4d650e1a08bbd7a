package io.hudiexporter.settings.parse;

import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.model.Location;
import io.hudiexporter.settings.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A {@code PATH} or {@code NAME=PATH} from the command line.
 *
 * @param name null unless the user gave one
 */
public record PathArgument(@Nullable String name, Location location) {
    private static final Pattern NAMED = Pattern.compile("([^/:=]+)=(.*)", Pattern.DOTALL);

    public static PathArgument parse(String typed, PathParser paths) {
        Matcher named = NAMED.matcher(typed);
        // Folders in a lake are often called key=value.
        if (named.matches() && !Files.exists(paths.file(typed))) {
            return new PathArgument(SourceNames.validate(named.group(1)), paths.parse(named.group(2)));
        }
        return new PathArgument(null, paths.parse(typed));
    }

    /** For {@code serve}: the paths join the configured sources. */
    public static List<Source> addTo(List<Source> configured, List<PathArgument> arguments) {
        List<Source> sources = new ArrayList<>(configured);
        arguments.stream().distinct().forEachOrdered(argument -> sources.add(argument.asSource()));
        SourceNames.requireDistinct(sources);
        return sources;
    }

    /** For {@code check}: only the paths count, and one within a configured source keeps that source's ids and settings. */
    public static List<Source> replace(List<Source> configured, List<PathArgument> arguments) {
        if (arguments.isEmpty()) {
            return configured;
        }
        List<Source> sources = new ArrayList<>();
        List<PathArgument> others = new ArrayList<>(arguments);
        for (Source source : configured) {
            List<Location> within = others.stream()
                    .flatMap(argument -> argument.within(source).stream())
                    .toList();
            others.removeIf(argument -> argument.within(source).isPresent());
            if (!within.isEmpty()) {
                sources.add(source.searchingOnly(within));
            }
        }
        return addTo(sources, others);
    }

    private Source asSource() {
        return Source.of(requireNonNullElse(name, SourceNames.defaultFor(location)), location);
    }

    /** Returns this path as the source spells it, if it lies within the source. */
    private Optional<Location> within(Source source) {
        if (name != null && !name.equals(source.name())) {
            return Optional.empty();
        }
        return location.below(source.root())
                .or(() -> resolved(location).below(resolved(source.root())))
                .map(below -> below.isEmpty() ? source.root() : source.root().child(below));
    }

    private static Location resolved(Location location) {
        try {
            return location.isLocal()
                    ? new Location(Path.of(location.text()).toRealPath().toString())
                    : location;
        } catch (IOException e) {
            return location;
        }
    }
}
