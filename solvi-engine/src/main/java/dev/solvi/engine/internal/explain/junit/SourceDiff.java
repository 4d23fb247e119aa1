package dev.solvi.engine.internal.explain.junit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.explain.Explanation;
import dev.solvi.engine.internal.explain.source.SourceSpan;
import dev.solvi.engine.internal.vary.StateEdit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Shows a variant as the edit of the test that would make it. */
final class SourceDiff {
  private record Rewrite(SourceSpan span, String text) {}

  private SourceDiff() {}

  static List<Explanation.Step> between(
      JsonNode state, JsonNode variant, Map<String, TestExperiment.Variable> variables) {
    var steps = new ArrayList<Explanation.Step>();
    var onALine = new ArrayList<Rewrite>();
    variables.forEach(
        (name, variable) -> {
          if (StateEdit.between(state.path(name), variant.path(name)).isEmpty()) {
            return;
          }
          SourceSpan span = variable.literal().span();
          if (variable.literal().isParameter()) {
            String start = span.location() + "  " + name + " = ";
            pair(
                steps,
                start + variable.codec().toSource(state.path(name), ""),
                start + variable.codec().toSource(variant.path(name), ""));
            return;
          }
          if (!onALine.isEmpty() && !follows(span, onALine.get(onALine.size() - 1).span())) {
            flush(onALine, steps);
          }
          onALine.add(
              new Rewrite(span, variable.codec().toSource(variant.path(name), span.text())));
        });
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
    pair(
        steps,
        first.location() + "  " + oneLine(text.substring(start, done) + rest),
        first.location() + "  " + oneLine(after + rest));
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
