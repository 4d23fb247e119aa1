package dev.solvi.bench.causes;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.mutants.ClassMutator;
import dev.solvi.engine.internal.mutants.Mutant;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Takes each mutant of an example for a new build, beside a harmless edit in another method, and
 * sees which lines a diff against the original names.
 */
final class MutantTrials {
  /** What became of a mutant that changes a decision, with the causes as they were shown. */
  record Trial(Mutant mutant, boolean named, boolean namedAnother, List<String> causes) {}

  private final MutatedClass example;
  private final ClassLoader libraries;
  private final Path folder;
  private final Path original;
  private final Path store;
  private final Map<String, Path> byHarmlessEdit = new HashMap<>();

  private MutantTrials(MutatedClass example, ClassLoader libraries, Path folder)
      throws IOException {
    this.example = example;
    this.libraries = libraries;
    this.folder = folder;
    this.original = example.compile("", folder.resolve("original"));
    boolean recorded = example.data().toString().endsWith(".db");
    this.store = recorded ? example.data() : folder.resolve("baseline.jsonl");
    if (!recorded) {
      new LocalGoals(example, libraries, original).record(store);
    }
  }

  /** Tries at most so many of each class's mutants. A fixed seed picks them and the other edits. */
  static List<Trial> run(List<MutatedClass> examples, int mutants, Path folder) throws IOException {
    var trials = new ArrayList<Trial>();
    for (MutatedClass example : examples) {
      var jars = new ArrayList<URL>();
      for (Path jar : example.libraries()) {
        jars.add(jar.toUri().toURL());
      }
      try (var libraries =
          new URLClassLoader(jars.toArray(URL[]::new), MutantTrials.class.getClassLoader())) {
        new MutantTrials(example, libraries, folder.resolve(example.name()))
            .run(mutants, new Random(0), trials);
      }
    }
    return trials;
  }

  private void run(int limit, Random random, List<Trial> trials) throws IOException {
    URL[] urls = {original.toUri().toURL()};
    try (var loader = new URLClassLoader(urls, libraries)) {
      var mutator = new ClassMutator(loader);
      var all = new ArrayList<>(mutator.in(classIn(original)));
      Collections.shuffle(all, random);
      for (int i = 0; i < Math.min(limit, all.size()); i++) {
        String id = all.get(i).id();
        var others = new ArrayList<>(example.methods());
        others.remove(all.get(i).method().writtenName());
        Path harmless = withAHarmlessEdit(others.get(random.nextInt(others.size())));
        // The harmless line has moved those below it.
        Mutant mutant =
            mutator.in(classIn(harmless)).stream()
                .filter(it -> it.id().equals(id))
                .findFirst()
                .orElseThrow();
        Path classes = copy(harmless, folder.resolve("mutant-" + i).resolve("classes"));
        Files.write(classes.resolve(example.classFile()), mutator.apply(classIn(harmless), mutant));
        JsonNode diff = new LocalGoals(example, libraries, classes).diff(store, original);
        if (diff.path("changed").asLong() > 0) {
          trials.add(judge(mutant, diff));
        }
      }
    }
  }

  /** A mutant counts as named only if every group of changes has its line as the cause. */
  private static Trial judge(Mutant mutant, JsonNode diff) {
    boolean named = !diff.path("groups").isEmpty();
    boolean another = false;
    var causes = new ArrayList<String>();
    for (JsonNode group : diff.path("groups")) {
      for (JsonNode cause : group.path("causes")) {
        boolean own =
            cause.path("file").asText().equals(mutant.source())
                && cause.path("line").asInt() == mutant.line();
        named &= own;
        another |= !own && cause.has("line");
        causes.add(cause.path("text").asText());
      }
    }
    return new Trial(mutant, named, another, causes.stream().distinct().toList());
  }

  private Path withAHarmlessEdit(String method) throws IOException {
    Path classes = byHarmlessEdit.get(method);
    if (classes == null) {
      classes = example.compile(method, folder.resolve("harmless-" + method));
      byHarmlessEdit.put(method, classes);
    }
    return classes;
  }

  private byte[] classIn(Path classes) throws IOException {
    return Files.readAllBytes(classes.resolve(example.classFile()));
  }

  private static Path copy(Path from, Path to) throws IOException {
    try (Stream<Path> files = Files.walk(from)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path copy = to.resolve(from.relativize(file));
        Files.createDirectories(copy.getParent());
        Files.copy(file, copy);
      }
    }
    return to;
  }
}
