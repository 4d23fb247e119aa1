package dev.solvi.junit.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Finds tests that solvi-junit has switched off. Its presence moves Surefire to the JUnit Platform,
 * where JUnit 4 and TestNG tests are passed over in silence unless their engine is there.
 */
final class MissingEngineCheck {
  /**
   * A framework that needs an engine.
   *
   * @param signs what the class file of a test holds, the first being its annotation
   */
  private record Framework(String name, List<String> signs, String engine, String artifact) {}

  private static final List<Framework> FRAMEWORKS =
      List.of(
          new Framework(
              "JUnit 4",
              List.of("org/junit/Test", "org/junit/runner/RunWith", "junit/framework/TestCase"),
              "org/junit/vintage/engine/VintageTestEngine",
              "org.junit.vintage:junit-vintage-engine"),
          new Framework(
              "TestNG",
              List.of("org/testng/annotations/Test"),
              "org/junit/support/testng/engine/TestNGTestEngine",
              "org.junit.support:testng-engine"));

  private MissingEngineCheck() {}

  /** Returns what is wrong, given the test classes and a test for a resource on the class path. */
  static Optional<String> run(Path classes, Predicate<String> onClassPath) throws IOException {
    for (Framework framework : FRAMEWORKS) {
      if (onClassPath.test(framework.signs().get(0) + ".class")
          && !onClassPath.test(framework.engine() + ".class")) {
        Optional<Path> test = firstTest(classes, framework);
        if (test.isPresent()) {
          return Optional.of(
              "%s tests such as %s are not run, since solvi-junit makes Surefire use the JUnit Platform; add %s as a test dependency, or set solvi.checkEngines=false if they run in another way"
                  .formatted(
                      framework.name(),
                      test.get().getFileName().toString().replace(".class", ""),
                      framework.artifact()));
        }
      }
    }
    return Optional.empty();
  }

  private static Optional<Path> firstTest(Path classes, Framework framework) throws IOException {
    try (Stream<Path> files = Files.walk(classes)) {
      for (Path file : files.filter(f -> f.toString().endsWith(".class")).sorted().toList()) {
        if (framework.signs().stream().anyMatch(Files.readString(file, ISO_8859_1)::contains)) {
          return Optional.of(file);
        }
      }
    }
    return Optional.empty();
  }
}
