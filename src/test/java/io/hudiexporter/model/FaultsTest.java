package io.hudiexporter.model;

import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.storage.StorageException;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FaultsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            org.example.io.Input@1b6d3586 is closed           | Input is closed
            in org.example.Reader$Scheme@7f.                  | in Reader.
            task org.example.Job$$Lambda/0x00007f@5e2de80c    | task Job
            no ticket for data.team.Hudi@cafe.example         | no ticket for data.team.Hudi@cafe.example
            abfss://data@abc123/lake                          | abfss://data@abc123/lake
            """)
    void noMessageHoldsAnObjectsAddress(String thrown, String shown) {
        IOException failure = new IOException(thrown);

        assertThat(StorageException.of(new Location("/t"), failure).describe()).isEqualTo("cannot read /t: " + shown);
        assertThat(Faults.describe(failure)).endsWith(": " + shown);
        assertThat(Secrets.safeLine(thrown)).isEqualTo(shown);
    }
}
