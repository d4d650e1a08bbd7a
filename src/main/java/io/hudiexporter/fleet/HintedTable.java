package io.hudiexporter.fleet;

import io.hudiexporter.discovery.TableIds;
import io.hudiexporter.discovery.WatchedSource;
import io.hudiexporter.fleet.listing.PathSpellings;
import io.hudiexporter.model.Hint;
import io.hudiexporter.model.Location;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a hint's path means here.
 *
 * @param id for a folder that is not known to be a table, the id that it would get
 */
public record HintedTable(WatchedSource source, Location location, String id, boolean isKnown, Hint.Change change) {
    /** Returns nothing for a path that no search would reach. It goes by the text alone, and opens nothing. */
    static Optional<HintedTable> of(Hint hint, TableIndex index) {
        List<Location> spellings = PathSpellings.of(hint.path());
        return spellings.stream()
                .flatMap(path -> Stream.ofNullable(index.allByPath().get(path)))
                .findFirst()
                .map(table -> new HintedTable(
                        table.discovered().source(),
                        table.table().location(),
                        table.table().id(),
                        true,
                        hint.change()))
                .or(() -> spellings.stream()
                        .limit(1)
                        .filter(path -> !isInsideATable(path, index))
                        .flatMap(path -> index.sources().stream()
                                .filter(source -> source.source().reaches(path))
                                .map(source -> new HintedTable(
                                        source, path, TableIds.likelyId(source.source(), path), false, hint.change())))
                        .findFirst());
    }

    private static boolean isInsideATable(Location path, TableIndex index) {
        return Stream.iterate(path.parent(), Objects::nonNull, Location::parent)
                .anyMatch(index.allByPath()::containsKey);
    }
}
