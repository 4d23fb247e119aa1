package dev.solvi.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class JUnitLibrariesTest {
  private static List<String> neededBeside(String... project) throws Exception {
    return JUnitLibraries.neededBeside(
        Stream.of(project)
            .map(coordinates -> coordinates.split(":", -1))
            .map(parts -> new Library(parts[0], parts[1], parts[2], Path.of(parts[1])))
            .toList());
  }

  @Test
  void theLauncherAndTheEnginesAreAtTheProjectsOwnVersion() throws Exception {
    assertThat(
            neededBeside(
                "org.junit.jupiter:junit-jupiter-api:5.9.2",
                "org.junit.platform:junit-platform-commons:1.9.2",
                "junit:junit:4.12"))
        .contains(
            "org.junit.platform:junit-platform-launcher:1.9.2",
            "org.junit.jupiter:junit-jupiter-engine:5.9.2",
            "org.junit.vintage:junit-vintage-engine:5.9.2");
  }

  @Test
  void aProjectWithoutJUnit4GetsNoVintageEngine() throws Exception {
    assertThat(
            neededBeside(
                "org.junit.jupiter:junit-jupiter-api:6.1.3",
                "org.junit.platform:junit-platform-commons:6.1.3"))
        .contains("org.junit.platform:junit-platform-launcher:6.1.3")
        .noneMatch(library -> library.contains("vintage"));
  }

  @Test
  void aJUnitThatThePlatformCannotRunIsNamed() {
    assertThatThrownBy(() -> neededBeside("junit:junit:4.11"))
        .hasMessageContainingAll("4.11", "4.12");
  }
}
