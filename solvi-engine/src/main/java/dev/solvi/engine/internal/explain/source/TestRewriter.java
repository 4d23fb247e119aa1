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
 * Turns inputs into calls of {@link InputLookup}, in a copy of the text that keeps every line's
 * number.
 */
final class TestRewriter {
  private static final String LOOKUP = InputLookup.class.getName();

  /** Text to insert. Splices at one offset go by their order. */
  private record Splice(int offset, int order, String text) {}

  private final Set<SourceFile> files = new LinkedHashSet<>();
  private final Map<Integer, TestInput> inputs = new LinkedHashMap<>();
  private final Set<AnalysedTest.Check> checks = new LinkedHashSet<>();

  TestRewriter(List<AnalysedTest> tests) {
    for (AnalysedTest test : tests) {
      files.addAll(test.files());
      test.inputs().forEach(input -> inputs.merge(input.id(), input, TestRewriter::joined));
      checks.addAll(test.checks());
    }
  }

  /** Two tests may read one parameter in different places. */
  private static TestInput joined(TestInput one, TestInput other) {
    List<SourceSpan> uses =
        Stream.concat(one.uses().stream(), other.uses().stream()).distinct().toList();
    return new TestInput(
        one.id(),
        one.name(),
        one.span(),
        one.isParameter(),
        uses,
        one.prefix(),
        one.elementClass());
  }

  /** Compiles the tests. A literal that the compiler needs as a constant is left as it is. */
  Map<String, byte[]> compile(Javac javac) throws TestSourceException {
    while (true) {
      Javac.Compiled compiled = javac.compile(files.stream().map(this::rewritten).toList());
      if (compiled.problems().isEmpty()) {
        return compiled.classes();
      }
      if (!inputs.values().removeIf(input -> isOnALineOf(input, compiled.problems()))) {
        throw new TestSourceException(
            "it does not compile with its literals as look-ups ("
                + compiled.problems().get(0)
                + ")");
      }
    }
  }

  private static boolean isOnALineOf(TestInput input, List<Javac.Problem> problems) {
    return input.uses().stream()
        .anyMatch(
            use ->
                problems.stream()
                    .anyMatch(
                        it -> use.file().path().equals(it.file()) && it.line() == use.line()));
  }

  private SourceFile rewritten(SourceFile file) {
    var splices = new ArrayList<Splice>();
    for (TestInput input : inputs.values()) {
      String open = LOOKUP + ".of(" + input.id() + ", " + input.prefix();
      input.uses().forEach(use -> wrap(splices, file, use, open, ")"));
    }
    for (AnalysedTest.Check check : checks) {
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
      List<Splice> splices, SourceFile file, SourceSpan span, String open, String close) {
    if (span.file().equals(file)) {
      int length = span.end() - span.start();
      splices.add(new Splice(span.start(), -length, open));
      splices.add(new Splice(span.end(), Integer.MIN_VALUE + length, close));
    }
  }
}
