package io.hudiexporter.storage;

import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.discovery.FolderSearch;
import io.hudiexporter.discovery.SearchResult;
import io.hudiexporter.model.Location;
import io.hudiexporter.settings.Source;
import io.hudiexporter.testing.MadeUpTable;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A local disk allows any bytes in a name. The names here are percent-encoded, and {@code %E9} alone is not UTF-8. */
class FolderNamesTest {
    @TempDir
    Path lake;

    @Test
    void aFolderOrLinkWhoseNameIsNotUtf8IsReportedAndHidesNoOtherTable() throws IOException {
        table("caf%E9");
        Files.createSymbolicLink(path("link%E9"), table("orders"));

        SearchResult result = search();

        assertThat(result.tables().values()).map(Location::name).containsExactly("orders");
        assertThat(result.problems())
                .containsExactly(
                        "cannot search " + lake + "/caf\uFFFD: its name is not valid UTF-8; rename it, or exclude it",
                        "cannot search " + lake + "/link\uFFFD: its name is not valid UTF-8; rename it, or exclude it");
    }

    @Test
    void validNamesFilesAndHiddenFoldersAreNoProblem() throws IOException {
        table("caf%C3%A9");
        table("caf%EF%BF%BD");
        table(".hidden%E9");
        Files.createFile(path("file%E9"));

        SearchResult result = search();

        assertThat(result.tables().values()).map(Location::name).containsExactly("café", "caf\uFFFD");
        assertThat(result.problems()).isEmpty();
    }

    private Path table(String name) throws IOException {
        Path hoodie = Files.createDirectories(path(name).resolve(".hoodie"));
        Files.writeString(hoodie.resolve("hoodie.properties"), MadeUpTable.propertiesOf(6));
        return path(name);
    }

    private Path path(String name) {
        return Path.of(URI.create(lake.toUri() + name));
    }

    private SearchResult search() {
        return new FolderSearch(Source.of("lake", new Location(lake.toString())), LocalStorage::new, folder -> false)
                .find(Runnable::run, () -> {});
    }
}
