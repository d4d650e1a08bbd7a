package io.hudiexporter.diagnosis;

import static io.hudiexporter.testing.MadeUpTable.START;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.hudiexporter.model.finding.Finding;
import io.hudiexporter.model.finding.FindingKind;
import io.hudiexporter.poll.Probe;
import io.hudiexporter.testing.MadeUpTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A restart keeps the age of {@code properties_invalid}. */
class PropertiesAgeTest {
    private static final Instant BROKEN_AT = START.plus(Duration.ofHours(3));

    @TempDir
    Path base;

    @ParameterizedTest
    @CsvSource({
        "6, empty, false", "9, empty, false", "6, garbled, false", "9, garbled, false",
        "6, missing, true", "9, missing, true", "6, cut, true", "9, cut, true"
    })
    void theAgeOutlivesARestart(int version, String damage, boolean withJournal) throws IOException {
        MadeUpTable table = new MadeUpTable(base, version);
        table.upsert(START, 1);
        Probe probe = new Probe(base);
        probe.poll();
        switch (damage) {
            case "empty" -> table.properties("hoodie.properties", "", BROKEN_AT);
            case "garbled" -> table.properties("hoodie.properties", "<Error/>\n", BROKEN_AT);
            case "cut" ->
                table.properties(
                        "hoodie.properties",
                        "hoodie.table.name=made_up\nhoodie.timeline.layout.version=1\n",
                        BROKEN_AT);
            default -> Files.delete(base.resolve(".hoodie/hoodie.properties"));
        }
        probe.at(BROKEN_AT).poll();

        probe.after(Duration.ofMinutes(11));

        assertThat((withJournal ? probe.restart() : probe.restartWithoutJournal())
                        .poll()
                        .findings())
                .map(Finding::kind, Finding::since)
                .containsExactly(tuple(FindingKind.PROPERTIES_INVALID, BROKEN_AT));
    }
}
