package dev.solvi.engine.internal.coverage;

import dev.solvi.engine.internal.classloading.EarlierClassPath;
import dev.solvi.engine.internal.classloading.ProjectClassLoader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** Loads the project with {@link Probe}s, so that a {@link CoverageMonitor} can follow a run. */
public final class CoverageClassLoader extends ProjectClassLoader {

  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Instrumented(byte[] code, boolean hasStaticState) {}

  private final ClassLoader projectFiles;
  private final List<Path> addedLibraries;
  private final ClassLoader addedFiles;
  private final Predicate<String> added;
  private final Predicate<String> leftOut;
  private final ProbeSites sites;
  private final Map<String, byte[]> replaced;

  /** By a class's bytes, so that its sites have the same ids in every copy. */
  private final Map<ByteBuffer, Instrumented> instrumented;

  private final Map<String, Boolean> reloaded;
  private volatile boolean hasStaticState;

  /**
   * Prepares to load the project again. The predicates take binary class names.
   *
   * @param projectFiles the folders and jars of the project's own classes
   * @param libraries those in which to look for added classes
   * @param added a library's classes that count as the project's
   * @param leftOut classes whose steps are counted, but whose branches are not recorded
   */
  public CoverageClassLoader(
      ClassLoader parent,
      List<Path> projectFiles,
      List<Path> libraries,
      Predicate<String> added,
      Predicate<String> leftOut)
      throws IOException {
    super(parent);
    this.projectFiles = resources(projectFiles);
    this.added = added;
    this.leftOut = leftOut;
    // The whole library is reloaded, since its classes may rely on package access to each other.
    this.addedLibraries = libraries.stream().filter(library -> contains(library, added)).toList();
    this.addedFiles = resources(addedLibraries);
    this.sites = new ProbeSites();
    this.replaced = Map.of();
    this.instrumented = new ConcurrentHashMap<>();
    this.reloaded = new ConcurrentHashMap<>();
  }

  private CoverageClassLoader(
      CoverageClassLoader earlier,
      Map<String, byte[]> replaced,
      ClassLoader parent,
      @Nullable EarlierClassPath build) {
    super(parent, build);
    this.projectFiles = earlier.projectFiles;
    this.addedLibraries = earlier.addedLibraries;
    this.addedFiles = earlier.addedFiles;
    this.added = earlier.added;
    this.leftOut = earlier.leftOut;
    this.sites = earlier.sites;
    this.replaced = replaced;
    this.instrumented = earlier.instrumented;
    this.reloaded = earlier.reloaded;
  }

  /**
   * Returns a further copy, with the same sites and with no class initialised. Its {@code assert}
   * statements are enabled, as Surefire's are.
   *
   * @param replaced classes to load in the place of the project's, by their files' names
   */
  public CoverageClassLoader freshCopy(Map<String, byte[]> replaced) {
    var copy = new CoverageClassLoader(this, replaced, getParent(), null);
    copy.setDefaultAssertionStatus(true);
    return copy;
  }

  /** Returns a copy of an earlier build on its own libraries, which one monitor can follow too. */
  public CoverageClassLoader ofEarlierBuild(ClassLoader libraries, EarlierClassPath build) {
    return new CoverageClassLoader(this, Map.of(), libraries, build);
  }

  /** Returns a further copy of today's build, with the same sites and with no class initialised. */
  public CoverageClassLoader ofThisBuild() {
    return new CoverageClassLoader(this, Map.of(), getParent(), null);
  }

  /** Whether a class that this copy has loaded can carry anything from one run to the next. */
  public boolean hasStaticState() {
    return hasStaticState;
  }

  @Override
  public @Nullable InputStream getResourceAsStream(String file) {
    byte[] bytes = replaced.get(file);
    return bytes == null ? super.getResourceAsStream(file) : new ByteArrayInputStream(bytes);
  }

  /** Whether one of the libraries with added classes has a class that matches. */
  public boolean addsLibraryClass(Predicate<String> className) {
    return addedLibraries.stream().anyMatch(library -> contains(library, className));
  }

  private static boolean contains(Path library, Predicate<String> className) {
    Predicate<String> wanted = file -> file.endsWith(".class") && className.test(classIn(file));
    if (Files.isDirectory(library)) {
      try (Stream<Path> files = Files.walk(library)) {
        return files.anyMatch(
            file -> wanted.test(library.relativize(file).toString().replace('\\', '/')));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    try (var jar = new ZipFile(library.toFile())) {
      return jar.stream().anyMatch(entry -> wanted.test(entry.getName()));
    } catch (ZipException | NoSuchFileException noJar) {
      return false;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String classIn(String file) {
    return file.substring(0, file.length() - ".class".length()).replace('/', '.');
  }

  /** Returns the sites of the classes that have been loaded so far. */
  public ProbeSites sites() {
    return sites;
  }

  /** Whether a class is the project's own, or was added to it. */
  public boolean owns(String className) {
    String file = className.replace('.', '/') + ".class";
    return !isShared(file)
        && (replaced.containsKey(file)
            || isEarlier(file)
            || projectFiles.getResource(file) != null
            || added.test(className));
  }

  @Override
  protected boolean reloads(String file) {
    return replaced.containsKey(file)
        || isEarlier(file)
        || reloaded.computeIfAbsent(
            file, it -> projectFiles.getResource(it) != null || addedFiles.getResource(it) != null);
  }

  @Override
  protected byte[] changed(String file, byte[] bytes) {

    Instrumented type =
        instrumented.computeIfAbsent(
            ByteBuffer.wrap(bytes), unused -> instrument(classIn(file), bytes));
    if (type.hasStaticState()) {
      hasStaticState = true;
    }
    return type.code();
  }

  private Instrumented instrument(String name, byte[] bytes) {
    byte[] code =
        owns(name)
            ? ProbeInserter.instrument(
                TestTimeoutRemover.removedFrom(bytes), sites, !leftOut.test(name))
            : bytes;
    return new Instrumented(code, StaticStateFinder.isIn(bytes));
  }
}
