package dev.solvi.engine.internal.coverage;

import dev.solvi.engine.internal.bytecode.StaticState;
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

/**
 * The project with {@link Probe}s in its code, so that a {@link RunMonitor} can follow and stop a
 * run.
 */
public final class CoverageClassLoader extends ProjectClassLoader {
  /** A class with its probes. */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Woven(byte[] code, boolean hasStaticState) {}

  private final ClassLoader own;
  private final List<Path> holders;
  private final ClassLoader borrowed;
  private final Predicate<String> added;
  private final Predicate<String> leftOut;
  private final ProbeSites sites;
  private final Map<String, byte[]> replaced;

  /** By a class's bytes, so that its sites have the same ids in every copy. */
  private final Map<ByteBuffer, Woven> woven;

  private final Map<String, Boolean> reloaded;
  private volatile boolean hasStaticState;

  /**
   * Prepares to load the project again. The predicates take binary class names.
   *
   * @param own the folders and jars of the project's own classes
   * @param libraries those in which to look for added classes
   * @param added a library's classes that count as the project's
   * @param leftOut classes that are guarded, but appear in no path and have no coverage
   */
  public CoverageClassLoader(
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
    this.holders = libraries.stream().filter(library -> holds(library, added)).toList();
    this.borrowed = resources(holders);
    this.sites = new ProbeSites();
    this.replaced = Map.of();
    this.woven = new ConcurrentHashMap<>();
    this.reloaded = new ConcurrentHashMap<>();
  }

  private CoverageClassLoader(CoverageClassLoader earlier, Map<String, byte[]> replaced) {
    super(earlier.getParent());
    this.own = earlier.own;
    this.holders = earlier.holders;
    this.borrowed = earlier.borrowed;
    this.added = earlier.added;
    this.leftOut = earlier.leftOut;
    this.sites = earlier.sites;
    this.replaced = replaced;
    this.woven = earlier.woven;
    this.reloaded = earlier.reloaded;
  }

  /**
   * Returns a further copy, with the same sites and with no class initialised. Its {@code assert}
   * statements are enabled, as Surefire's are.
   *
   * @param replaced classes to load in the place of the project's, by their files' names
   */
  public CoverageClassLoader afresh(Map<String, byte[]> replaced) {
    var copy = new CoverageClassLoader(this, replaced);
    copy.setDefaultAssertionStatus(true);
    return copy;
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

  /** Whether a library that classes were added from has one that fits. */
  public boolean borrows(Predicate<String> className) {
    return holders.stream().anyMatch(library -> holds(library, className));
  }

  private static boolean holds(Path library, Predicate<String> className) {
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
        && (replaced.containsKey(file) || own.getResource(file) != null || added.test(className));
  }

  @Override
  protected boolean reloads(String file) {
    return replaced.containsKey(file)
        || reloaded.computeIfAbsent(
            file, it -> own.getResource(it) != null || borrowed.getResource(it) != null);
  }

  @Override
  protected byte[] changed(String file, byte[] bytes) {
    String name = classIn(file);
    Woven type =
        woven.computeIfAbsent(
            ByteBuffer.wrap(bytes),
            unused ->
                new Woven(
                    owns(name)
                        ? ProbeInserter.weave(
                            TestTimeoutRemover.removedFrom(bytes), sites, !leftOut.test(name))
                        : bytes,
                    StaticState.isIn(bytes)));
    if (type.hasStaticState()) {
      hasStaticState = true;
    }
    return type.code();
  }
}
