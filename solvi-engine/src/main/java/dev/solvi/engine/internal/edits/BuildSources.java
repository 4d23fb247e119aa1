package dev.solvi.engine.internal.edits;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.solvi.engine.internal.files.ModuleLayout;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The sources of one build, in folders and jars. An edit can be shown without, so nothing fails.
 */
final class BuildSources {
  private final List<Path> roots;
  private final Map<String, List<String>> files = new HashMap<>();

  BuildSources(List<Path> roots) {
    this.roots = roots;
  }

  /** Takes the places of the classes too, beside whose {@code target} a sibling has its sources. */
  static BuildSources ofToday(ModuleLayout layout, List<Path> places) {
    var roots = new ArrayList<>(layout.roots());
    for (Path sibling : places.subList(1, places.size())) {
      for (String language : List.of("java", "kotlin")) {
        roots.add(sibling.resolve("../../src/main/" + language).normalize());
      }
    }
    return new BuildSources(roots);
  }

  /** Returns the lines of a file by its path below a root; none if it is not found. */
  List<String> lines(String file) {
    return files.computeIfAbsent(file, this::read);
  }

  private List<String> read(String file) {
    for (Path root : roots) {
      try (FileSystem jar = Files.isRegularFile(root) ? FileSystems.newFileSystem(root) : null) {
        Path path = jar == null ? root.resolve(file) : jar.getPath(file);
        return new String(Files.readAllBytes(path), UTF_8).lines().toList();
      } catch (IOException | InvalidPathException | ProviderNotFoundException ignored) {
        // It may be under the next root.
      }
    }
    return List.of();
  }
}
