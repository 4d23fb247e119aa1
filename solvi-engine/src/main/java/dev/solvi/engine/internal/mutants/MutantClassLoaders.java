package dev.solvi.engine.internal.mutants;

import static java.util.stream.Collectors.toConcurrentMap;

import dev.solvi.engine.internal.bytecode.ClassLookup;
import dev.solvi.engine.internal.bytecode.ClassTrees;
import dev.solvi.engine.internal.classloading.EarlierClassPath;
import dev.solvi.engine.internal.classloading.ProjectClassLoader;
import dev.solvi.engine.internal.coverage.CoverageMonitor;
import dev.solvi.engine.internal.coverage.StepCounterInserter;
import dev.solvi.engine.internal.mutants.MutantSwitchInserter.Switchable;
import dev.solvi.engine.internal.time.TimeCallRewriter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.MethodTooLargeException;

/**
 * Loads copies of a project, each with static state of its own: those that tell which mutants a run
 * reaches, those with one mutant, and those with a switch for many. In all of them a {@link
 * CoverageMonitor} can count steps and stop a run.
 */
public final class MutantClassLoaders {
  private static final String SUFFIX = ".class";

  private final ClassLoader parent;
  private final ClassLoader mutable;
  private final ClassLoader all;
  private final ClassMutator mutator;
  private final ClassLookup lookup = new ClassLookup(this::original);
  private final ReachMarkInserter marker = new ReachMarkInserter(lookup);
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

  ClassLookup lookup() {
    return lookup;
  }

  /** Returns the mutants of a class by its internal name; none if it is not to be changed. */
  public List<Mutant> mutantsOf(String name) {
    return isMutable(name) ? mutator.in(original(name).orElseThrow()) : List.of();
  }

  private boolean isMutable(String name) {
    return mutable.getResource(name + SUFFIX) != null;
  }

  /** Returns a copy that reports to {@link ReachMarks}. */
  public ClassLoader marked() {
    return new ProjectCopy(
        name ->
            TimeCallRewriter.rewritten(
                marker.mark(
                    name,
                    original(name).orElseThrow(),
                    isMutable(name) ? mutator::withInstructions : type -> Map.of())));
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
    return withStepCounter.computeIfAbsent(name, unused -> toDefine(original(name).orElseThrow()));
  }

  private static byte[] toDefine(byte[] code) {
    return TimeCallRewriter.rewritten(StepCounterInserter.instrument(code));
  }

  /** Returns the copy with one mutant, or nothing if that fails bytecode verification. */
  public Optional<ClassLoader> with(Mutant mutant) {
    String owner = mutant.method().owner();
    try {
      byte[] changed = toDefine(mutator.apply(original(owner).orElseThrow(), mutant));
      return verifiedWith(owner, changed);
    } catch (TypeNotPresentException | MethodTooLargeException e) {
      return Optional.empty();
    }
  }

  /** Returns what opens copies in which some mutants can be switched on, as far as they can. */
  public Supplier<MutantSwitch> switching(List<Mutant> mutants) {
    var byClass = new HashMap<String, Map<Integer, Mutant>>();
    for (int i = 0; i < mutants.size(); i++) {
      Mutant mutant = mutants.get(i);
      byClass.computeIfAbsent(mutant.method().owner(), unused -> new TreeMap<>()).put(i, mutant);
    }
    // Now, while no time limit is running and none of the project's code.
    Map<String, Optional<Switchable>> made =
        byClass.entrySet().parallelStream()
            .collect(
                toConcurrentMap(
                    Map.Entry::getKey,
                    it ->
                        switchable(it.getKey(), it.getValue())
                            .or(() -> switchable(it.getKey(), Map.of()))));
    Function<String, Optional<Switchable>> classes =
        name -> made.computeIfAbsent(name, unused -> switchable(name, Map.of()));
    return () ->
        new MutantSwitch(
                new ProjectCopy(
                    name ->
                        classes.apply(name).map(Switchable::code).orElseGet(() -> unwatched(name))),
                mutant ->
                    classes.apply(mutant.method().owner()).map(it -> it.positions().get(mutant)))
            .open();
  }

  /** Returns nothing if the class has no room for the mutants, or one fails verification. */
  private Optional<Switchable> switchable(String name, Map<Integer, Mutant> mutants) {
    try {
      Switchable type = MutantSwitchInserter.insert(original(name).orElseThrow(), mutants, mutator);
      byte[] code = TimeCallRewriter.rewritten(type.code());
      return mutants.isEmpty() || verifiedWith(name, code).isPresent()
          ? Optional.of(new Switchable(code, type.positions()))
          : Optional.empty();
    } catch (TypeNotPresentException
        | MethodTooLargeException
        | ClassTooLargeException
        | LinkageError e) {
      return Optional.empty();
    }
  }

  private byte[] unwatched(String name) {
    MutantSwitch.spoil();
    return withStepCounter(name);
  }

  private Optional<ClassLoader> verifiedWith(String owner, byte[] changed) {
    var copy = new ProjectCopy(name -> name.equals(owner) ? changed : withStepCounter(name));
    return isValid(owner.replace('/', '.'), copy) ? Optional.of(copy) : Optional.empty();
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

    // That has been done, once for all copies.
    @Override
    protected byte[] withDecisionTime(byte[] code) {
      return code;
    }

    private static String nameIn(String file) {
      return file.substring(0, file.length() - SUFFIX.length());
    }
  }
}
