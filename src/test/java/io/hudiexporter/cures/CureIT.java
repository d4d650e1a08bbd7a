package io.hudiexporter.cures;

import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.testing.Spark;
import io.hudiexporter.testing.SparkJvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** Runs every cure in Spark. {@code -Dcures=all} takes the whole matrix, and a pattern the trials in whose name it is found. */
class CureIT {
    private static final String CHOSEN = System.getProperty("cures", "");

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    static Path folder;

    private static final ExecutorService DRIVERS =
            Executors.newFixedThreadPool(Math.min(4, Runtime.getRuntime().availableProcessors()));

    @AfterAll
    static void stop() {
        DRIVERS.shutdownNow();
    }

    @TestFactory
    List<DynamicTest> cures() throws IOException, InterruptedException {
        Map<Setup, Map<Incident, CompletableFuture<Void>>> trials = new LinkedHashMap<>();
        Pattern chosen = Pattern.compile(CHOSEN.equals("all") ? "" : CHOSEN);
        for (Setup setup : CHOSEN.isEmpty() ? Setup.ofEveryBuild() : Setup.all()) {
            Stream.of(Incident.values())
                    .filter(incident -> incident.canHappenTo(setup)
                            && chosen.matcher(name(setup, incident)).find())
                    .forEach(incident -> trials.computeIfAbsent(setup, key -> new EnumMap<>(Incident.class))
                            .put(incident, new CompletableFuture<>()));
        }
        assertThat(trials).as("the trials that match %s", CHOSEN).isNotEmpty();
        for (String hudi : trials.keySet().stream().map(Setup::hudi).distinct().toList()) {
            SparkJvm.build(hudi);
        }
        List<DynamicTest> tests = new ArrayList<>();
        trials.forEach((setup, outcomes) -> {
            DRIVERS.execute(() -> run(setup, outcomes));
            outcomes.forEach(
                    (incident, outcome) -> tests.add(DynamicTest.dynamicTest(name(setup, incident), outcome::join)));
        });
        return tests;
    }

    /** The trials of a setup share a driver, and each gets a copy of one of two tables. */
    private static void run(Setup setup, Map<Incident, CompletableFuture<Void>> outcomes) {
        Path own = folder.resolve(setup.toString());
        try (Spark spark = new Spark(setup.hudi(), Files.createDirectories(own))) {
            SparkTable fresh = SparkTable.create(spark, setup, own.resolve("fresh"));
            SparkTable neglected = null;
            for (Incident incident : outcomes.keySet()) {
                if (incident.needsNeglect() && neglected == null) {
                    neglected = fresh.copyTo(own.resolve("neglected"));
                    Incident.neglect(neglected);
                }
                // The commands have to quote this path.
                SparkTable table =
                        (incident.needsNeglect() ? neglected : fresh).copyTo(own.resolve(incident.name() + "'s"));
                runTrial(table, incident, outcomes.get(incident));
            }
        } catch (IOException | RuntimeException | AssertionError e) {
            System.out.println("failed: " + setup + ": " + e);
            outcomes.values().forEach(outcome -> outcome.completeExceptionally(e));
        }
    }

    private static void runTrial(SparkTable table, Incident incident, CompletableFuture<Void> outcome) {
        String name = name(table.setup, incident);
        try {
            new CureTrial(table, incident).run();
            System.out.println("passed: " + name);
            outcome.complete(null);
        } catch (IOException | InterruptedException | RuntimeException | AssertionError e) {
            System.out.println("failed: " + name + ": " + e);
            outcome.completeExceptionally(new AssertionError(name, e));
        }
        table.spark.endSessions();
    }

    private static String name(Setup setup, Incident incident) {
        return setup + " " + incident.name().toLowerCase(Locale.ROOT);
    }
}
