package dev.solvi.regions.internal.explore;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.ValueMatcher;
import dev.solvi.regions.internal.decision.ConcreteResult;
import dev.solvi.regions.internal.decision.SymbolicDecision;
import dev.solvi.regions.internal.explore.DifferenceFinder.Candidate;
import dev.solvi.regions.internal.explore.DifferenceFinder.Difference;
import dev.solvi.regions.internal.machine.AbortedRun;
import dev.solvi.regions.internal.machine.AnalysisGap;
import dev.solvi.regions.internal.term.Assignment;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Really asks two versions about an input on which they seem to differ.
 *
 * @param gaps those of the search so far, which this adds to
 */
record DifferenceVerifier(
    Decomposer decomposer, SymbolicDecision own, SymbolicDecision other, Set<AnalysisGap> gaps) {
  /** Returns the change, if the two really answer otherwise. */
  Optional<Difference> of(Candidate candidate) {
    Query ours = own.query(candidate.input());
    Query theirs = queryOf(candidate.input(), ours);
    // A catalog's state shows the inputs that only the other version reads.
    Query shown =
        ours.questions().isEmpty()
            ? ours
            : new Query(
                union(ours.state(), theirs.state()),
                ours.questions(),
                ours.clock() != null ? ours.clock() : theirs.clock(),
                ours.given());
    var example = new ConcreteRun(candidate.input(), shown, own.ask(shown));
    ConcreteResult actual = other.ask(theirs);
    if (actual instanceof ConcreteResult.Failed
        || example.result() instanceof ConcreteResult.Failed
        || example.result().agrees(actual)) {
      if (gaps.isEmpty()) {
        gaps.add(
            new AnalysisGap(
                own.name(),
                "the results differ in solvi's reading, and on a replay they are "
                    + example.result()
                    + " and "
                    + actual));
      }
      return Optional.empty();
    }
    return Optional.of(
        new Difference(
            candidate.conditions(),
            decomposer.constraints(candidate.withoutImplied(), candidate.input()),
            example,
            actual));
  }

  /** Returns the same input in the other version's names; if its types cannot say that, in ours. */
  private Query queryOf(Assignment input, Query ours) {
    try {
      Query theirs = other.query(input);
      if (agree(ours.state(), theirs.state()) && agree(ours.given(), theirs.given())) {
        return theirs;
      }
      gaps.add(
          new AnalysisGap(other.name(), "the types of its inputs differ between the two versions"));
    } catch (AbortedRun aborted) {
      gaps.add(new AnalysisGap(other.name(), aborted.why()));
    }
    return ours;
  }

  /** Whether two states agree on the keys that both have. */
  private static boolean agree(JsonNode a, JsonNode b) {
    if (a.isArray() && b.isArray() && a.size() == b.size()) {
      return IntStream.range(0, a.size()).allMatch(i -> agree(a.get(i), b.get(i)));
    }
    return (a.isObject() && b.isObject())
        ? Json.keys(a).stream().filter(b::has).allMatch(key -> agree(a.get(key), b.get(key)))
        : ValueMatcher.EXACT.agree(a, b);
  }

  private static JsonNode union(JsonNode own, JsonNode more) {
    ObjectNode all = own.deepCopy();
    Json.members(more).forEach(member -> all.putIfAbsent(member.getKey(), member.getValue()));
    return all;
  }
}
