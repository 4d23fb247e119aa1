package dev.solvi.engine.internal.review;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.Names;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;

/**
 * What a person chose, still blind.
 *
 * @param review the review's id
 */
record BlindVerdicts(Path file, String review, List<Choice> choices) {
  /**
   * One verdict.
   *
   * @param item counted from 1
   * @param choice {@code A}, {@code B}, {@code both} or {@code neither}
   */
  record Choice(int item, String choice, String note) {}

  private static final List<String> CHOICES = List.of("A", "B", "both", "neither");
  private static final List<String> KEYS = List.of("item", "choice", "note");

  /** Reads the file. An item that has a note and no choice is still open, and is left out. */
  static BlindVerdicts read(Path file) throws IOException {
    JsonNode json = ReviewFiles.read(file, "verdicts", "the file that the review page saves");
    var choices = new TreeMap<Integer, Choice>();
    for (JsonNode verdict : json.path("verdicts")) {
      JsonNode item = verdict.path("item");
      if (!item.isInt() || item.intValue() < 1) {
        throw new GoalException(
            file + ": " + JsonWriter.brief(verdict) + " needs the number of its \"item\", from 1");
      }
      String where = file + ": item " + item;
      for (String key : Json.keys(verdict)) {
        if (!KEYS.contains(key)) {
          throw new GoalException(
              where + " has the unknown key \"" + key + "\"" + Names.advice(key, KEYS));
        }
      }
      if (verdict.hasNonNull("choice")) {
        String choice = Names.match(verdict.path("choice").asText(), CHOICES);
        if (choice == null) {
          throw new GoalException(
              where
                  + " has the choice "
                  + JsonWriter.brief(verdict.path("choice"))
                  + "; it must be A, B, both or neither");
        }
        if (choices.put(
                item.intValue(),
                new Choice(item.intValue(), choice, verdict.path("note").asText("").strip()))
            != null) {
          throw new GoalException(where + " has two verdicts; delete one");
        }
      }
    }
    if (choices.isEmpty()) {
      throw new GoalException(file + " has no verdict yet; choose on the page, and save again");
    }
    return new BlindVerdicts(file, json.path("review").asText(), List.copyOf(choices.values()));
  }

  /** Returns a verdict for each item of the key, in its order. */
  List<UnblindedVerdict> unblind(ReviewKey key) {
    var verdicts =
        new ArrayList<>(
            key.items().stream()
                .map(item -> new UnblindedVerdict(item, UnblindedVerdict.Winner.OPEN, ""))
                .toList());
    for (Choice choice : choices) {
      if (choice.item() > verdicts.size()) {
        throw new GoalException(
            file
                + ": there is no item "
                + choice.item()
                + ", as review "
                + review
                + " has "
                + verdicts.size());
      }
      JsonNode item = key.items().get(choice.item() - 1);
      UnblindedVerdict.Winner winner =
          switch (choice.choice()) {
            case "both" -> UnblindedVerdict.Winner.BOTH;
            case "neither" -> UnblindedVerdict.Winner.NEITHER;
            default ->
                item.path("old").asText().equals(choice.choice())
                    ? UnblindedVerdict.Winner.OLD
                    : UnblindedVerdict.Winner.NEW;
          };
      verdicts.set(choice.item() - 1, new UnblindedVerdict(item, winner, choice.note()));
    }
    return verdicts;
  }
}
