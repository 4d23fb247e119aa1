package dev.solvi.maven.architecture;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.name;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.solvi.engine.internal.run.GuardedSubject;
import dev.solvi.engine.internal.subject.Subject;
import dev.solvi.internal.text.TextFiles;
import dev.solvi.maven.SolviMojo;
import java.util.List;
import org.apache.maven.plugins.annotations.Parameter;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final String PLUGIN = "dev.solvi.maven..";
  private static final String LAUNCHER = "dev.solvi.launcher..";
  private static final String ENGINE = "dev.solvi.engine..";
  private static final String SPARK = "dev.solvi.spark..";
  private static final String DMN = "dev.solvi.dmn..";
  private static final DescribedPredicate<JavaClass> SHARED_WITH_THE_LAUNCHER =
      resideInAnyPackage(
          "dev.solvi.engine.internal.protocol..",
          "dev.solvi.engine.internal.files..",
          "dev.solvi.engine.internal.page..");
  private static final DescribedPredicate<JavaClass> SOLVI = resideInAPackage("dev.solvi..");
  private static final DescribedPredicate<JavaClass> ADD_ONS =
      resideInAnyPackage(
          "dev.solvi.junit..",
          "dev.solvi.regions..",
          "dev.solvi.xlsx..",
          "dev.solvi.parquet..",
          DMN,
          SPARK);
  private static final DescribedPredicate<JavaClass> CORE =
      SOLVI.and(not(resideInAnyPackage(PLUGIN, LAUNCHER, ENGINE).or(ADD_ONS)));
  private static final DescribedPredicate<JavaClass> JACKSON =
      resideInAnyPackage("com.fasterxml.jackson..", "tools.jackson..");

  private static final JavaClasses OURS =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .withImportOption(location -> !location.contains("/internal/asm/"))
          .withImportOption(location -> !location.contains("/internal/shaded/"))
          .importPackages("dev.solvi");

  @Test
  void coreKnowsNothingOfTheEngineOrThePlugin() {
    noClasses()
        .that(CORE)
        .should()
        .dependOnClassesThat(resideInAnyPackage(ENGINE, LAUNCHER, PLUGIN))
        .check(OURS);
  }

  @Test
  void theEngineAndCoreKnowNothingOfMavenOrThePlugin() {
    noClasses()
        .that(CORE.or(resideInAPackage(ENGINE)))
        .should()
        .dependOnClassesThat(
            resideInAnyPackage(
                PLUGIN,
                LAUNCHER,
                "org.apache.maven..",
                "org.codehaus.plexus..",
                "org.eclipse.aether.."))
        .check(OURS);
  }

  @Test
  void theLauncherUsesOnlyTheJdkAndTheEnginesSharedPackages() {
    classes()
        .that()
        .resideInAPackage(LAUNCHER)
        .should()
        .onlyDependOnClassesThat(
            SHARED_WITH_THE_LAUNCHER.or(
                resideInAnyPackage(LAUNCHER, "java..", "javax.xml..", "org.jspecify..")))
        .check(OURS);
  }

  @Test
  void aMojoHasAtMostTwoAncestorsOfOursAndDeclaresNoOption() {
    List<JavaClass> mojos =
        OURS.stream().filter(type -> type.isAssignableTo(SolviMojo.class)).toList();

    assertThat(mojos)
        .hasSizeGreaterThan(1)
        .allSatisfy(
            mojo ->
                assertThat(mojo.getAllRawSuperclasses())
                    .filteredOn(SOLVI)
                    .hasSizeLessThanOrEqualTo(2));
    fields()
        .that()
        .areAnnotatedWith(Parameter.class)
        .and()
        .areDeclaredInClassesThat()
        .areAssignableTo(SolviMojo.class)
        .should()
        .haveNameMatching("session|project|execution")
        .check(OURS);
  }

  @Test
  void thePluginUsesOnlyTheLauncherAndTheEnginesSharedPackages() {
    noClasses()
        .that(resideInAPackage(PLUGIN))
        .should()
        .dependOnClassesThat(
            SOLVI
                .and(not(resideInAnyPackage(PLUGIN, LAUNCHER).or(SHARED_WITH_THE_LAUNCHER)))
                .or(JACKSON))
        .check(OURS);
  }

  @Test
  void onlyTheAdapterOfADmnEngineKnowsIt() {
    assertThat(OURS.that(resideInAPackage(DMN))).isNotEmpty();
    noClasses()
        .that()
        .haveNameNotMatching("dev\\.solvi\\.dmn\\..*\\.KieEvaluator.*")
        .should()
        .dependOnClassesThat(
            resideInAnyPackage("org.kie..", "org.camunda..", "org.operaton..", "org.cibseven.."))
        .check(OURS);
  }

  @Test
  void dmnStandsOnTheEngineAlone() {
    noClasses()
        .that()
        .resideInAPackage(DMN)
        .should()
        .dependOnClassesThat(
            resideInAnyPackage(PLUGIN, LAUNCHER, "dev.solvi.junit..", "dev.solvi.regions.."))
        .check(OURS);
  }

  /** Its classes run beside Spark's own Jackson, and must leave the engine's work to a fork. */
  @Test
  void sparksPartUsesOnlySparkTheLauncherAndTheEnginesSharedPackages() {
    classes()
        .that()
        .resideInAPackage(SPARK)
        .should()
        .onlyDependOnClassesThat(
            SHARED_WITH_THE_LAUNCHER.or(
                resideInAnyPackage(
                    SPARK,
                    LAUNCHER,
                    "java..",
                    "org.jspecify..",
                    "org.apache.spark..",
                    "org.apache.hadoop..",
                    "scala..")))
        .check(OURS);
  }

  @Test
  void nothingImportsAnAddOn() {
    noClasses().that(not(ADD_ONS)).should().dependOnClassesThat(ADD_ONS).check(OURS);
  }

  @Test
  void theSharedPackagesUseOnlyTheJdkAndCoresReaderOfText() {
    classes()
        .that(SHARED_WITH_THE_LAUNCHER)
        .should()
        .onlyDependOnClassesThat(
            SHARED_WITH_THE_LAUNCHER
                .or(resideInAnyPackage("java..", "org.jspecify.."))
                .or(JavaClass.Predicates.type(TextFiles.class)))
        .check(OURS);
  }

  @Test
  void theEnginesImportsRunDownwardsAndFeaturesDoNotImportEachOther() {
    Floors.of("dev.solvi.engine").check(OURS);
  }

  @Test
  void onlyTheGuardCallsASubject() {
    noClasses()
        .that()
        .doNotBelongToAnyOf(GuardedSubject.class)
        .and()
        .areNotAssignableTo(Subject.class)
        .should()
        .callMethodWhere(
            target(name("decide"))
                .and(target(owner(JavaClass.Predicates.assignableTo(Subject.class)))))
        .check(OURS);
  }

  @Test
  void noTwoClassesShareAName() {
    assertThat(
            OURS.stream()
                .filter(JavaClass::isTopLevelClass)
                .map(JavaClass::getSimpleName)
                .filter(name -> !name.equals("package-info")))
        .doesNotHaveDuplicates();
  }

  @Test
  void noPackagesFormACycle() {
    slices().matching("dev.(**)").should().beFreeOfCycles().check(OURS);
  }

  @Test
  void publicSignaturesShowNoJacksonOrInternalType() {
    DescribedPredicate<JavaClass> internal = resideInAPackage("..internal..");
    List<JavaClass> api =
        OURS.that(not(internal.or(resideInAnyPackage(PLUGIN, LAUNCHER)))).stream()
            .filter(Signatures::isVisible)
            .toList();

    assertThat(api).extracting(JavaClass::getSimpleName).contains("DecisionSystem", "Cases");
    assertThat(api)
        .allSatisfy(
            type ->
                assertThat(Signatures.typesIn(type))
                    .as("types in the signatures of %s", type.getName())
                    .noneMatch(internal.or(JACKSON)));
  }
}
