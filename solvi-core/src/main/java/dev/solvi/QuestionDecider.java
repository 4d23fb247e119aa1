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
 * Decides one question: by its hard checks if they override the rule, else by the rule. {@link
 * #byChecks} and {@link #byRule} are the table of outcomes in {@code docs/catalogs.md}, row by row.
 */
final class QuestionDecider {
  private final StepRunner runner;
  private final Flow flow;

  private QuestionDecider(StepRunner runner, Flow flow) {
    this.runner = runner;
    this.flow = flow;
  }

  /** Decides the questions of one {@code ask}. The hard checks of all run before any rule. */
  static Response decide(String system, List<Flow> flows, StepRunner runner) {
    var wanted = new BitSet();
    var questions = new ArrayList<String>(flows.size());
    for (Flow flow : flows) {
      wanted.or(flow.nodes());
      questions.add(flow.question());
    }
    PartNode prepare = runner.graph.prepare();
    if (prepare != null) {
      runner.result(prepare);
    }
    for (PartNode check : runner.boundCatalog.plan.hardChecks()) {
      if (wanted.get(check.index())) {
        runner.result(check);
      }
    }
    var answers = new LinkedHashMap<String, Answer>();
    for (Flow flow : flows) {
      answers.put(flow.question(), new QuestionDecider(runner, flow).answer());
    }
    return new Response(
        answers, runner.trace(system, Collections.unmodifiableList(questions), wanted));
  }

  private Answer answer() {
    Flow.Guard notTrue = first((g, result) -> !Boolean.TRUE.equals(result.value().object()));
    return notTrue == null ? byRule() : byChecks();
  }

  private Answer byChecks() {
    Flow.Guard guard = first((g, result) -> isFalse(result) && g.forces());
    if (guard != null) {
      Object forced = guard.answer();
      PartValue value =
          forced == null ? PartValue.NOT_STATED : runner.boundCatalog.value(forced, flow.rule());
      return overridden(guard, inOrder(value), Status.FORCED, Safeguard.HARD_CHECK, "is false");
    }
    guard = first((g, result) -> isFalse(result));
    if (guard != null) {
      return overridden(guard, PartValue.NONE, Status.ABSTAIN, Safeguard.HARD_CHECK, "is false");
    }
    Flow.Guard threw = first((g, result) -> result.missing() != null && result.missing().threw());
    guard = requireNonNull(threw != null ? threw : first((g, result) -> result.missing() != null));
    MissingFact missing = requireNonNull(runner.result(guard.check()).missing());
    Safeguard safeguard = threw != null ? Safeguard.HARD_CHECK : escalation(missing);
    return overridden(
        guard, PartValue.NONE, Status.ABSTAIN, safeguard, "has no result: " + missing.why());
  }

  private Answer byRule() {
    BitSet nodes = flow.nodes();
    for (int i = nodes.nextSetBit(0); i >= 0; i = nodes.nextSetBit(i + 1)) {
      runner.result(runner.graph.nodes().get(i));
    }
    StepResult rule = runner.result(flow.rule());
    MissingFact missing = rule.missing();
    Object answer = rule.value().object();
    double confidence = rule.confidence();
    if (missing != null && rule.step().outcome() != Step.Outcome.RETURNED) {
      return abstain(escalation(missing), 0, missing.why());
    }
    if (flow.threshold() > 0 && !(confidence >= flow.threshold())) {
      String why = "the confidence " + confidence + " is under the threshold " + flow.threshold();
      return abstain(Safeguard.LOW_CONFIDENCE, confidence, why);
    }
    if (rule.value().json().isNull()) {
      return abstain(Safeguard.RULE_ABSTAINED, 0, "the rule gave no answer");
    }
    if (answer != null && !flow.options().allow(answer)) {
      String why = "the rule's " + rule.step().result() + " is not among the options";
      return abstain(Safeguard.OUTSIDE_OPTIONS, 0, why);
    }
    Set<Safeguard> fired = firedIncludingRule(null);
    return new Answer(
        flow.question(), inOrder(rule.value()), Status.OK, confidence, fired, null, "");
  }

  private Flow.@Nullable Guard first(BiPredicate<Flow.Guard, StepResult> condition) {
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

  /** Missing data takes precedence, so an escalation counts only if it is the sole cause. */
  private static @Nullable Safeguard escalation(MissingFact missing) {
    return missing.isOnly(MissingFact.Cause.ESCALATED) ? Safeguard.ESCALATED : null;
  }

  private Answer overridden(
      Flow.Guard guard, PartValue value, Status status, @Nullable Safeguard safeguard, String why) {
    String check = guard.check().name();
    String reason = "the hard check " + check + " " + why;
    double confidence = status == Status.FORCED ? 1 : 0;
    return new Answer(flow.question(), value, status, confidence, fired(safeguard), check, reason);
  }

  private Answer abstain(@Nullable Safeguard safeguard, double confidence, String why) {
    Set<Safeguard> fired = firedIncludingRule(safeguard);
    return new Answer(
        flow.question(), PartValue.NONE, Status.ABSTAIN, confidence, fired, null, why);
  }

  /** Returns the deciding safeguard, and those of the governing checks and the steps they read. */
  private Set<Safeguard> fired(@Nullable Safeguard deciding) {
    Set<Safeguard> fired =
        deciding == null ? EnumSet.noneOf(Safeguard.class) : EnumSet.of(deciding);
    for (Flow.Guard guard : flow.governing()) {
      fired.addAll(runner.result(guard.check()).fired());
    }
    return fired;
  }

  private Set<Safeguard> firedIncludingRule(@Nullable Safeguard deciding) {
    Set<Safeguard> fired = fired(deciding);
    fired.addAll(runner.result(flow.rule()).fired());
    return fired;
  }

  private PartValue inOrder(PartValue value) {
    return flow.options().inOrder(value, runner.boundCatalog.binder);
  }
}
