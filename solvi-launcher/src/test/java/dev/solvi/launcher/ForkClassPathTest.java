package dev.solvi.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ForkClassPathTest {
  private static final String CORE = "com.fasterxml.jackson.core:jackson-";
  private static final String DATATYPE = "com.fasterxml.jackson.datatype:jackson-datatype-";
  private static final List<Library> PLUGIN =
      libraries(
          "plugin",
          "dev.solvi:solvi-engine:0.4.1",
          "dev.solvi:solvi-core:0.4.1",
          CORE + "databind:2.23.0",
          CORE + "core:2.23.0",
          CORE + "annotations:2.23",
          DATATYPE + "jsr310:2.23.0",
          DATATYPE + "jdk8:2.23.0",
          "org.codehaus.plexus:plexus-utils:3.6.2");

  private final List<String> extras = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();

  @Test
  void aProjectWithoutJacksonGetsOursAfterItsOwnLibrariesAndNothingElse() throws Exception {
    assertThat(join("org.ow2.asm:asm:3.3"))
        .containsExactly(
            "project asm 3.3",
            "plugin solvi-core 0.4.1",
            "plugin solvi-engine 0.4.1",
            "plugin jackson-databind 2.23.0",
            "plugin jackson-core 2.23.0",
            "plugin jackson-annotations 2.23",
            "plugin jackson-datatype-jsr310 2.23.0",
            "plugin jackson-datatype-jdk8 2.23.0");
    assertThat(warnings).isEmpty();
  }

  @Test
  void aMicroPatchGetsTheModulesOfItsRelease() throws Exception {
    assertThat(
            jackson(CORE + "databind:2.13.4.2", CORE + "core:2.13.4", CORE + "annotations:2.13.4"))
        .containsExactly(
            "project jackson-databind 2.13.4.2",
            "project jackson-core 2.13.4",
            "project jackson-annotations 2.13.4",
            "fetched jackson-datatype-jsr310 2.13.4",
            "fetched jackson-datatype-jdk8 2.13.4");
    assertThat(warnings).isEmpty();
  }

  @Test
  void theModulesThatSolviCoreBringsFollowTheProjectsJacksonWithAWarning() throws Exception {
    assertThat(
            jackson(
                "dev.solvi:solvi-core:0.4.1", CORE + "databind:2.13.5", DATATYPE + "jsr310:2.23.0"))
        .contains("fetched jackson-datatype-jsr310 2.13.5")
        .noneMatch(jar -> jar.contains("2.23"));
    assertThat(warnings).singleElement().asString().contains("jsr310 2.23.0", "jackson-bom");
  }

  @Test
  void aMixThatTheProjectChoseIsLeftAsProductionHasIt() throws Exception {
    assertThat(
            jackson(
                "dev.solvi:solvi-core:0.4.1", CORE + "databind:2.15.2", DATATYPE + "jsr310:2.14.0"))
        .contains("project jackson-datatype-jsr310 2.14.0");
    assertThat(warnings).isEmpty();
  }

  @Test
  void theStreamingCoreAloneDecidesTheVersionOfTheRest() throws Exception {
    assertThat(jackson(CORE + "core:2.15.2"))
        .containsExactly(
            "project jackson-core 2.15.2",
            "fetched jackson-databind 2.15.2",
            "fetched jackson-annotations 2.15.2",
            "fetched jackson-datatype-jsr310 2.15.2",
            "fetched jackson-datatype-jdk8 2.15.2");
  }

  @Test
  void annotationsHaveTwoPartVersionsFromJackson220() throws Exception {
    assertThat(jackson(CORE + "core:2.20.1")).contains("fetched jackson-annotations 2.20");
  }

  @Test
  void jackson3StaysAndSharesAnnotationsNewEnoughForOurJackson2() throws Exception {
    assertThat(jackson("tools.jackson.core:jackson-databind:3.0.0", CORE + "annotations:2.20"))
        .containsExactly(
            "project jackson-databind 3.0.0",
            "plugin jackson-annotations 2.23",
            "plugin jackson-databind 2.23.0",
            "plugin jackson-core 2.23.0",
            "plugin jackson-datatype-jsr310 2.23.0",
            "plugin jackson-datatype-jdk8 2.23.0");
  }

  @Test
  void annotationsNewerThanOursAreKept() throws Exception {
    assertThat(jackson("tools.jackson.core:jackson-databind:3.9.0", CORE + "annotations:2.29"))
        .filteredOn(jar -> jar.contains("annotations"))
        .containsExactly("project jackson-annotations 2.29");
  }

  @Test
  void aJacksonOlderThan213IsReplacedAsAWholeWithAWarning() throws Exception {
    assertThat(
            jackson(
                CORE + "databind:2.9.10.8",
                CORE + "core:2.9.10",
                CORE + "annotations:2.9.10",
                DATATYPE + "guava:2.9.10"))
        .containsExactly(
            "plugin jackson-databind 2.23.0",
            "plugin jackson-core 2.23.0",
            "plugin jackson-annotations 2.23",
            "fetched jackson-datatype-guava 2.23.0",
            "plugin jackson-datatype-jsr310 2.23.0",
            "plugin jackson-datatype-jdk8 2.23.0");
    assertThat(warnings).singleElement().asString().contains("2.9.10.8", "2.13", "2.23.0");
  }

  @Test
  void aDiscontinuedModuleOfAnOldJacksonStaysWithAWarning() throws Exception {
    assertThat(jackson(CORE + "databind:2.9.10", DATATYPE + "discontinued:2.9.10"))
        .contains("project jackson-datatype-discontinued 2.9.10");
    assertThat(warnings).last().asString().contains("discontinued stays at 2.9.10");
  }

  @Test
  void theProjectsOwnCoreOfTheSameLineIsTheOnlyOne() throws Exception {
    assertThat(join("dev.solvi:solvi-core:0.4.0"))
        .filteredOn(jar -> jar.contains("solvi"))
        .containsExactly("project solvi-core 0.4.0", "plugin solvi-engine 0.4.1");
  }

  @Test
  void aCoreOfAnotherLineIsAnErrorNamingBothVersions() {
    assertThatThrownBy(() -> join("dev.solvi:solvi-core:0.3.7"))
        .isInstanceOf(LaunchException.class)
        .hasMessageContainingAll("solvi-core 0.3.7", "solvi-maven-plugin 0.4.1");
  }

  @Test
  void aDriverIsFetchedOnlyIfTheProjectLacksItAndAJacksonModuleAtTheProjectsVersion() {
    extras.addAll(
        List.of(
            "org.xerial:sqlite-jdbc:3.54",
            "org.postgresql:postgresql:42.7",
            "com.fasterxml.jackson.dataformat:jackson-dataformat-csv:2.23.0"));

    assertThat(
            join(
                "org.xerial:sqlite-jdbc:3.40",
                "com.fasterxml.jackson.core:jackson-databind:2.13.4.2"))
        .contains(
            "project sqlite-jdbc 3.40",
            "fetched postgresql 42.7",
            "fetched jackson-dataformat-csv 2.13.4")
        .doesNotContain("fetched sqlite-jdbc 3.54");
  }

  private List<String> jackson(String... project) {
    return join(project).stream().filter(jar -> jar.contains("jackson")).toList();
  }

  /** Returns "origin artifact version" for each entry of the fork's class path. */
  private List<String> join(String... project) {
    return ForkClassPath.join(
            "solvi-maven-plugin",
            PLUGIN,
            libraries("project", project),
            extras.stream().map(extra -> new OnDemandLibraries.Needed(extra, "to test")).toList(),
            ForkClassPathTest::fetch,
            warnings::add)
        .stream()
        .map(Path::toString)
        .toList();
  }

  private static Path fetch(String coordinates, String purpose) {
    if (coordinates.contains("discontinued")) {
      throw new LaunchException("cannot get " + coordinates + " " + purpose);
    }
    return libraries("fetched", coordinates).get(0).file();
  }

  private static List<Library> libraries(String origin, String... coordinates) {
    return Stream.of(coordinates)
        .map(text -> text.split(":", -1))
        .map(c -> new Library(c[0], c[1], c[2], Path.of(origin + " " + c[1] + " " + c[2])))
        .toList();
  }
}
