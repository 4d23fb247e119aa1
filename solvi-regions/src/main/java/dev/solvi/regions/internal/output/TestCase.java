package dev.solvi.regions.internal.output;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.subject.Query;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.regions.internal.decision.Decision;
import dev.solvi.regions.internal.explore.Example;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** A named example of a decision. */
public record TestCase(Decision decision, String name, Example example) {
  private static final int MAX_NAME = 240;

  /**
   * Returns the tests' names, shortened, with the question if there are several, and each
   * different.
   */
  static List<String> names(List<TestCase> tests) {
    boolean several =
        tests.stream().map(test -> test.decision().logic().question()).distinct().count() > 1;
    var uses = new HashMap<String, Integer>();
    var names = new ArrayList<String>();
    for (TestCase test : tests) {
      String name =
          Finding.cut(
              (several ? test.decision().logic().question() + " " : "") + test.name(), MAX_NAME);
      int use = uses.merge(name, 1, Integer::sum);
      names.add(use == 1 ? name : name + " (" + use + ")");
    }
    return names;
  }

  /** Returns a query's inputs on one line. */
  public static String brief(Query query) {
    var parts = new StringJoiner(", ");
    Stream.of(query.state(), query.given())
        .forEach(
            object ->
                Json.members(object)
                    .forEach(
                        member ->
                            parts.add(
                                member.getKey() + "=" + JsonWriter.spaced(member.getValue()))));
    if (query.clock() != null) {
      parts.add("on " + query.clock().toLocalDate());
    }
    return parts.length() == 0 ? "no input" : parts.toString();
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
