package dev.solvi.engine.internal.agent;

import static java.util.Comparator.comparingInt;

import dev.solvi.engine.internal.classloading.ProjectClassLoader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Tells the project's classes from a library's by where they lie, as there may be no build tool to
 * ask. They are those in a folder, in a jar that a build has left in its {@code target}, or in a
 * package beside the module's own. Thread-safe.
 */
final class ProjectCode {
  /**
   * The few classes of Joda-Time, Kotlin and FEEL engines through which all their others read the
   * time.
   */
  private static final List<String> LIBRARY_CLOCKS =
      List.of(
          "org/joda/time/DateTimeUtils",
          "org/joda/time/DateTimeZone.class",
          "kotlinx/datetime/",
          "org/kie/dmn/feel/runtime/functions/NowFunction",
          "org/kie/dmn/feel/runtime/functions/TodayFunction",
          "org/kie/dmn/feel/runtime/functions/extended/NowFunction",
          "org/kie/dmn/feel/runtime/functions/extended/TodayFunction",
          "org/camunda/feel/FeelEngineClock",
          "kotlin/internal/jdk8/JDK8PlatformImplementations");

  private static final Pattern BUILT_JAR = Pattern.compile("/(target|build/libs)/[^/]+\\.jar");

  /** Many owners share these, so it takes a third name to tell one's packages. */
  private static final Pattern HOSTS =
      Pattern.compile("((io|com)/github|org/(apache|eclipse|springframework)|com/google)/.*");

  private static final Pattern SOLVI =
      Pattern.compile("dev/solvi/(regions|dmn|junit|launcher|maven|spring)/.*");

  private final Set<String> packages = new CopyOnWriteArraySet<>();

  /**
   * Takes in the packages beside the outermost one in a module's folder, and says if that's new.
   */
  boolean addPackagesBeside(Path folder) {
    return outermostPackage(folder)
        .map(
            names -> {
              int least = HOSTS.matcher(String.join("/", names) + "/").matches() ? 3 : 2;
              int kept = Math.min(names.size(), Math.max(least, names.size() - 1));
              return packages.add(String.join("/", names.subList(0, kept)) + "/");
            })
        .orElse(false);
  }

  private static Optional<List<String>> outermostPackage(Path folder) {
    return classFiles(folder).stream()
        .map(file -> List.of(nameIn(folder, file).split("/", -1)))
        .filter(names -> names.size() > 1)
        .min(comparingInt(List::size))
        .map(names -> names.subList(0, names.size() - 1));
  }

  static List<Path> classFiles(Path folder) {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(file -> file.toString().endsWith(".class")).sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static String nameIn(Path folder, Path file) {
    return folder.relativize(file).toString().replace('\\', '/');
  }

  /**
   * Whether a class is to see the decision's time.
   *
   * @param file such as {@code com/acme/Loan.class}
   * @param location the URL of its folder or jar
   */
  boolean has(String file, String location) {
    boolean candidate =
        (location.startsWith("file:") && location.endsWith("/"))
            || startsWithAny(file, packages)
            || isALibraryClock(file)
            || ((location.contains("/target/") || location.contains("/build/"))
                && BUILT_JAR.matcher(location).find());
    return candidate && !ProjectClassLoader.isShared(file) && !SOLVI.matcher(file).matches();
  }

  static boolean isALibraryClock(String file) {
    return startsWithAny(file, LIBRARY_CLOCKS);
  }

  private static boolean startsWithAny(String file, Iterable<String> prefixes) {
    for (String prefix : prefixes) {
      if (file.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }
}
