package dev.solvi.regions.internal.explore;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.ValueMatcher;
import dev.solvi.regions.internal.decision.Actual;
import dev.solvi.regions.internal.decision.Decision;
import dev.solvi.regions.internal.explore.Differences.Candidate;
import dev.solvi.regions.internal.explore.Differences.Change;
import dev.solvi.regions.internal.machine.Gap;
import dev.solvi.regions.internal.machine.Halt;
import dev.solvi.regions.internal.term.Assignment;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Really asks two versions about an input on which they seem to differ.
 *
 * @param gaps those of the search so far, which this adds to
 */
record Replay(Decomposer decomposer, Decision own, Decision other, Set<Gap> gaps) {
  /** Returns the change, if the two really answer otherwise. */
  Optional<Change> of(Candidate candidate) {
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
    var example = new Example(candidate.input(), shown, own.ask(shown));
    Actual actual = other.ask(theirs);
    if (actual instanceof Actual.Failed
        || example.actual() instanceof Actual.Failed
        || example.actual().agrees(actual)) {
      if (gaps.isEmpty()) {
        gaps.add(
            new Gap(
                own.logic().name(),
                "the results differ in solvi's reading, and on a replay they are "
                    + example.actual()
                    + " and "
                    + actual));
      }
      return Optional.empty();
    }
    return Optional.of(
        new Change(
            candidate.conditions(),
            decomposer.constraints(candidate.essentials(), candidate.input()),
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
          new Gap(other.logic().name(), "the types of its inputs differ between the two versions"));
    } catch (Halt lacking) {
      gaps.add(new Gap(other.logic().name(), lacking.why()));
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
