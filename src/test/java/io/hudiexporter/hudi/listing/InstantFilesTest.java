package io.hudiexporter.hudi.listing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.hudiexporter.hudi.listing.InstantFileNameTest.Ending;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.timeline.InstantState;
import io.hudiexporter.model.timeline.StoredFile;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import org.junit.jupiter.api.Test;

class InstantFilesTest {
    private static final Map<String, String> COMPLETES_AS =
            Map.of("compaction", "commit", "logcompaction", "deltacommit", "clustering", "replacecommit");

    @Test
    void anyListingCollapsesToEachInstantOnceInItsHighestStateInAnyOrder() {
        Random random = new Random(3);
        for (int round = 0; round < 500; round++) {
            List<InstantFile> listing = new ArrayList<>();
            Map<String, InstantState> highest = new TreeMap<>();
            Map<String, String> latestCompletion = new HashMap<>();
            for (int i = random.nextInt(40); i > 0; i--) {
                String time = "2026060110000000" + random.nextInt(4);
                Ending ending = InstantFileNameTest.ENDINGS.get(random.nextInt(InstantFileNameTest.ENDINGS.size()));
                String instant = time + " "
                        + COMPLETES_AS.getOrDefault(
                                ending.action().label(), ending.action().label());
                String completion = ending.state() == InstantState.COMPLETED && random.nextBoolean()
                        ? "2026060111000000" + random.nextInt(10)
                        : null;
                listing.add(file(
                        random.nextBoolean() ? "/t/.hoodie" : "/t/.hoodie/timeline",
                        time + (completion == null ? "" : "_" + completion) + "." + ending.text()));
                highest.merge(instant, ending.state(), BinaryOperator.maxBy(Comparator.naturalOrder()));
                if (completion != null) {
                    latestCompletion.merge(instant, completion, BinaryOperator.maxBy(Comparator.naturalOrder()));
                }
            }

            List<InstantFiles> collapsed = InstantFiles.collapse(listing);

            assertThat(collapsed)
                    .map(files -> tuple(
                            files.key().time() + " " + files.key().completesAs().label(),
                            files.state(),
                            files.completed() == null
                                    ? null
                                    : files.completed().name().completionTime()))
                    .isEqualTo(highest.entrySet().stream()
                            .map(entry -> tuple(entry.getKey(), entry.getValue(), latestCompletion.get(entry.getKey())))
                            .toList());
            Collections.shuffle(listing, random);
            assertThat(InstantFiles.collapse(listing)).isEqualTo(collapsed);
        }
    }

    private static InstantFile file(String folder, String name) {
        return new InstantFile(
                InstantFileName.parse(name).orElseThrow(),
                new StoredFile(new Location(folder), name, 0, Instant.EPOCH));
    }
}
