package dev.solvi.engine.internal.protocol;

import java.nio.file.Path;
import java.util.List;

/**
 * Where the parts of an earlier build are.
 *
 * @param classes the jars and folders that the user named, or those of the module and then of its
 *     siblings. One may be a Spring Boot jar or a war. Empty if there is no earlier build
 * @param libraries all the other jars that it ran on, in class path order; empty if unknown
 * @param sources its source folders and source jars; empty if unknown
 * @param label what messages call it, such as {@code 1.4.0} or {@code origin/main (3f2a9c1)}
 */
public record EarlierBuildFiles(
    List<Path> classes, List<Jar> libraries, List<Path> sources, String label) {

  /** Stands for no earlier build. */
  public static final EarlierBuildFiles NONE = of(List.of());

  /**
   * A library.
   *
   * @param name {@code group:artifact}, or just the artifact if the group is unknown
   * @param version empty if unknown
   */
  public record Jar(String name, String version, Path file) {}

  /** Returns a build of which only the classes are known. */
  public static EarlierBuildFiles of(List<Path> classes) {
    return new EarlierBuildFiles(classes, List.of(), List.of(), "the build in solvi.against");
  }

  public boolean isEmpty() {
    return classes.isEmpty();
  }
}
