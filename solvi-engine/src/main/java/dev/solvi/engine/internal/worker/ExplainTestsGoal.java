package dev.solvi.engine.internal.worker;

import dev.solvi.engine.internal.explain.ExplainReport;
import dev.solvi.engine.internal.explain.Explanation;
import dev.solvi.engine.internal.explain.junit.JUnitTestFinder;
import dev.solvi.engine.internal.explain.junit.JUnitTestSelector;
import dev.solvi.engine.internal.explain.junit.TestExplainer;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SearchSettings;
import dev.solvi.engine.internal.protocol.TestSelection;
import dev.solvi.engine.internal.report.ConsoleLines;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.run.GoalContext;
import dev.solvi.engine.internal.vary.SlotLimits;
import dev.solvi.internal.json.Names;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;

/** Explains JUnit tests. It does not gate. */
final class ExplainTestsGoal {
  private ExplainTestsGoal() {}

  static GoalResult run(GoalContext context, Request.ExplainTests request) throws IOException {
    ModuleLayout layout = context.layout();
    if (ModuleLayer.boot().findModule("jdk.compiler").isEmpty()) {
      return GoalResult.broken(
          "explaining a JUnit test needs a JDK's compiler; set solvi.jvm to a JDK");
    }
    TestSelection choice = request.tests();
    SearchSettings search = request.search();
    var limits = new SlotLimits(search.variation().frozen(), search.variation().ranges());

    try (var explainer =
        new TestExplainer(context, Charset.forName(choice.encoding()), search, limits)) {
      JUnitTestFinder finder = explainer.survey();
      var unmatched = new ArrayList<String>();
      for (String selector : choice.selectors()) {
        if (!finder.add(JUnitTestSelector.of(selector), choice.reported())) {
          unmatched.add(selector);
        }
      }
      var warnings = new ConsoleLines().add(GoalResult.Level.WARN, finder.warnings());
      if (unmatched.size() == choice.selectors().size()) {
        return new GoalResult(
            GoalResult.Verdict.UNMATCHED, noTest(unmatched, choice), warnings.lines());
      } else if (!unmatched.isEmpty()) {
        warnings.warn("In " + layout.name() + ", " + noTest(unmatched, choice));
      }
      List<Explanation> explanations =
          finder.findings().stream()
              .limit(search.explaining().count())
              .map(explainer::explain)
              .toList();
      if (!explanations.isEmpty()) {
        limits.unused().stream()
            .map(
                name ->
                    "No input of a test that was varied is called "
                        + name
                        + ", or takes such a range")
            .forEach(warnings::warn);
      }
      String summary = summary(explanations, finder, choice);
      return warnings.before(new ExplainReport(context, explanations).publishTests(summary));

    } catch (JUnitTestSelector.Malformed e) {
      return GoalResult.broken(String.valueOf(e.getMessage()));
    }
  }

  private static String noTest(List<String> selectors, TestSelection choice) {
    return "no JUnit test is "
        + Names.list(selectors)
        + (choice.reported()
            ? ", which Surefire's reports name; run the tests again after a clean build"
            : "; check solvi.test");
  }

  private static String summary(
      List<Explanation> explanations, JUnitTestFinder finder, TestSelection choice) {
    int left = finder.findings().size() - explanations.size();

    String none =
        choice.reported()
            ? "The tests that failed in Surefire's last run pass on their own now"
            : "No test fails; to explain one that passes, name its method in solvi.test";
    return (finder.findings().isEmpty() ? none : Explanation.summary(explanations, "test"))
        + (left == 0 ? "" : ", and left out " + Text.number(left) + " more for solvi.explain")
        + " ("
        + finder.counts()
        + ")";
  }
}
