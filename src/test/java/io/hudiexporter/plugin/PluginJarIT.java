package io.hudiexporter.plugin;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.hudiexporter.testing.Daemon;
import io.hudiexporter.testing.Programs;
import io.hudiexporter.testing.SparkJvm;
import java.io.DataInputStream;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What the plugin's jar shows to a driver's class loader. */
class PluginJarIT {
    private static final int JAVA_8 = 52;

    @AutoClose
    static JarFile jar;

    static JavaClasses code;

    @BeforeAll
    static void build() throws Exception {
        jar = new JarFile(SparkJvm.buildPlugin().toFile());
        code = new ClassFileImporter().importJar(jar);
    }

    @Test
    void itHasNoLibraryAndNoServiceThatSparkCouldFind() {
        assertThat(jar.stream().filter(entry -> !entry.isDirectory()).map(JarEntry::getName))
                .isNotEmpty()
                .allMatch(name -> name.matches("io/hudiexporter/spark/.*|META-INF/(MANIFEST.MF|maven/.*)"));
    }

    @Test
    void theDriversSideUsesOnlyWhatADriverHas() {
        classes()
                .that()
                .resideOutsideOfPackage("..embedded")
                .should()
                .onlyDependOnClassesThat()
                .haveNameMatching(
                        "(\\[+L)?(java|scala|org\\.(slf4j|jspecify|apache\\.(spark|hadoop|commons\\.(lang3|text)))"
                                + "|io\\.hudiexporter\\.spark(?!\\.embedded))\\..*|\\[+[A-Z]")
                .check(code);
    }

    @Test
    void theExportersSideUsesNothingOfTheDrivers() {
        noClasses()
                .that()
                .resideInAnyPackage("..embedded", "..bridge")
                .should()
                .dependOnClassesThat()
                .haveNameMatching("(scala|org\\.apache\\.spark|io\\.hudiexporter\\.spark(?!\\.(embedded|bridge)))\\..*")
                .check(code);
    }

    @Test
    void itNeverEndsTheJvmOrHooksIntoItsEnd() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .haveNameMatching("java\\.lang\\.Runtime|sun\\.misc\\.Signal|io\\.hudiexporter\\.cli\\..*")
                .orShould()
                .callMethod(System.class, "exit", int.class)
                .check(code);
    }

    @Test
    void java8CanLoadTheClassThatSparkNames() throws Exception {
        try (DataInputStream in =
                new DataInputStream(jar.getInputStream(jar.getEntry("io/hudiexporter/spark/TimelinePlugin.class")))) {
            in.skipNBytes(6);
            assertThat(in.readUnsignedShort()).isEqualTo(JAVA_8);
        }
    }

    @Test
    void theExportersOwnJarHasNothingOfIt() throws Exception {
        try (JarFile exporter = new JarFile(Daemon.packagedJar().toFile())) {
            assertThat(exporter.stream().map(JarEntry::getName))
                    .noneMatch(name -> name.matches("(io/hudiexporter|org/apache)/spark/.*"));
        }
    }

    @Test
    void aSecondRunOnlyPrintsThePath() throws Exception {
        assertThat(Programs.run("", "bin/spark-plugin"))
                .isEqualTo(new Programs.Outcome(
                        0, Path.of("target/hudi-timeline-spark-plugin.jar").toRealPath() + "\n"));
    }
}
