package dev.solvi.engine.internal.review;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.model.EnumWords;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.review.UnblindedVerdict.Winner;
import dev.solvi.internal.json.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Counts verdicts for each cause, and for all. A decision with two causes counts for both. */
final class VerdictCounts {
  private static final String ROW = "%7s %7s %7s %7s %7s  %s";

  private final Map<String, List<Winner>> byCause = new TreeMap<>();
  private final List<Winner> all = new ArrayList<>();

  VerdictCounts(List<UnblindedVerdict> verdicts) {
    for (UnblindedVerdict verdict : verdicts) {
      all.add(verdict.winner());
      for (String cause : Json.texts(verdict.item().path("causes"))) {
        byCause.computeIfAbsent(cause, unused -> new ArrayList<>()).add(verdict.winner());
      }
    }
  }

  int of(Winner winner) {
    return Collections.frequency(all, winner);
  }

  List<String> table() {
    var lines = new ArrayList<String>();
    lines.add(row(EnumWords::of, "cause"));
    byCause.forEach(
        (cause, winners) ->
            lines.add(row(winner -> Collections.frequency(winners, winner), cause)));
    return lines;
  }

  private static String row(Function<Winner, Object> cell, String cause) {
    return ROW.formatted(
        Stream.concat(Stream.of(Winner.values()).map(cell), Stream.of(cause)).toArray());
  }

  /** Returns the counts, which add up. */
  String summary() {
    return "%s in the review: %s for the old answer, %s for the new, %s both, %s neither, %s open"
        .formatted(
            Text.count(all.size(), "decision"),
            of(Winner.OLD),
            of(Winner.NEW),
            of(Winner.BOTH),
            of(Winner.NEITHER),
            of(Winner.OPEN));
  }

  /** Returns {@code review.json}, which holds no value of a decision. */
  ObjectNode toJson(String review) {
    ObjectNode json =
        put(Json.object().put("version", ReviewFiles.VERSION).put("review", review), all);
    ArrayNode causes = json.putArray("causes");
    byCause.forEach((cause, winners) -> put(causes.addObject().put("cause", cause), winners));
    return json;
  }

  private static ObjectNode put(ObjectNode json, List<Winner> winners) {
    for (Winner winner : Winner.values()) {
      json.put(EnumWords.of(winner), Collections.frequency(winners, winner));
    }
    return json;
  }
}
