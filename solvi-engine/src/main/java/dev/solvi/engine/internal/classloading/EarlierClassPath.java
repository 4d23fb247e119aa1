package dev.solvi.engine.internal.classloading;

import dev.solvi.engine.internal.files.ModuleLayout;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Finds files as if an earlier build stood on the class path instead of the module's main folder.
 * Test resources still come first, and a resource that is new in the module is not found. A new
 * class is found, since a fixture may need it.
 */
public final class EarlierClassPath {
  private final ClassLoader files;
  private final List<Path> fixtures;
  private final List<Path> replaced = new ArrayList<>();
  private final Set<String> askedFor = ConcurrentHashMap.newKeySet();

  public EarlierClassPath(List<Path> build, ModuleLayout layout) throws IOException {
    this(build, layout, List.of());
  }

  /** The build also takes the place of today's siblings, whose resources are then not found. */
  public EarlierClassPath(List<Path> build, ModuleLayout layout, List<Path> siblings)
      throws IOException {
    int last = layout.classes().size() - 1;
    this.files = ProjectClassLoader.resources(build);
    this.fixtures = layout.classes().subList(0, last);
    replaced.add(layout.classes().get(last));
    replaced.addAll(siblings);
  }

  public boolean has(String file) {
    return files.getResource(file) != null;
  }

  /** Whether any code has looked here for a resource. */
  boolean wasAskedFor(String name) {
    return askedFor.contains(name);
  }

  /** Returns the files of a name that the earlier build sees, in order. */
  Enumeration<URL> findAll(String name, ClassLoader current) throws IOException {
    if (ProjectClassLoader.isShared(name)) {
      return current.getResources(name);
    }
    boolean isClass = name.endsWith(".class");
    if (!isClass) {
      askedFor.add(name);
    }
    var found = new ArrayList<>(Collections.list(files.getResources(name)));
    int fixturesFound = 0;
    for (URL url : Collections.list(current.getResources(name))) {
      if (!isClass && fixtures.stream().anyMatch(folder -> isIn(folder, url))) {
        found.add(fixturesFound++, url);
      } else if (isClass || replaced.stream().noneMatch(place -> isIn(place, url))) {
        found.add(url);
      }
    }
    return Collections.enumeration(found);
  }

  private static boolean isIn(Path folder, URL url) {
    if (url.getProtocol().equals("jar")) {
      return BuildPlace.of(url, "").filter(jar -> jar.isAt(folder)).isPresent();
    }
    try {
      return url.getProtocol().equals("file")
          && Path.of(URI.create(url.toString())).toRealPath().startsWith(folder.toRealPath());
    } catch (IOException noSuchFolder) {
      return false;
    }
  }
}
