package io.hudiexporter.hudi.listing;

import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantState;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InstantFileNameTest {
    /** Every ending that Hudi writes. */
    static final List<Ending> ENDINGS = Stream.of(
                    "commit.requested",
                    "inflight",
                    "commit",
                    "deltacommit.requested",
                    "deltacommit.inflight",
                    "deltacommit",
                    "compaction.requested",
                    "compaction.inflight",
                    "logcompaction.requested",
                    "logcompaction.inflight",
                    "replacecommit.requested",
                    "replacecommit.inflight",
                    "replacecommit",
                    "clustering.requested",
                    "clustering.inflight",
                    "clean.requested",
                    "clean.inflight",
                    "clean",
                    "rollback.requested",
                    "rollback.inflight",
                    "rollback",
                    "restore.requested",
                    "restore.inflight",
                    "restore",
                    "savepoint.inflight",
                    "savepoint",
                    "indexing.requested",
                    "indexing.inflight",
                    "indexing")
            .map(Ending::new)
            .toList();

    record Ending(String text) {
        Action action() {
            return text.equals("inflight")
                    ? Action.COMMIT
                    : Action.valueOf(text.replaceFirst("\\..*", "").toUpperCase(Locale.ROOT));
        }

        InstantState state() {
            return text.endsWith("requested")
                    ? InstantState.REQUESTED
                    : text.endsWith("inflight") ? InstantState.INFLIGHT : InstantState.COMPLETED;
        }
    }

    @Test
    void anyNameThatHudiWritesIsReadBackAndItsCompanionsAreNot() {
        Random random = new Random(1);
        for (int i = 0; i < 5_000; i++) {
            Ending ending = ENDINGS.get(random.nextInt(ENDINGS.size()));
            String time = digits(random);
            String completion =
                    ending.state() == InstantState.COMPLETED && random.nextBoolean() ? digits(random) : null;
            String name = time + (completion == null ? "" : "_" + completion) + "." + ending.text();

            assertThat(InstantFileName.parse(name))
                    .as(name)
                    .contains(new InstantFileName(time, completion, ending.action(), ending.state()));
            for (String companion : List.of(
                    "." + name + ".crc",
                    name + ".tmp",
                    name + "." + new UUID(random.nextLong(), random.nextLong()),
                    name + "~",
                    name + "\n",
                    " " + name,
                    name + "_$folder$")) {
                assertThat(InstantFileName.parse(companion)).as(companion).isEmpty();
            }
        }
    }

    @Test
    void aDamagedNameIsRefusedOrReadAsWhatItNowSays() {
        Random random = new Random(2);
        String alphabet = "0123456789._-abcdeilmnoqrstu ٣é/";
        int accepted = 0;
        for (int i = 0; i < 20_000; i++) {
            StringBuilder name = new StringBuilder(digits(random) + "."
                    + ENDINGS.get(random.nextInt(ENDINGS.size())).text());
            name.setCharAt(random.nextInt(name.length()), alphabet.charAt(random.nextInt(alphabet.length())));
            Optional<InstantFileName> parsed = InstantFileName.parse(name.toString());
            if (parsed.isPresent()) {
                accepted++;
                assertThat(name.toString()).matches(parsed.get().time() + "(_[0-9]+)?\\..*");
                assertThat(ENDINGS).contains(new Ending(name.substring(name.indexOf(".") + 1)));
            }
        }
        assertThat(accepted).isBetween(1_000, 10_000);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "hoodie.properties",
                "history",
                "20260601100000000",
                "20260601100000000.schemacommit",
                "20260601100000000.compaction",
                "20260601100000000.COMMIT",
                "_1.commit"
            })
    void otherFilesAreNoInstants(String name) {
        assertThat(InstantFileName.parse(name)).isEmpty();
    }

    private static String digits(Random random) {
        int length = List.of(14, 17, 20, 23).get(random.nextInt(4));
        return random.ints(length, 0, 10).mapToObj(String::valueOf).collect(Collectors.joining());
    }
}
