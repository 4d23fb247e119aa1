package dev.solvi.engine.internal.probe;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/**
 * The project with {@link Probe}s in its code, so that a {@link Watch} can follow and stop a run.
 */
public final class ProbedBuild extends Reloader {
  private final ClassLoader own;
  private final ClassLoader borrowed;
  private final Predicate<String> added;
  private final Predicate<String> leftOut;
  private final Sites sites = new Sites();

  /**
   * Prepares to load the project again. The predicates take binary class names.
   *
   * @param own the folders and jars of the project's own classes
   * @param libraries those in which to look for added classes
   * @param added a library's classes that count as the project's
   * @param leftOut classes that are guarded, but appear in no path and have no coverage
   */
  public ProbedBuild(
      ClassLoader parent,
      List<Path> own,
      List<Path> libraries,
      Predicate<String> added,
      Predicate<String> leftOut)
      throws IOException {
    super(parent);
    this.own = resources(own);
    this.added = added;
    this.leftOut = leftOut;
    // A whole library comes along, since its classes may rely on package access to each other.
    var holders = new ArrayList<Path>();
    for (Path library : libraries) {
      if (holds(library, added)) {
        holders.add(library);
      }
    }
    this.borrowed = resources(holders);
  }

  private static boolean holds(Path library, Predicate<String> className) throws IOException {
    Predicate<String> wanted = file -> file.endsWith(".class") && className.test(classIn(file));
    if (Files.isDirectory(library)) {
      try (Stream<Path> files = Files.walk(library)) {
        return files.anyMatch(
            file -> wanted.test(library.relativize(file).toString().replace('\\', '/')));
      }
    }
    try (var jar = new ZipFile(library.toFile())) {
      return jar.stream().anyMatch(entry -> wanted.test(entry.getName()));
    } catch (ZipException | NoSuchFileException noJar) {
      return false;
    }
  }

  private static String classIn(String file) {
    return file.substring(0, file.length() - ".class".length()).replace('/', '.');
  }

  /** Returns the sites of the classes that have been loaded so far. */
  public Sites sites() {
    return sites;
  }

  /** Whether a class is the project's own, or was added to it. */
  public boolean owns(String className) {
    String file = className.replace('.', '/') + ".class";
    return !isShared(file) && (own.getResource(file) != null || added.test(className));
  }

  @Override
  boolean reloads(String file) {
    return own.getResource(file) != null || borrowed.getResource(file) != null;
  }

  @Override
  byte[] changed(String file, byte[] bytes) {
    String name = classIn(file);
    return owns(name) ? Weaver.weave(bytes, sites, !leftOut.test(name)) : bytes;
  }
}
