package dev.solvi;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Decides the questions of one {@code ask}: hard checks first, then the rules that they do not
 * override. {@link #byChecks} and {@link #byRule} are the table in {@code docs/catalogs.md}, row by
 * row.
 */
final class QuestionDecider {
  private final StepRunner runner;
  private final Plan plan;
  private final List<Flow> flows;

  QuestionDecider(StepRunner runner, List<Flow> flows) {
    this.runner = runner;
    this.plan = runner.boundCatalog().plan();
    this.flows = flows;
  }

  Response decide(String system) {
    var wanted = new BitSet();
    var questions = new ArrayList<String>(flows.size());
    for (Flow flow : flows) {
      wanted.or(flow.nodes());
      questions.add(flow.question());
    }
    Node prepare = plan.graph().prepare();
    if (prepare != null) {
      runner.result(prepare);
    }
    for (Node check : plan.hardChecks()) {
      if (wanted.get(check.index())) {
        runner.result(check);
      }
    }
    var answers = new LinkedHashMap<String, Answer>();
    for (Flow flow : flows) {
      Answer decided = byChecks(flow);
      answers.put(flow.question(), decided != null ? decided : byRule(flow));
    }
    return new Response(
        answers, runner.trace(system, Collections.unmodifiableList(questions), wanted));
  }

  private @Nullable Answer byChecks(Flow flow) {
    if (first(flow, (guard, result) -> !Boolean.TRUE.equals(result.value().object())) == null) {
      return null;
    }
    Flow.Guard guard = first(flow, (g, result) -> isFalse(result) && g.forces());
    if (guard != null) {
      PartValue value =
          guard.answer() == null
              ? PartValue.NOT_STATED
              : runner.boundCatalog().value(guard.answer());
      return new Answer(
          flow.question(),
          inOrder(flow, value),
          Status.FORCED,
          1,
          fired(flow, Safeguard.HARD_CHECK),
          guard.check().name(),
          isFalse(guard));
    }
    guard = first(flow, (g, result) -> isFalse(result));
    if (guard != null) {
      return stopped(flow, guard, Safeguard.HARD_CHECK, isFalse(guard));
    }
    guard =
        first(
            flow,
            (g, result) ->
                result.missing() != null
                    && result.missing().causes().contains(MissingValue.Cause.THREW));
    boolean threw = guard != null;
    guard = requireNonNull(threw ? guard : first(flow, (g, result) -> result.missing() != null));
    MissingValue missing = requireNonNull(runner.result(guard.check()).missing());
    Safeguard safeguard = threw ? Safeguard.HARD_CHECK : escalation(missing);
    return stopped(
        flow,
        guard,
        safeguard,
        "the hard check " + guard.check().name() + " has no result: " + missing.why());
  }

  private Answer byRule(Flow flow) {
    BitSet nodes = flow.nodes();
    for (int i = nodes.nextSetBit(0); i >= 0; i = nodes.nextSetBit(i + 1)) {
      runner.result(plan.graph().nodes().get(i));
    }
    StepResult rule = runner.result(flow.rule());
    MissingValue missing = rule.missing();
    Object answer = rule.value().object();
    if (missing != null && rule.step().outcome() != Step.Outcome.RETURNED) {
      return abstain(flow, escalation(missing), 0, missing.why());
    }
    if (flow.threshold() > 0 && !(rule.confidence() >= flow.threshold())) {
      String why =
          "the confidence " + rule.confidence() + " is under the threshold " + flow.threshold();
      return abstain(flow, Safeguard.LOW_CONFIDENCE, rule.confidence(), why);
    }
    if (rule.value().json().isNull()) {
      return abstain(flow, Safeguard.RULE_ABSTAINED, 0, "the rule gave no answer");
    }
    if (answer != null && !flow.options().allow(answer)) {
      return abstain(
          flow,
          Safeguard.OUTSIDE_OPTIONS,
          0,
          "the rule's " + rule.step().result() + " is not among the options");
    }
    return new Answer(
        flow.question(),
        inOrder(flow, rule.value()),
        Status.OK,
        rule.confidence(),
        firedIncludingRule(flow, null),
        null,
        "");
  }

  private Flow.@Nullable Guard first(Flow flow, BiPredicate<Flow.Guard, StepResult> condition) {
    for (Flow.Guard guard : flow.governing()) {
      if (condition.test(guard, runner.result(guard.check()))) {
        return guard;
      }
    }
    return null;
  }

  private static boolean isFalse(StepResult check) {
    return Boolean.FALSE.equals(check.value().object());
  }

  private static String isFalse(Flow.Guard guard) {
    return "the hard check " + guard.check().name() + " is false";
  }

  /** Missing data takes precedence, so an escalation counts only if it is the sole cause. */
  private static @Nullable Safeguard escalation(MissingValue missing) {
    return missing.isOnly(MissingValue.Cause.ESCALATED) ? Safeguard.ESCALATED : null;
  }

  private Answer stopped(Flow flow, Flow.Guard guard, @Nullable Safeguard safeguard, String why) {
    return new Answer(
        flow.question(),
        PartValue.NONE,
        Status.ABSTAIN,
        0,
        fired(flow, safeguard),
        guard.check().name(),
        why);
  }

  private Answer abstain(Flow flow, @Nullable Safeguard safeguard, double confidence, String why) {
    return new Answer(
        flow.question(),
        PartValue.NONE,
        Status.ABSTAIN,
        confidence,
        firedIncludingRule(flow, safeguard),
        null,
        why);
  }

  /** Returns the deciding safeguard, and those of the governing checks and the steps they read. */
  private Set<Safeguard> fired(Flow flow, @Nullable Safeguard deciding) {
    Set<Safeguard> fired = EnumSet.noneOf(Safeguard.class);
    for (Flow.Guard guard : flow.governing()) {
      fired.addAll(runner.result(guard.check()).fired());
    }
    if (deciding != null) {
      fired.add(deciding);
    }
    return fired;
  }

  private Set<Safeguard> firedIncludingRule(Flow flow, @Nullable Safeguard deciding) {
    Set<Safeguard> fired = fired(flow, deciding);
    fired.addAll(runner.result(flow.rule()).fired());
    return fired;
  }

  private PartValue inOrder(Flow flow, PartValue value) {
    return flow.options().inOrder(value, runner.boundCatalog().binder());
  }
}
