package dev.solvi.engine.internal.protocol;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Lists what a diff on another machine needs besides the class path, as an {@link Inventory}.
 *
 * @param settings all system properties and environment variables that the build sets
 */
public record InventoryRequest(Request.Diff diff, List<Request.Property> settings, Path output)
    implements Request.Goal {

  /**
   * What the module's logic takes from its surroundings.
   *
   * @param files those beside the class path that the code may read
   * @param folders for {@link LogicSources#folders}
   * @param variables the names of the environment variables that it may read
   * @param credentials the names of the variables and settings whose values are secret
   * @param javaRelease such as 17
   */
  public record Inventory(
      List<Path> files,
      Map<String, String> folders,
      Set<String> variables,
      Set<String> credentials,
      int javaRelease) {}
}
