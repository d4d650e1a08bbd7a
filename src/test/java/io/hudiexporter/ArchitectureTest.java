package io.hudiexporter;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    private static final JavaClasses MAIN = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.hudiexporter");

    @ParameterizedTest
    @CsvSource(delimiter = ':', textBlock = """
            model     : settings
            storage   : model settings
            schema    : model
            hudi      : model storage schema
            hints     : model storage hudi
            kafka     : model settings storage
            pipeline  : model settings hudi diagnosis
            diagnosis : model settings
            events    : model schema
            history   : model schema events
            journal   : model settings
            sinks     : model settings journal
            query     : model settings storage schema hudi events history journal
            discovery : model settings storage hudi schedule
            schedule  : model settings
            poll      : model settings storage hudi history diagnosis journal query discovery schedule pipeline
            fleet     : model settings storage diagnosis journal query discovery poll schedule pipeline kafka
            metrics   : model settings
            web       : model settings fleet query hudi schema journal metrics schedule hints
            settings  : model metrics
            demo      : model hudi
            app       : model settings storage journal sinks query discovery schedule poll fleet web hints
            """)
    void aPackageUsesOnlyThoseBelowIt(String name, String allowed) {
        noClasses()
                .that()
                .resideInAnyPackage(packages(name))
                .should()
                .dependOnClassesThat(resideInAnyPackage("io.hudiexporter..")
                        .and(resideOutsideOfPackages(packages(name + " " + allowed))))
                .check(MAIN);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ':', textBlock = """
            org.apache.hadoop.. : storage
            org.apache.parquet..: hudi.archive demo
            java.sql..          : journal
            org.sqlite..        : journal
            java.net.http..     : sinks
            com.standardwebhooks.. : sinks.webhook
            software.amazon..   : storage hints
            io.prometheus..     : metrics
            io.vertx.ext..      : web
            io.vertx..          : web schedule discovery app cli
            org.apache.avro..   : schema hudi journal.stored demo
            org.apache.kafka..  : kafka
            com.cronutils..     : settings
            org.yaml..          : settings.parse
            picocli..           : cli
            """)
    void aLibraryStaysInItsPackages(String library, String users) {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages(users))
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(MAIN);
    }

    @Test
    void thereAreNoCycles() {
        slices().matching("io.hudiexporter.(**)").should().beFreeOfCycles().check(MAIN);
    }

    @Test
    void noPackageHasMoreThanTwentyFiles() {
        Map<String, Long> files = MAIN.stream()
                .filter(type -> type.isTopLevelClass() && !type.getSimpleName().equals("package-info"))
                .collect(Collectors.groupingBy(JavaClass::getPackageName, Collectors.counting()));

        assertThat(files).allSatisfy((name, count) -> assertThat(count).as(name).isLessThanOrEqualTo(20));
    }

    /** SQLite's native library and Hadoop's login belong to the whole JVM, whatever we do. */
    @Test
    void thereIsNoGlobalState() {
        fields().that()
                .areStatic()
                .and()
                .areDeclaredInClassesThat()
                .haveNameNotMatching(".*[.](NativeLibrary|HadoopLogin)")
                .should()
                .beFinal()
                .check(MAIN);
    }

    @Test
    void onlyTheCommandLineEndsTheJvm() {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages("cli"))
                .should()
                .callMethod(System.class, "exit", int.class)
                .orShould()
                .callMethod(Runtime.class, "halt", int.class)
                .orShould()
                .callMethod(Runtime.class, "addShutdownHook", Thread.class)
                .check(MAIN);
    }

    @Test
    void hudiItselfIsOnlyForTests() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.apache.hudi..")
                .check(MAIN);
    }

    @Test
    void onlyStorageReachesATable() {
        noClasses()
                .that()
                .resideInAnyPackage(packages(
                        "model schema hudi history events diagnosis pipeline discovery poll fleet query metrics web"))
                .should()
                .dependOnClassesThat()
                .resideInAPackage("java.nio.file..")
                .check(MAIN);
    }

    @Test
    void timeComesFromAClock() {
        noClasses()
                .should()
                .callMethod(Instant.class, "now")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .orShould()
                .callMethod(ZoneId.class, "systemDefault")
                .check(MAIN);
    }

    private static String[] packages(String names) {
        return Pattern.compile(" ")
                .splitAsStream(names)
                .map(name -> "io.hudiexporter." + name + "..")
                .toArray(String[]::new);
    }
}
