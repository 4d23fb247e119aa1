package dev.solvi.engine.internal.explain;

import dev.solvi.engine.internal.coverage.ProbeSite;
import dev.solvi.engine.internal.coverage.RunCoverage;
import dev.solvi.engine.internal.report.SourceExcerpt;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.variant.VariantRunner;
import dev.solvi.engine.internal.vary.StateListAlignment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How two runs' paths through the project's code differ. */
final class ExecutionPathDiff {
  private static final int COST_OF_AN_ENTRY = 10;
  private static final int CONTEXT = 1;
  private static final int MAX_STEPS = 16;

  private final VariantRunner runner;
  private final List<StateListAlignment.Line<ProbeSite>> script;

  ExecutionPathDiff(VariantRunner runner, RunCoverage original, RunCoverage variant) {
    this.runner = runner;
    this.script = StateListAlignment.between(steps(original), steps(variant));
  }

  /** The compiler may split a line into several pieces, which a person would not tell apart. */
  private List<ProbeSite> steps(RunCoverage coverage) {
    var steps = new ArrayList<ProbeSite>();
    ProbeSite last = null;
    for (int id : coverage.path()) {
      ProbeSite site = runner.copy().sites().get(id);
      if (site.kind() != ProbeSite.Kind.BRANCH
          && site.kind() != ProbeSite.Kind.IMPLICIT_BRANCH
          && !(site.kind() == ProbeSite.Kind.LINE && site.equals(last))) {
        steps.add(site);
        last = site;
      }
    }
    return steps;
  }

  /** A line that only one path has costs 1, a method's entry 10, and an exit nothing. */
  int distance() {
    return script.stream()
        .filter(line -> line.kind() != StateListAlignment.Kind.KEPT)
        .map(line -> line.element().kind())
        .mapToInt(
            kind ->
                kind == ProbeSite.Kind.ENTRY
                    ? COST_OF_AN_ENTRY
                    : kind == ProbeSite.Kind.LINE ? 1 : 0)
        .sum();
  }

  /** Returns the differences with a little context, and counts what lies between them. */
  List<Explanation.Step> folded() {
    List<StateListAlignment.Line<ProbeSite>> lines = lines();
    var shown = new BitSet();
    for (int i = 0; i < lines.size(); i++) {
      if (lines.get(i).kind() != StateListAlignment.Kind.KEPT) {
        shown.set(Math.max(0, i - CONTEXT), Math.min(lines.size(), i + CONTEXT + 1));
      }
    }
    var steps = new ArrayList<Explanation.Step>();
    for (int i = 0; i < lines.size() && !shown.isEmpty(); ) {
      int next = shown.nextSetBit(i) < 0 ? lines.size() : shown.nextSetBit(i);
      if (steps.size() >= MAX_STEPS) {
        steps.add(
            new Explanation.Step(Explanation.Mark.FOLD, Text.count(lines.size() - i, "more step")));
        break;
      } else if (next > i + 1) {
        steps.add(
            new Explanation.Step(
                Explanation.Mark.FOLD, Text.count(next - i, "step") + " the same"));
        i = next;
      } else {
        steps.add(step(lines.get(i++)));
      }
    }
    return steps;
  }

  /** Returns the last steps of a run. */
  static List<Explanation.Step> ending(VariantRunner runner, RunCoverage run) {
    var same = new ExecutionPathDiff(runner, run, run);
    List<StateListAlignment.Line<ProbeSite>> lines = same.lines();
    int skipped = Math.max(0, lines.size() - MAX_STEPS / 2);
    var steps = new ArrayList<Explanation.Step>();
    if (skipped > 0) {
      steps.add(new Explanation.Step(Explanation.Mark.FOLD, Text.count(skipped, "earlier step")));
    }
    lines.stream().skip(skipped).map(same::step).forEach(steps::add);
    return steps;
  }

  private List<StateListAlignment.Line<ProbeSite>> lines() {
    return script.stream().filter(line -> line.element().kind() != ProbeSite.Kind.EXIT).toList();
  }

  private Explanation.Step step(StateListAlignment.Line<ProbeSite> line) {
    ProbeSite site = line.element();
    SourceExcerpt source = site.kind() == ProbeSite.Kind.ENTRY ? null : runner.copy().lineOf(site);
    return new Explanation.Step(
        switch (line.kind()) {
          case KEPT -> Explanation.Mark.BOTH;
          case REMOVED -> Explanation.Mark.ORIGINAL;
          case ADDED -> Explanation.Mark.VARIANT;
        },
        source == null ? "enters " + site.method() : source.toString(),
        source);
  }

  /**
   * Returns where two runs part: at a branch that one of them takes and the other never does, since
   * a loop's going round once more says little; failing that, where they first differ.
   *
   * @param merit of a branch, by its id. Of those with the most, the first is taken
   */
  static @Nullable SourceExcerpt parting(
      VariantRunner runner, RunCoverage one, RunCoverage other, IntToDoubleFunction merit) {
    int[] first = one.path();
    int[] second = other.path();
    int common = Arrays.mismatch(first, second);
    if (common < 0) {
      return null;
    }
    ProbeSite site = null;
    double best = Double.NEGATIVE_INFINITY;
    var tried = new BitSet();
    for (int i = common; i < Math.max(first.length, second.length); i++) {
      for (RunCoverage run : List.of(one, other)) {
        int id = i < run.path().length ? run.path()[i] : -1;
        if (id >= 0 && !tried.get(id)) {
          tried.set(id);
          if (isABranchOfOnlyOne(runner, id, one, other) && merit.applyAsDouble(id) > best) {
            best = merit.applyAsDouble(id);
            site = runner.copy().sites().get(id);
          }
        }
      }
    }
    if (site == null && common > 0) {
      site = runner.copy().sites().get(first[common - 1]);
    }
    return site == null ? null : runner.copy().lineOf(site);
  }

  private static boolean isABranchOfOnlyOne(
      VariantRunner runner, int id, RunCoverage one, RunCoverage other) {
    ProbeSite site = runner.copy().sites().get(id);
    boolean branches =
        site.kind() == ProbeSite.Kind.BRANCH || site.kind() == ProbeSite.Kind.IMPLICIT_BRANCH;
    return branches
        && Stream.of(one, other)
            .anyMatch(run -> Arrays.stream(run.covered()).noneMatch(taken -> taken == id));
  }
}
