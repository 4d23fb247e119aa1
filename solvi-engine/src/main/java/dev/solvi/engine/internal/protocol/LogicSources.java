package dev.solvi.engine.internal.protocol;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What can change a module's answers besides its own classes and resources, as far as only the
 * build tool knows it.
 *
 * @param libraries those on the test class path, in their order, without what solvi adds
 * @param variables the system properties and environment variables that the build sets for the fork
 * @param folders for a copy of the module, which lacks most files of the folders that its code
 *     names, the digests of those folders; null for the module itself
 */
public record LogicSources(
    List<Dependency> libraries,
    List<Request.Property> variables,
    @Nullable Map<String, String> folders) {
  public static final LogicSources NONE = new LogicSources(List.of(), List.of());

  public LogicSources(List<Dependency> libraries, List<Request.Property> variables) {
    this(libraries, variables, null);
  }

  public LogicSources withVariables(List<Request.Property> others) {
    return new LogicSources(libraries, others, folders);
  }

  /**
   * A jar or a folder.
   *
   * @param released whether it comes from a repository, and so is the same on every machine
   */
  public record Dependency(Path file, boolean released) {}
}
