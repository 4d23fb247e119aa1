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
 * Decides the questions of one {@code ask}: hard checks first, then the flows that they leave open.
 * {@link #byChecks} and {@link #byRule} are the table in {@code docs/catalogs.md}, row by row.
 */
final class Decision {
  private final Run run;
  private final Plan plan;
  private final List<Flow> flows;

  Decision(Run run, List<Flow> flows) {
    this.run = run;
    this.plan = run.wiring().plan();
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
      run.result(prepare);
    }
    for (Node check : plan.hardChecks()) {
      if (wanted.get(check.index())) {
        run.result(check);
      }
    }
    var answers = new LinkedHashMap<String, Answer>();
    for (Flow flow : flows) {
      Answer decided = byChecks(flow);
      answers.put(flow.question(), decided != null ? decided : byRule(flow));
    }
    return new Response(
        answers, run.trace(system, Collections.unmodifiableList(questions), wanted));
  }

  private @Nullable Answer byChecks(Flow flow) {
    if (first(flow, (guard, result) -> !Boolean.TRUE.equals(result.value().object())) == null) {
      return null;
    }
    Flow.Guard guard = first(flow, (g, result) -> isFalse(result) && g.forces());
    if (guard != null) {
      Value value = guard.answer() == null ? Value.NOT_STATED : run.wiring().value(guard.answer());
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
            (g, result) -> result.gap() != null && result.gap().causes().contains(Gap.Cause.THREW));
    boolean threw = guard != null;
    guard = requireNonNull(threw ? guard : first(flow, (g, result) -> result.gap() != null));
    Gap gap = requireNonNull(run.result(guard.check()).gap());
    Safeguard safeguard = threw ? Safeguard.HARD_CHECK : handedOver(gap);
    return stopped(
        flow,
        guard,
        safeguard,
        "the hard check " + guard.check().name() + " has no result: " + gap.why());
  }

  private Answer byRule(Flow flow) {
    BitSet nodes = flow.nodes();
    for (int i = nodes.nextSetBit(0); i >= 0; i = nodes.nextSetBit(i + 1)) {
      run.result(plan.graph().nodes().get(i));
    }
    Result rule = run.result(flow.rule());
    Gap gap = rule.gap();
    Object answer = rule.value().object();
    if (gap != null && rule.step().outcome() != Step.Outcome.RETURNED) {
      return abstain(flow, handedOver(gap), 0, gap.why());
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
        firedUpToTheRule(flow, null),
        null,
        "");
  }

  private Flow.@Nullable Guard first(Flow flow, BiPredicate<Flow.Guard, Result> condition) {
    for (Flow.Guard guard : flow.governing()) {
      if (condition.test(guard, run.result(guard.check()))) {
        return guard;
      }
    }
    return null;
  }

  private static boolean isFalse(Result check) {
    return Boolean.FALSE.equals(check.value().object());
  }

  private static String isFalse(Flow.Guard guard) {
    return "the hard check " + guard.check().name() + " is false";
  }

  /** Missing data comes before a model's handing over, so that counts only where it is all. */
  private static @Nullable Safeguard handedOver(Gap gap) {
    return gap.isOnly(Gap.Cause.ESCALATED) ? Safeguard.ESCALATED : null;
  }

  private Answer stopped(Flow flow, Flow.Guard guard, @Nullable Safeguard safeguard, String why) {
    return new Answer(
        flow.question(),
        Value.NONE,
        Status.ABSTAIN,
        0,
        fired(flow, safeguard),
        guard.check().name(),
        why);
  }

  private Answer abstain(Flow flow, @Nullable Safeguard safeguard, double confidence, String why) {
    return new Answer(
        flow.question(),
        Value.NONE,
        Status.ABSTAIN,
        confidence,
        firedUpToTheRule(flow, safeguard),
        null,
        why);
  }

  /** Returns the row's safeguard with those that fired in or above the governing checks. */
  private Set<Safeguard> fired(Flow flow, @Nullable Safeguard ofTheRow) {
    Set<Safeguard> fired = EnumSet.noneOf(Safeguard.class);
    for (Flow.Guard guard : flow.governing()) {
      fired.addAll(run.result(guard.check()).fired());
    }
    if (ofTheRow != null) {
      fired.add(ofTheRow);
    }
    return fired;
  }

  private Set<Safeguard> firedUpToTheRule(Flow flow, @Nullable Safeguard ofTheRow) {
    Set<Safeguard> fired = fired(flow, ofTheRow);
    fired.addAll(run.result(flow.rule()).fired());
    return fired;
  }

  private Value inOrder(Flow flow, Value value) {
    return flow.options().inOrder(value, run.wiring().binder());
  }
}
