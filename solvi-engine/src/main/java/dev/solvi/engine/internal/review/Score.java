package dev.solvi.engine.internal.review;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.casefile.Words;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.internal.json.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Counts verdicts for each cause, and for all. A decision with two causes counts for both. */
final class Score {
  private static final String ROW = "%7s %7s %7s %7s %7s  %s";

  private final Map<String, long[]> byCause = new TreeMap<>();
  private final long[] total = new long[Judgement.Winner.values().length];

  Score(List<Judgement> judgements) {
    for (Judgement judgement : judgements) {
      total[judgement.winner().ordinal()]++;
      for (String cause : Json.texts(judgement.item().path("causes"))) {
        byCause
            .computeIfAbsent(cause, unused -> new long[total.length])[
            judgement.winner().ordinal()]++;
      }
    }
  }

  long of(Judgement.Winner winner) {
    return total[winner.ordinal()];
  }

  List<String> table() {
    var lines = new ArrayList<String>();
    lines.add(row(Stream.of(Judgement.Winner.values()).map(Words::of), "cause"));
    byCause.forEach(
        (cause, counts) -> lines.add(row(Arrays.stream(counts).mapToObj(Text::number), cause)));
    return lines;
  }

  private static String row(Stream<String> cells, String cause) {
    return ROW.formatted(Stream.concat(cells, Stream.of(cause)).toArray());
  }

  /** Returns the counts, which add up. */
  String summary() {
    return Text.count(Arrays.stream(total).sum(), "decision")
        + " in the review: "
        + of(Judgement.Winner.OLD)
        + " for the old answer, "
        + of(Judgement.Winner.NEW)
        + " for the new, "
        + of(Judgement.Winner.BOTH)
        + " both, "
        + of(Judgement.Winner.NEITHER)
        + " neither, "
        + of(Judgement.Winner.OPEN)
        + " open";
  }

  /** Returns {@code review.json}, which holds no value of a decision. */
  ObjectNode toJson(String review) {
    ObjectNode json =
        put(Json.object().put("version", ReviewFiles.VERSION).put("review", review), total);
    ArrayNode causes = json.putArray("causes");
    byCause.forEach((cause, counts) -> put(causes.addObject().put("cause", cause), counts));
    return json;
  }

  private static ObjectNode put(ObjectNode json, long[] counts) {
    for (Judgement.Winner winner : Judgement.Winner.values()) {
      json.put(Words.of(winner), counts[winner.ordinal()]);
    }
    return json;
  }
}
