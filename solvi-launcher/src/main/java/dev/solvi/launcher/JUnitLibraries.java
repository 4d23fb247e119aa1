package dev.solvi.launcher;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The libraries that launch a project's tests. Surefire adds them too, so few projects name them.
 */
final class JUnitLibraries {
  private static final String PLATFORM = "org.junit.platform:junit-platform-";
  private static final String JUPITER = "org.junit.jupiter:junit-jupiter-";
  private static final String JUNIT_4 = "junit:junit";
  private static final String OLDEST_JUNIT_4 = "4.12";

  private JUnitLibraries() {}

  static boolean isAmong(List<Library> project) {
    return find(project, JUPITER + "api").or(() -> find(project, JUNIT_4)).isPresent();
  }

  /**
   * Returns {@code group:artifact:version} of the launcher and the engines, at the version of the
   * project's own Platform. The project may have some of them already.
   */
  static List<String> neededBeside(List<Library> project) {
    Optional<Library> jupiter = find(project, JUPITER + "api");
    Optional<Library> legacy = find(project, JUNIT_4);
    // Before JUnit 6, Platform 1.x goes with the engines' 5.x.
    String platform =
        find(project, PLATFORM + "engine")
            .or(() -> find(project, PLATFORM + "commons"))
            .map(Library::version)
            .orElse(OnDemandLibraries.declared("JUNIT").replaceFirst("^5\\.", "1."));
    var needed = new ArrayList<String>();
    Stream.of("commons", "engine", "launcher")
        .forEach(it -> needed.add(PLATFORM + it + ":" + platform));
    needed.add("org.opentest4j:opentest4j:" + OnDemandLibraries.declared("OPENTEST4J"));
    jupiter.ifPresent(api -> needed.add(JUPITER + "engine:" + api.version()));
    if (legacy.isPresent() && !legacy.get().isOlderThan(OLDEST_JUNIT_4)) {
      needed.add("org.junit.vintage:junit-vintage-engine:" + platform.replaceFirst("^1\\.", "5."));
    } else if (legacy.isPresent() && jupiter.isEmpty()) {
      throw new LaunchException(
          "the project has JUnit %s, and the JUnit Platform runs only %s or newer"
              .formatted(legacy.get().version(), OLDEST_JUNIT_4));
    }
    return needed;
  }

  private static Optional<Library> find(List<Library> libraries, String key) {
    return libraries.stream().filter(library -> library.key().equals(key)).findFirst();
  }
}
