package dev.solvi.engine.internal.explain.source;

import static java.util.Comparator.comparingInt;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Turns inputs into calls of {@link Lookup}, in a copy of the text that keeps every line's number.
 */
final class LookupWriter {
  private static final String LOOKUP = Lookup.class.getName();

  /** Text to insert. Splices at one offset go by their order. */
  private record Splice(int offset, int order, String text) {}

  private final Set<SourceFile> files = new LinkedHashSet<>();
  private final Map<Integer, Literal> inputs = new LinkedHashMap<>();
  private final Set<TestSource.Check> checks = new LinkedHashSet<>();

  LookupWriter(List<TestSource> tests) {
    for (TestSource test : tests) {
      files.addAll(test.files());
      test.inputs().forEach(input -> inputs.merge(input.id(), input, LookupWriter::joined));
      checks.addAll(test.checks());
    }
  }

  /** Two tests may read one parameter in different places. */
  private static Literal joined(Literal one, Literal other) {
    List<Span> uses = Stream.concat(one.uses().stream(), other.uses().stream()).distinct().toList();
    return new Literal(
        one.id(),
        one.name(),
        one.span(),
        one.isParameter(),
        uses,
        one.prefix(),
        one.elementClass());
  }

  /** A literal that has to be a constant after all, as the compiler tells, is left as it is. */
  Map<String, byte[]> compile(Javac javac) throws SourceException {
    while (true) {
      Javac.Compiled compiled = javac.compile(files.stream().map(this::rewritten).toList());
      if (compiled.problems().isEmpty()) {
        return compiled.classes();
      }
      if (!inputs.values().removeIf(input -> isBlamed(input, compiled.problems()))) {
        throw new SourceException(
            "it does not compile with its literals as look-ups ("
                + compiled.problems().get(0)
                + ")");
      }
    }
  }

  private static boolean isBlamed(Literal input, List<Javac.Problem> problems) {
    return input.uses().stream()
        .anyMatch(
            use ->
                problems.stream()
                    .anyMatch(
                        it -> use.file().path().equals(it.file()) && it.line() == use.line()));
  }

  private SourceFile rewritten(SourceFile file) {
    var splices = new ArrayList<Splice>();
    for (Literal input : inputs.values()) {
      String open = LOOKUP + ".of(" + input.id() + ", " + input.prefix();
      input.uses().forEach(use -> wrap(splices, file, use, open, ")"));
    }
    for (TestSource.Check check : checks) {
      String reached = LOOKUP + ".reached(" + check.id();
      switch (check.form()) {
        case STATEMENT -> wrap(splices, file, check.span(), "{" + reached + ");", "}");
        case BODY -> wrap(splices, file, check.span(), "{" + reached + ");", ";}");
        case VALUE -> wrap(splices, file, check.span(), reached + ", ", ")");
      }
    }

    splices.sort(comparingInt(Splice::offset).thenComparingInt(Splice::order));
    var text = new StringBuilder();
    int done = 0;
    for (Splice splice : splices) {
      text.append(file.text(), done, splice.offset()).append(splice.text());
      done = splice.offset();
    }
    return new SourceFile(file.path(), text + file.text().substring(done));
  }

  /** At one offset, ends come before starts, the inner end first and the outer start first. */
  private static void wrap(
      List<Splice> splices, SourceFile file, Span span, String open, String close) {
    if (span.file().equals(file)) {
      int length = span.end() - span.start();
      splices.add(new Splice(span.start(), -length, open));
      splices.add(new Splice(span.end(), Integer.MIN_VALUE + length, close));
    }
  }
}
