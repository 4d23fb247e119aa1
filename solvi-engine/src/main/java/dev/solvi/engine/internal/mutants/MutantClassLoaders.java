package dev.solvi.engine.internal.mutants;

import dev.solvi.engine.internal.classloading.ProjectClassLoader;
import dev.solvi.engine.internal.coverage.RunMonitor;
import dev.solvi.engine.internal.coverage.StepCounterInserter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.MethodTooLargeException;

/**
 * Loads copies of a project, each with static state of its own: one that tells which mutants a run
 * reaches, and one for each mutant. In all of them a {@link RunMonitor} can count steps and stop a
 * run.
 */
public final class MutantClassLoaders {
  private static final String SUFFIX = ".class";

  private final ClassLoader parent;
  private final ClassLoader mutable;
  private final ClassLoader all;
  private final ClassMutator mutants;
  private final ReachMarkInserter marker = new ReachMarkInserter();
  private final Map<String, Optional<byte[]>> originals = new ConcurrentHashMap<>();
  private final Map<String, Optional<URL>> places = new ConcurrentHashMap<>();
  private final Map<String, byte[]> guarded = new ConcurrentHashMap<>();

  /**
   * Takes folders and jars.
   *
   * @param others classes that are loaded again but never changed, such as a test's fixtures
   */
  public MutantClassLoaders(ClassLoader parent, List<Path> mutable, List<Path> others)
      throws IOException {
    this.parent = parent;
    this.mutable = ProjectClassLoader.resources(mutable);
    this.all =
        ProjectClassLoader.resources(Stream.concat(others.stream(), mutable.stream()).toList());
    this.mutants = new ClassMutator(parent);
  }

  /** Returns a watch for these copies, which counts steps and has no time limit. */
  public RunMonitor watch() {
    return StepCounterInserter.watch();
  }

  /** Returns a class of the project by its internal name. */
  Optional<byte[]> original(String name) {
    return originals.computeIfAbsent(
        name,
        unused -> {
          try (InputStream in =
              ProjectClassLoader.isShared(name) ? null : all.getResourceAsStream(name + SUFFIX)) {
            return in == null ? Optional.empty() : Optional.of(in.readAllBytes());
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  /** Returns the mutants of a class by its internal name; none if it is not to be changed. */
  public List<Mutant> mutantsOf(String name) {
    return isMutable(name) ? mutants.in(original(name).orElseThrow()) : List.of();
  }

  private boolean isMutable(String name) {
    return mutable.getResource(name + SUFFIX) != null;
  }

  /** Returns the copy that reports to {@link ReachMarks}. */
  public ClassLoader marked() {
    return new Copy(
        name ->
            marker.mark(
                original(name).orElseThrow(),
                isMutable(name) ? mutants::anchored : type -> Map.of()));
  }

  /** Returns the meaning of the marked copy's marks. */
  public ReachMarkInserter marker() {
    return marker;
  }

  /** Returns a copy without a mutant. */
  public ClassLoader unchanged() {
    return new Copy(this::guarded);
  }

  private byte[] guarded(String name) {
    return guarded.computeIfAbsent(
        name, unused -> StepCounterInserter.add(original(name).orElseThrow()));
  }

  /** Returns the copy with one mutant, or nothing if the JVM does not accept that as code. */
  public Optional<ClassLoader> with(Mutant mutant) {
    String owner = mutant.method().owner();
    try {
      byte[] changed = guarded(original(owner).orElseThrow(), mutant);
      var copy = new Copy(name -> name.equals(owner) ? changed : guarded(name));
      return isValid(mutant.method().className(), copy) ? Optional.of(copy) : Optional.empty();
    } catch (TypeNotPresentException | MethodTooLargeException e) {
      return Optional.empty();
    }
  }

  private byte[] guarded(byte[] original, Mutant mutant) {
    try {
      return StepCounterInserter.add(mutants.applied(original, mutant));
    } catch (MethodTooLargeException e) {
      return mutants.apply(original, mutant); // the time limit stands behind the guards
    }
  }

  /** Listing a class's constructors has it verified, and not initialised. */
  private static boolean isValid(String className, ClassLoader copy) {
    try {
      var unused = Class.forName(className, false, copy).getDeclaredConstructors();
      return true;
    } catch (VerifyError | ClassNotFoundException e) {
      return false;
    } catch (NoClassDefFoundError e) {
      return true; // a signature names an optional library, as it does without the mutant
    }
  }

  private final class Copy extends ProjectClassLoader {
    private final Function<String, byte[]> classes;

    Copy(Function<String, byte[]> classes) {
      super(parent);
      this.classes = classes;
    }

    @Override
    protected boolean reloads(String file) {
      return file.endsWith(SUFFIX) && original(nameIn(file)).isPresent();
    }

    // Hundreds of copies would each search the class path for the same few files.
    @Override
    public @Nullable URL getResource(String file) {
      return reloads(file)
          ? places
              .computeIfAbsent(file, it -> Optional.ofNullable(parent.getResource(it)))
              .orElse(null)
          : super.getResource(file);
    }

    @Override
    public @Nullable InputStream getResourceAsStream(String file) {
      return reloads(file)
          ? new ByteArrayInputStream(original(nameIn(file)).orElseThrow())
          : super.getResourceAsStream(file);
    }

    @Override
    protected byte[] changed(String file, byte[] bytes) {
      return classes.apply(nameIn(file));
    }

    private static String nameIn(String file) {
      return file.substring(0, file.length() - SUFFIX.length());
    }
  }
}
