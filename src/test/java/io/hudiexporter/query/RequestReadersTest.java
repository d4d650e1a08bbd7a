package io.hudiexporter.query;

import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.hudi.archive.ArchiveFiles;
import io.hudiexporter.hudi.content.ContentReader;
import io.hudiexporter.model.Location;
import io.hudiexporter.testing.FaultyStorage;
import io.hudiexporter.testing.MadeUpTable;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RequestReadersTest {
    @TempDir
    Path lake;

    @ParameterizedTest
    @CsvSource({"8,1,false", "9,1,true", "2,8,false", "2,9,true", "1,30,false"})
    void readersAreKeptUpToANumberOfTablesAndOfInstants(int tables, int instants, boolean readsAgain) throws Exception {
        for (int i = 0; i < tables; i++) {
            MadeUpTable table = new MadeUpTable(lake.resolve("t" + i), 9);
            for (int minute = 0; minute < instants; minute++) {
                table.upsert(MadeUpTable.START.plusSeconds(60L * minute), 1);
            }
        }
        ContentReader content = new ContentReader();
        RequestReaders readers = new RequestReaders(content, new ArchiveFiles(content), 16);
        FaultyStorage storage = new FaultyStorage();

        for (int round = 0; round < 2; round++) {
            storage.drainRequests();
            for (int i = 0; i < tables; i++) {
                Location table = new Location(lake + "/t" + i);
                readers.read(storage, table, List.of(), ZoneOffset.UTC, MadeUpTable.START.plus(Duration.ofDays(1)));
            }
        }

        assertThat(storage.drainRequests().stream().anyMatch(request -> request.matches("read .*deltacommit")))
                .isEqualTo(readsAgain);
    }
}
