package dev.solvi.engine.internal.mutate;

import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.bytecode.ClassMember;
import dev.solvi.engine.internal.classloading.BuildPlace;
import dev.solvi.engine.internal.classloading.EarlierClassPath;
import dev.solvi.engine.internal.compare.SubjectExample;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.engine.internal.mutants.Mutant;
import dev.solvi.engine.internal.mutants.MutantClassLoaders;
import dev.solvi.engine.internal.rules.RuleFile;
import dev.solvi.engine.internal.rules.RuleFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The mutants in the main files of rules. They are written, one at a time, into a copy of the
 * project's files, so that code finds them however it searches the class path.
 */
final class RuleMutants {
  private record Source(Path copy, RuleFile.Mutation mutation) {}

  private final MutantClassLoaders builds;
  private final Map<Mutant, Source> sources = new LinkedHashMap<>();
  private final Map<Path, byte[]> originals = new HashMap<>();
  private final Map<Path, BitSet> readers = new HashMap<>();
  private @Nullable EarlierClassPath files;
  private @Nullable Path changed;

  /** Takes the module's main folder, and then the places of its siblings. */
  RuleMutants(MutantClassLoaders builds, ModuleLayout layout, List<Path> places, Path scratch)
      throws IOException {
    this.builds = builds;
    var copied = new ArrayList<Path>();
    var copies = new ArrayList<Path>();
    for (Path place : RuleFiles.haveAFormat() ? places : List.<Path>of()) {
      Path copy = scratch.resolve("rules-" + copies.size());
      int known = sources.size();
      new BuildPlace(place).forEach((name, content) -> add(name, content, copy.resolve(name)));
      // The copy always takes the place of the main folder.
      if (sources.size() > known || copies.isEmpty()) {
        copied.add(place);
        copies.add(Files.createDirectories(copy));
      }
    }
    if (!sources.isEmpty()) {
      for (int i = 0; i < copies.size(); i++) {
        Path copy = copies.get(i);
        new BuildPlace(copied.get(i))
            .forEach((name, content) -> write(copy.resolve(name), content.read()));
      }
      this.files = new EarlierClassPath(copies, layout, copied);
    }
  }

  private void add(String name, BuildPlace.Content content, Path copy) throws IOException {
    if (!RuleFiles.isOne(name)) {
      return;
    }
    byte[] bytes = content.read();
    originals.put(copy, bytes);
    RuleFile file =
        RuleFiles.read(name, bytes)
            .orElseThrow(
                () ->
                    new GoalException(
                        name
                            + " cannot be read, so the score would leave it out; mend it, and remove any DOCTYPE"));
    for (RuleFile.Mutation mutation : file.mutations()) {
      var mutant =
          new Mutant(
              name + "#" + mutation.step() + "/" + mutation.key(),
              new ClassMember(name, mutation.step(), ""),
              sources.size(),
              Mutant.Kind.valueOf(mutation.kind().name()),
              name,
              mutation.line(),
              mutation.change(),
              null);
      sources.put(mutant, new Source(copy, mutation));
    }
  }

  List<Mutant> all() {
    return List.copyOf(sources.keySet());
  }

  boolean has(Mutant mutant) {
    return sources.containsKey(mutant);
  }

  /** Finds the examples that depend on each file, as those that fail when it is emptied. */
  void findReaders(List<SubjectExample> examples, Function<ClassLoader, MutantRunner> runners) {
    for (Path file : sources.values().stream().map(Source::copy).distinct().toList()) {
      MutantRunner runner = runners.apply(with(file, new byte[0]));
      var failing = new BitSet();
      for (int i = 0; i < examples.size(); i++) {
        SubjectExample example = examples.get(i);
        failing.set(
            i,
            runner.load(example.spec()) != MutantRunner.Ending.PASSED
                || runner.check(example, i) != MutantRunner.Ending.PASSED);
      }
      readers.put(file, failing);
    }
  }

  /** Returns the indexes of the examples that could notice a mutant. */
  BitSet reaching(Mutant mutant) {
    return requireNonNull(readers.get(requireNonNull(sources.get(mutant)).copy));
  }

  /** Returns a copy of the project with one mutant, which lasts until the next is asked for. */
  ClassLoader with(Mutant mutant) {
    Source source = requireNonNull(sources.get(mutant));
    return with(source.copy, source.mutation.content().get());
  }

  private ClassLoader with(Path file, byte[] content) {
    if (changed != null) {
      write(changed, requireNonNull(originals.get(changed)));
    }
    changed = file;
    write(file, content);
    return builds.reading(requireNonNull(files));
  }

  private static void write(Path file, byte[] content) {
    try {
      Files.createDirectories(file.getParent());
      Files.write(file, content);
    } catch (IOException e) {
      throw new UncheckedIOException("cannot write " + file, e);
    }
  }
}
