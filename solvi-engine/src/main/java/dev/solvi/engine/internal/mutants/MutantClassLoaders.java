package dev.solvi.engine.internal.mutants;

import dev.solvi.engine.internal.bytecode.ClassTrees;
import dev.solvi.engine.internal.classloading.EarlierClassPath;
import dev.solvi.engine.internal.classloading.ProjectClassLoader;
import dev.solvi.engine.internal.coverage.CoverageMonitor;
import dev.solvi.engine.internal.coverage.StepCounterInserter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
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
 * reaches, and one for each mutant. In all of them a {@link CoverageMonitor} can count steps and
 * stop a run.
 */
public final class MutantClassLoaders {
  private static final String SUFFIX = ".class";

  private final ClassLoader parent;
  private final ClassLoader mutable;
  private final ClassLoader all;
  private final ClassMutator mutator;
  private final ReachMarkInserter marker = new ReachMarkInserter();
  private final Map<String, Optional<byte[]>> originals = new ConcurrentHashMap<>();
  private final Map<String, Optional<URL>> urls = new ConcurrentHashMap<>();
  private final Map<String, byte[]> withStepCounter = new ConcurrentHashMap<>();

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
    this.mutator = new ClassMutator(parent);
  }

  /** Returns a monitor for these copies, which counts steps and has no time limit. */
  public CoverageMonitor monitor() {
    return StepCounterInserter.newMonitor();
  }

  /** Returns a class of the project by its internal name. */
  Optional<byte[]> original(String name) {
    return originals.computeIfAbsent(
        name,
        unused ->
            ProjectClassLoader.isShared(name)
                ? Optional.empty()
                : ClassTrees.bytes(all, name + SUFFIX));
  }

  /** Returns the mutants of a class by its internal name; none if it is not to be changed. */
  public List<Mutant> mutantsOf(String name) {
    return isMutable(name) ? mutator.in(original(name).orElseThrow()) : List.of();
  }

  private boolean isMutable(String name) {
    return mutable.getResource(name + SUFFIX) != null;
  }

  /** Returns the copy that reports to {@link ReachMarks}. */
  public ClassLoader marked() {
    return new ProjectCopy(
        name ->
            marker.mark(
                original(name).orElseThrow(),
                isMutable(name) ? mutator::withInstructions : type -> Map.of()));
  }

  /** Returns what maps the marked copy's marks to mutants and methods. */
  public ReachMarkInserter marker() {
    return marker;
  }

  /** Returns a copy without a mutant. */
  public ClassLoader unchanged() {
    return new ProjectCopy(this::withStepCounter);
  }

  /** Returns a copy with unchanged classes that finds other resources. */
  public ClassLoader reading(EarlierClassPath files) {
    return new ProjectCopy(this::withStepCounter, files);
  }

  private byte[] withStepCounter(String name) {
    return withStepCounter.computeIfAbsent(
        name, unused -> StepCounterInserter.instrument(original(name).orElseThrow()));
  }

  /** Returns the copy with one mutant, or nothing if that fails bytecode verification. */
  public Optional<ClassLoader> with(Mutant mutant) {
    String owner = mutant.method().owner();
    try {
      byte[] changed =
          StepCounterInserter.instrument(mutator.apply(original(owner).orElseThrow(), mutant));
      var copy = new ProjectCopy(name -> name.equals(owner) ? changed : withStepCounter(name));
      return isValid(mutant.method().className(), copy) ? Optional.of(copy) : Optional.empty();
    } catch (TypeNotPresentException | MethodTooLargeException e) {
      return Optional.empty();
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

  private final class ProjectCopy extends ProjectClassLoader {
    private final Function<String, byte[]> classes;

    ProjectCopy(Function<String, byte[]> classes) {
      this(classes, null);
    }

    ProjectCopy(Function<String, byte[]> classes, @Nullable EarlierClassPath files) {
      super(parent, files);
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
          ? urls.computeIfAbsent(file, it -> Optional.ofNullable(parent.getResource(it)))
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
