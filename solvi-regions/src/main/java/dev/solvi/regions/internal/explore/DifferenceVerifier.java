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
import dev.solvi.regions.internal.machine.AnalysisGap;
import dev.solvi.regions.internal.machine.InterpreterAbort;
import dev.solvi.regions.internal.term.Constraint;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Executes both versions on an input on which their symbolic results differ.
 *
 * @param gaps those of the search so far, which this adds to
 */
record DifferenceVerifier(
    RegionSplitter decomposer,
    SymbolicDecision own,
    SymbolicDecision other,
    Set<AnalysisGap> gaps) {
  /** Returns the difference, if the concrete results confirm it. */
  Optional<Difference> of(Candidate candidate) {
    Query ours = own.query(candidate.input(), candidate.own().calls(), candidate.other().calls());
    Query theirs = queryOf(candidate, ours);
    // A catalog's state shows the inputs that only the other version reads.
    Query shown =
        new Query(
            ours.questions().isEmpty() ? ours.state() : union(ours.state(), theirs.state()),
            ours.questions(),
            ours.clock() != null ? ours.clock() : theirs.clock(),
            ours.given());
    boolean inOrder = candidate.own().reorders(candidate.other());
    var example =
        new ConcreteRun(
            candidate.input(),
            shown,
            inOrder ? own.askWithTheOrderOfWrites(shown) : own.ask(shown));
    ConcreteResult actual = inOrder ? other.askWithTheOrderOfWrites(theirs) : other.ask(theirs);
    if (!example.result().differsFrom(actual)) {
      if (gaps.isEmpty()) {
        String why = "the results differ in solvi's reading, and on a replay they are ";
        gap(own.name(), why + example.result() + " and " + actual);
      }
      return Optional.empty();
    }
    List<Constraint> constraints =
        decomposer.constraints(candidate.withoutImplied(), candidate.input());
    return Optional.of(new Difference(candidate.conditions(), constraints, example, actual));
  }

  /** Returns the other version's query for the input, or ours if its types cannot express it. */
  private Query queryOf(Candidate candidate, Query ours) {
    try {
      Query theirs =
          other.query(candidate.input(), candidate.other().calls(), candidate.own().calls());
      if (agree(ours.state(), theirs.state()) && agree(ours.given(), theirs.given())) {
        return theirs;
      }
      gap(
          other.name(),
          ours.questions().isEmpty() && agree(ours.state(), theirs.state())
              ? "the two versions call a collaborator at other moments, or for another type"
              : "the types of its inputs differ between the two versions");
    } catch (InterpreterAbort aborted) {
      gap(other.name(), aborted.why());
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

  private void gap(String where, String why) {
    gaps.add(new AnalysisGap(where, why));
  }
}
