package dev.solvi.engine.internal.protocol;

import java.nio.file.Path;
import java.util.List;

/**
 * What can change a module's answers besides its own classes and resources, as far as only the
 * build tool knows it.
 *
 * @param libraries those on the test class path, in their order, without what solvi adds
 * @param variables the system properties and environment variables that the build sets for the fork
 */
public record LogicSources(List<Dependency> libraries, List<Request.Property> variables) {
  public static final LogicSources NONE = new LogicSources(List.of(), List.of());

  /**
   * A jar or a folder.
   *
   * @param released whether it comes from a repository, and so is the same on every machine
   */
  public record Dependency(Path file, boolean released) {}
}
