package outrigger;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** Holds the arrows of docs/architecture.md. */
class ArchitectureTest {
  private static final JavaClasses AGENT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("outrigger");

  @Test
  void theEngineKnowsNoClientNoBytecodeAndNoJmx() {
    classes()
        .that()
        .resideInAPackage("outrigger.engine..")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            "outrigger.engine..",
            "outrigger.config..",
            "outrigger.support",
            "java.lang..",
            "java.util..",
            "org.HdrHistogram",
            "org.jspecify..",
            "")
        .check(AGENT);
  }

  @Test
  void anAdapterKnowsNoPolicy() {
    noClasses()
        .that()
        .resideInAnyPackage("outrigger.http..", "outrigger.jdbc..", "outrigger.net")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "outrigger.engine.breaker",
            "outrigger.engine.bulkhead",
            "outrigger.engine.retry",
            "outrigger.engine.stats",
            "outrigger.engine.time",
            "outrigger.engine.traffic",
            "outrigger.engine.watch",
            "outrigger.management",
            "outrigger.weave")
        .check(AGENT);
  }

  @Test
  void faultsAreWrittenAboveTheClientsAndDrivers() {
    onlyIn(
        "outrigger.engine.fault",
        "outrigger.engine..",
        "outrigger.http",
        "outrigger.jdbc",
        "outrigger.management",
        "outrigger.prometheus",
        "outrigger");
  }

  @Test
  void eachOutsideLibraryStaysInItsPackage() {
    for (String client :
        Arrays.asList("org.apache..", "okio..", "reactor..", "io.netty..", "java.net.http..")) {
      onlyIn(client, "outrigger.http.*.linked..");
    }
    onlyIn("javax.management..", "outrigger.management", "outrigger.cli");
    onlyIn("picocli..", "outrigger.cli");
    onlyIn("net.bytebuddy.agent..", "outrigger.cli");
    onlyIn("io.prometheus..", "outrigger.prometheus");
    onlyIn("java.sql..", "outrigger.jdbc..");
    onlyIn("com.typesafe..", "outrigger.config..");
    onlyIn("net.bytebuddy.jar..", "outrigger.weave");
    onlyIn("java.util.logging..", "nowhere");
  }

  @Test
  void theCommandLineReachesAnAgentOnlyThroughItsInterfaces() {
    noClasses()
        .that()
        .resideInAnyPackage("outrigger.cli", "outrigger.chaos..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("outrigger.engine..", "outrigger.weave", "outrigger.hook")
        .check(AGENT);
  }

  @Test
  void theLauncherStandsAlone() {
    classes()
        .that()
        .resideInAPackage("outrigger.launch")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage("outrigger.launch", "java..", "org.jspecify..", "")
        .check(AGENT);
  }

  @Test
  void packagesFormNoCycleAndClientsDoNotKnowEachOther() {
    slices().matching("outrigger.(*)..").should().beFreeOfCycles().check(AGENT);
    slices().matching("outrigger.http.(*)..").should().notDependOnEachOther().check(AGENT);
    slices().matching("outrigger.jdbc.(*)..").should().notDependOnEachOther().check(AGENT);
  }

  private static void onlyIn(String library, String... allowed) {
    noClasses()
        .that()
        .resideOutsideOfPackages(allowed)
        .should()
        .dependOnClassesThat()
        .resideInAPackage(library)
        .check(AGENT);
  }
}
