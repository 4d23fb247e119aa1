package dev.solvi.regions.internal.explore;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.ValueMatcher;
import dev.solvi.regions.internal.decision.ConcreteResult;
import dev.solvi.regions.internal.decision.InputFieldDefaults;
import dev.solvi.regions.internal.decision.SymbolicDecision;
import dev.solvi.regions.internal.explore.DifferenceFinder.Difference;
import dev.solvi.regions.internal.machine.AnalysisGap;
import dev.solvi.regions.internal.term.Constraint;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Compares two versions on inputs that leave a field out. The solver sets every field, so it never
 * meets the value that one has by default.
 *
 * @param gaps those of the search so far, which this adds to
 */
public record ChangedDefaults(RegionSet own, SymbolicDecision other, Set<AnalysisGap> gaps) {
  private static final int MAX_TRIED = 200;
  private static final String LEFT_OUT = ", which an input that leaves it out gets";

  /** Whether a gap is one of these, which no proof about inputs that have every field closes. */
  public static boolean isOne(AnalysisGap gap) {
    return gap.why().endsWith(LEFT_OUT);
  }

  /** Returns a difference for each changed default that an input shows. Any other is a gap. */
  List<Difference> differences() {
    Map<String, JsonNode> ours = InputFieldDefaults.of(own.decision());
    Map<String, JsonNode> theirs = InputFieldDefaults.of(other);
    var found = new ArrayList<Difference>();
    ours.forEach(
        (field, value) -> {
          JsonNode earlier = theirs.get(field);
          if (earlier != null && !ValueMatcher.EXACT.agree(value, earlier)) {
            String why = "its default was %s and is %s" + LEFT_OUT;
            withoutIt(field)
                .ifPresentOrElse(
                    found::add,
                    () ->
                        gaps.add(
                            new AnalysisGap(
                                field,
                                why.formatted(
                                    JsonWriter.brief(earlier), JsonWriter.brief(value)))));
          }
        });
    return found;
  }

  private Optional<Difference> withoutIt(String field) {
    String name = field.substring(field.lastIndexOf('.') + 1);
    SymbolicDecision decision = own.decision();
    return own.regions().stream()
        .limit(MAX_TRIED)
        .map(Region::example)
        .flatMap(
            example -> {
              Query whole = example.query();
              JsonNode state = whole.state().deepCopy();
              state.findParents(name).forEach(holder -> ((ObjectNode) holder).remove(name));
              var query = new Query(state, whole.questions(), whole.clock(), whole.given());
              var run = new ConcreteRun(example.input(), query, decision.ask(query));
              ConcreteResult earlier = other.ask(query);
              return run.result().differsFrom(earlier)
                      && !example.result().differsFrom(other.ask(whole))
                  ? Stream.of(
                      new Difference(
                          List.of(),
                          List.of(new Constraint(name + " is left out", false)),
                          run,
                          earlier))
                  : Stream.empty();
            })
        .findFirst();
  }
}
