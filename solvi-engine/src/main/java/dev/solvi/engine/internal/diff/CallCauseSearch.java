package dev.solvi.engine.internal.diff;

import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.model.Mismatch;
import dev.solvi.engine.internal.tracing.TracedCall;
import dev.solvi.engine.internal.tracing.TracingClassLoader;
import dev.solvi.internal.bind.Binder;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.json.ValueMatcher;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rules for causes, with method calls as steps: walk back from the answer through the calls
 * whose results differ, and keep those whose own code does.
 *
 * <p>A call reads the calls that it makes, and its arguments. Where an argument came from is not
 * recorded, so it is taken to be the earlier call that returned that value on both sides.
 */
final class CallCauseSearch {

  /** The nth call of one step from one caller, on either side or both. */
  private static final class Pair {
    final String step;
    final @Nullable Pair caller;
    final List<Pair> callees = new ArrayList<>();
    @Nullable TracedCall before;
    @Nullable TracedCall after;
    boolean visited;

    Pair(String step, @Nullable Pair caller) {
      this.step = step;
      this.caller = caller;
    }

    boolean differs() {
      return before == null || after == null || before.result() != after.result();
    }

    List<Pair> earlierSiblings() {
      return caller == null ? List.of() : caller.callees.subList(0, caller.callees.indexOf(this));
    }
  }

  private final TracingClassLoader.Pair builds;
  private final Pair top = new Pair("", null);
  private final SortedMap<String, ChangeCause> causes = new TreeMap<>();

  CallCauseSearch(TracingClassLoader.Pair builds, List<TracedCall> before, List<TracedCall> after) {
    this.builds = builds;
    align(top, before, after);
  }

  private static void align(Pair caller, List<TracedCall> before, List<TracedCall> after) {
    var unpaired = new HashMap<String, Deque<Pair>>();
    for (TracedCall call : after) {
      var pair = new Pair(call.step(), caller);
      pair.after = call;
      caller.callees.add(pair);
      unpaired.computeIfAbsent(call.step(), step -> new ArrayDeque<>()).add(pair);
    }
    for (TracedCall call : before) {
      Pair pair = unpaired.getOrDefault(call.step(), new ArrayDeque<>()).poll();
      if (pair == null) {
        pair = new Pair(call.step(), caller);
        caller.callees.add(pair);
      }
      pair.before = call;
    }
    caller.callees.forEach(
        pair ->
            align(
                pair,
                pair.before == null ? List.of() : pair.before.calls(),
                pair.after == null ? List.of() : pair.after.calls()));
  }

  /** Returns a change's causes. The supplier says whether the current build differs from itself. */
  List<ChangeCause> find(Mismatch change, BooleanSupplier isUnstable) {
    Optional<Pair> source = sourceOf(change);
    source.ifPresentOrElse(this::visitWithItsArguments, () -> top.callees.forEach(this::visit));
    if (causes.isEmpty()) {
      // The difference went by a side effect, or through a call that only one side makes.
      below(top)
          .filter(pair -> pair.before != null || pair.after != null)
          .forEach(this::blameIfEdited);
    }
    List<Pair> unexplained = below(top).filter(pair -> pair.visited && isOnItsOwn(pair)).toList();
    if (!causes.isEmpty() && !unexplained.isEmpty()) {
      ChangeCause.Why why =
          isUnstable.getAsBoolean() ? ChangeCause.Why.UNSTABLE : ChangeCause.Why.UNKNOWN;
      unexplained.forEach(pair -> blame(pair, why));
    }
    if (causes.isEmpty()) {
      ChangeCause.Why why =
          isUnstable.getAsBoolean() ? ChangeCause.Why.UNSTABLE : ChangeCause.Why.UNKNOWN;
      below(top).filter(this::startsADifference).findFirst().ifPresent(pair -> blame(pair, why));
    }
    return causes.isEmpty() ? List.of(ChangeCause.UNKNOWN) : List.copyOf(causes.values());
  }

  /**
   * Finds the one step whose result is the answer on both sides, so that other answers' steps stay
   * out.
   */
  private Optional<Pair> sourceOf(Mismatch change) {
    List<Pair> sources = new ArrayList<>();
    top.callees.forEach(pair -> collectSources(pair, change, sources));
    return sources.size() == 1 ? Optional.of(sources.get(0)) : Optional.empty();
  }

  private static void collectSources(Pair pair, Mismatch change, List<Pair> sources) {
    if (gives(pair.before, change.expected()) && gives(pair.after, change.actual())) {
      sources.add(pair);
    } else {
      pair.callees.forEach(callee -> collectSources(callee, change, sources));
    }
  }

  private static boolean gives(@Nullable TracedCall call, @Nullable AnswerValue answer) {
    Object result = call == null ? null : call.simpleResult();
    return result != null
        && answer != null
        && ValueMatcher.EXACT.agree(answer.value(), Binder.standard().write(result));
  }

  private void visit(Pair pair) {
    if (pair.visited || !pair.differs()) {
      return;
    }
    pair.visited = true;
    boolean oneSided = pair.before == null || pair.after == null;
    if (!oneSided || !builds.earlier().has(pair.step) || !builds.current().has(pair.step)) {
      blameIfEdited(pair);
      pair.callees.forEach(this::visit);
    }
  }

  private void visitWithItsArguments(Pair pair) {
    visit(pair);
    visitArguments(pair);
  }

  private void visitArguments(Pair pair) {
    TracedCall before = pair.before;
    TracedCall after = pair.after;
    Pair caller = pair.caller;
    for (int i = 0;
        before != null && after != null && caller != null && i < before.arguments().size();
        i++) {
      long was = before.arguments().get(i);
      long is = after.arguments().get(i);
      if (was != is) {
        List<Pair> producers =
            pair.earlierSiblings().stream()
                .filter(
                    other ->
                        other.before != null
                            && other.after != null
                            && other.before.result() == was
                            && other.after.result() == is)
                .toList();
        if (producers.isEmpty() && caller != top) {
          blameIfEdited(caller);
          visitArguments(caller);
        }
        (producers.isEmpty() ? pair.earlierSiblings() : producers)
            .stream()
                .filter(other -> !other.visited && other.differs())
                .forEach(this::visitWithItsArguments);
      }
    }
  }

  private void blameIfEdited(Pair pair) {
    if (!builds.earlier().has(pair.step)) {
      blame(pair, ChangeCause.Why.NEW);
    } else if (!builds.current().has(pair.step)) {
      blame(pair, ChangeCause.Why.REMOVED);
    } else if (!builds.earlier().code(pair.step).equals(builds.current().code(pair.step))) {
      blame(pair, ChangeCause.Why.CODE);
    }
  }

  /** Whether the same code gave another result for the same arguments, as when it reads a file. */
  private boolean isOnItsOwn(Pair pair) {
    return startsADifference(pair)
        && !causes.containsKey(TracingClassLoader.label(pair.step))
        && requireNonNull(pair.before).arguments().equals(requireNonNull(pair.after).arguments())
        && pair.callees.stream().noneMatch(Pair::differs);
  }

  private boolean startsADifference(Pair pair) {
    return pair.before != null
        && pair.after != null
        && pair.differs()
        && pair.callees.stream()
            .noneMatch(callee -> callee.before != null && callee.after != null && callee.differs());
  }

  /**
   * A method whose signature changed is removed and new under one name, which to a person is an
   * edit.
   */
  private void blame(Pair pair, ChangeCause.Why why) {
    String name = TracingClassLoader.label(pair.step);
    causes.merge(
        name,
        new ChangeCause(name, why, builds.current().location(pair.step)),
        (one, other) ->
            one.why() == other.why()
                ? one
                : new ChangeCause(
                    name,
                    ChangeCause.Why.CODE,
                    one.location().isEmpty() ? other.location() : one.location()));
  }

  private static Stream<Pair> below(Pair pair) {
    return pair.callees.stream().flatMap(callee -> Stream.concat(Stream.of(callee), below(callee)));
  }
}
