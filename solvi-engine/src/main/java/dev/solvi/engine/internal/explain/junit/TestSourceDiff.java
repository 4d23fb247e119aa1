package dev.solvi.engine.internal.explain.junit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.explain.Explanation;
import dev.solvi.engine.internal.explain.source.SourceSpan;
import dev.solvi.engine.internal.vary.StateEdit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Shows a variant as the edit of the test that would make it. */
final class TestSourceDiff {
  private record Rewrite(SourceSpan span, String text) {}

  private TestSourceDiff() {}

  static List<Explanation.Step> between(
      JsonNode state, JsonNode variant, Collection<TestExperiment.Variable> variables) {
    var steps = new ArrayList<Explanation.Step>();
    var onALine = new ArrayList<Rewrite>();
    for (TestExperiment.Variable variable : variables) {
      JsonNode from = state.path(variable.name());
      JsonNode to = variant.path(variable.name());
      if (StateEdit.between(from, to).isEmpty()) {
        continue;
      }
      TestInputCodec codec = variable.codec();
      SourceSpan span = variable.literal().span();
      if (variable.literal().isParameter()) {
        String start = span.location() + "  " + variable.name() + " = ";
        pair(steps, start + codec.toSource(from, ""), start + codec.toSource(to, ""));
        continue;
      }
      if (!onALine.isEmpty() && !follows(span, onALine.get(onALine.size() - 1).span())) {
        flush(onALine, steps);
      }
      onALine.add(new Rewrite(span, codec.toSource(to, span.text())));
    }
    flush(onALine, steps);
    return steps;
  }

  private static boolean follows(SourceSpan next, SourceSpan last) {
    return next.file().equals(last.file())
        && next.start() >= last.end()
        && next.line() == last.file().lineAt(last.end());
  }

  private static void flush(List<Rewrite> rewrites, List<Explanation.Step> steps) {
    if (rewrites.isEmpty()) {
      return;
    }
    SourceSpan first = rewrites.get(0).span();
    String text = first.file().text();
    int start =
        Math.max(text.lastIndexOf('\n', first.start()), text.lastIndexOf('\r', first.start())) + 1;
    var after = new StringBuilder();
    int done = start;
    for (Rewrite rewrite : rewrites) {
      after.append(text, done, rewrite.span().start()).append(rewrite.text());
      done = rewrite.span().end();
    }
    String rest = text.substring(done).lines().findFirst().orElse("");
    String place = first.location() + "  ";
    pair(steps, place + oneLine(text.substring(start, done) + rest), place + oneLine(after + rest));
    rewrites.clear();
  }

  private static String oneLine(String code) {
    return code.strip().replaceAll("\\s*\\R\\s*", " ");
  }

  private static void pair(List<Explanation.Step> steps, String before, String after) {
    steps.add(new Explanation.Step(Explanation.Mark.ORIGINAL, before));
    steps.add(new Explanation.Step(Explanation.Mark.VARIANT, after));
  }
}
