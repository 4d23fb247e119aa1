package dev.solvi.engine.internal.stability;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.casefile.CaseFileException;
import dev.solvi.engine.internal.subject.Subjects;
import dev.solvi.internal.json.Names;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A change to the inputs that should not matter.
 *
 * @param change of the field's value; throws {@link IllegalArgumentException} if it cannot be made
 * @param ceiling null if it has never been pinned; {@code criticalCeiling} likewise
 */
record Perturbation(
    String name,
    int line,
    Field field,
    UnaryOperator<JsonNode> change,
    @Nullable Integer ceiling,
    @Nullable Integer criticalCeiling) {
  static final String CEILING = "ceiling";
  static final String CRITICAL_CEILING = "criticalCeiling";

  private static final List<String> KINDS =
      List.of(
          "prefix",
          "suffix",
          "stripPunctuation",
          "joinFirstWords",
          "case",
          "whitespace",
          "dropMarks",
          "replace",
          "shuffle",
          "shift",
          "method");
  private static final List<String> KEYS =
      Stream.concat(
              KINDS.stream(), Stream.of("name", "field", "with", "note", CEILING, CRITICAL_CEILING))
          .toList();

  static List<Perturbation> all(Corpus corpus, Subjects subjects) throws CaseFileException {
    var byName = new LinkedHashMap<String, Perturbation>();
    for (Entry entry : corpus.perturbations()) {
      Perturbation next = of(entry, subjects);
      Perturbation first = byName.putIfAbsent(next.name, next);
      if (first != null) {
        throw entry.flaw("the perturbation at line " + first.line + " has this name too");
      }
    }
    return List.copyOf(byName.values());
  }

  private static Perturbation of(Entry entry, Subjects subjects) throws CaseFileException {
    entry.refuseAllBut(KEYS);
    List<String> kinds = KINDS.stream().filter(entry.value()::has).toList();
    if (kinds.size() != 1) {
      throw entry.flaw("a perturbation has exactly one of " + String.join(", ", KINDS));
    }
    String kind = kinds.get(0);
    if (entry.value().has("with") && !kind.equals("replace")) {
      throw entry.flaw("\"with\" goes with \"replace\"");
    }
    Field field =
        kind.equals("method") && !entry.value().has("field")
            ? Field.WHOLE_STATE
            : Field.parse(
                entry.get("field", JsonNode::isTextual, "the input to change").textValue());
    JsonNode name =
        entry.find("name", value -> value.isTextual() && !value.textValue().isBlank(), "a text");
    return new Perturbation(
        name == null ? (kind + " " + field).strip() : name.textValue(),
        entry.line(),
        field,
        change(entry, kind, subjects),
        count(entry, CEILING),
        count(entry, CRITICAL_CEILING));
  }

  private static UnaryOperator<JsonNode> change(Entry entry, String kind, Subjects subjects)
      throws CaseFileException {
    return switch (kind) {
      case "prefix" -> Noise.ofTexts(text(entry, kind)::concat);
      case "suffix" -> {
        String suffix = text(entry, kind);
        yield Noise.ofTexts(text -> text + suffix);
      }
      case "stripPunctuation" -> flag(entry, kind, Noise.ofTexts(Noise.STRIP_PUNCTUATION));
      case "joinFirstWords" -> flag(entry, kind, Noise.ofTexts(Noise.JOIN_FIRST_WORDS));
      case "dropMarks" -> flag(entry, kind, Noise.ofTexts(Noise::withoutMarks));
      case "shuffle" -> flag(entry, kind, Noise::shuffled);
      case "case" -> choice(entry, kind, Noise.CASES);
      case "whitespace" -> choice(entry, kind, Noise.WHITESPACE);
      case "replace" -> replacement(entry);
      case "shift" -> shift(entry);
      default -> OwnChange.load(entry, text(entry, kind), subjects);
    };
  }

  private static UnaryOperator<JsonNode> flag(
      Entry entry, String key, UnaryOperator<JsonNode> change) throws CaseFileException {
    entry.get(key, JsonNode::booleanValue, "true");
    return change;
  }

  private static UnaryOperator<JsonNode> choice(
      Entry entry, String key, Map<String, UnaryOperator<String>> choices)
      throws CaseFileException {
    String wanted = "one of " + Names.list(new TreeSet<>(choices.keySet()));
    JsonNode word = entry.get(key, value -> choices.containsKey(value.asText()), wanted);
    return Noise.ofTexts(requireNonNull(choices.get(word.asText())));
  }

  private static UnaryOperator<JsonNode> replacement(Entry entry) throws CaseFileException {
    try {
      return Noise.ofTexts(Noise.replacing(text(entry, "replace"), text(entry, "with")));
    } catch (PatternSyntaxException e) {
      throw entry.flaw("\"replace\" is no regular expression: " + e.getDescription());
    }
  }

  private static UnaryOperator<JsonNode> shift(Entry entry) throws CaseFileException {
    JsonNode by =
        entry.get(
            "shift",
            value -> value.isNumber() || value.asText().matches("[-+]?\\d{1,9}(\\.\\d{1,9})?%"),
            "a number, or a percentage like \"-1%\"");
    return Noise.shifting(new BigDecimal(by.asText().replace("%", "")), by.isTextual());
  }

  private static String text(Entry entry, String key) throws CaseFileException {
    return entry.get(key, JsonNode::isTextual, "a text").textValue();
  }

  private static @Nullable Integer count(Entry entry, String key) throws CaseFileException {
    JsonNode count =
        entry.find(
            key, value -> value.asText().matches("\\d{1,9}(\\.0+)?"), "a whole number, 0 or more");
    return count == null ? null : new BigDecimal(count.asText()).intValue();
  }
}
