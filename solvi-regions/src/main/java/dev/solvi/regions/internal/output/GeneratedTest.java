package dev.solvi.regions.internal.output;

import static java.util.stream.Collectors.toCollection;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.Names;
import dev.solvi.regions.internal.decision.SymbolicDecision;
import dev.solvi.regions.internal.explore.ConcreteRun;
import dev.solvi.regions.internal.input.SymbolicInputLocation;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Variable;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A test to be written: a named input of a decision, with the result that it expects. */
public record GeneratedTest(SymbolicDecision decision, String name, ConcreteRun example) {
  private static final int MAX_NAME = 240;
  private static final int MAX_BRIEF = 80;

  /**
   * Returns the tests' names, shortened, with the question if there are several, and each
   * different.
   */
  static List<String> names(List<GeneratedTest> tests) {
    boolean several =
        tests.stream().map(test -> test.decision().logic().question()).distinct().count() > 1;
    var uses = new HashMap<String, Integer>();
    var names = new ArrayList<String>();
    for (GeneratedTest test : tests) {
      String name =
          SolverReportParts.cut(
              (several ? test.decision().logic().question() + " " : "") + test.name(), MAX_NAME);
      int use = uses.merge(name, 1, Integer::sum);
      names.add(use == 1 ? name : name + " (" + use + ")");
    }
    return names;
  }

  /**
   * Returns the inputs on one line. If that is long, it omits those that the terms do not mention.
   */
  public static String brief(SymbolicDecision decision, ConcreteRun run, Collection<Term> terms) {
    List<String> every = inputs(run.query(), name -> true);
    String all = whole(run.query());
    if (all.length() <= MAX_BRIEF) {
      return all;
    }
    Set<String> irrelevant = inputsOf(decision.domain().variables().stream());
    irrelevant.removeAll(inputsOf(terms.stream().flatMap(term -> term.variables().stream())));
    List<String> some = inputs(run.query(), name -> !irrelevant.contains(Names.key(name)));
    return some.size() == every.size()
        ? all
        : some.isEmpty() ? "any" : String.join(", ", some) + ", ...";
  }

  static String whole(Query query) {
    List<String> every = inputs(query, name -> true);
    return every.isEmpty() ? "no input" : String.join(", ", every);
  }

  private static Set<String> inputsOf(Stream<Variable> variables) {
    return variables
        .map(variable -> SymbolicInputLocation.topOf(variable.id()))
        .collect(toCollection(HashSet::new));
  }

  private static List<String> inputs(Query query, Predicate<String> shown) {
    var parts = new ArrayList<String>();
    for (JsonNode object : List.of(query.state(), query.given())) {
      Json.keys(object).stream()
          .filter(shown)
          .forEach(key -> parts.add(key + "=" + JsonWriter.spaced(object.get(key))));
    }
    if (query.clock() != null) {
      parts.add("on " + query.clock().toLocalDate());
    }
    return parts;
  }

  /** Adds a query's keys to a case or to a result file's entry. */
  static void addTo(ObjectNode entry, String stateKey, Query query) {
    entry.set(stateKey, query.state());
    if (!query.given().isEmpty()) {
      entry.set("given", query.given());
    }
    if (query.clock() != null) {
      entry.put("clock", DateTimeFormatter.ISO_ZONED_DATE_TIME.format(query.clock()));
    }
  }
}
