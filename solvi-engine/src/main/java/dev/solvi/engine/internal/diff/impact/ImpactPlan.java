package dev.solvi.engine.internal.diff.impact;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.engine.internal.diff.impact.ImpactSample.AmountCell;
import dev.solvi.engine.internal.diff.impact.ImpactSample.Cell;
import dev.solvi.engine.internal.diff.impact.ImpactSample.Fate;
import dev.solvi.engine.internal.diff.impact.ImpactSample.Mark;
import dev.solvi.engine.internal.diff.impact.ImpactSample.Move;
import dev.solvi.engine.internal.diff.impact.ImpactSample.Sum;
import dev.solvi.engine.internal.model.AnswerSpellings;
import dev.solvi.engine.internal.model.AnswerWords;
import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.engine.internal.protocol.ImpactSettings;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.ValueMatcher;
import dev.solvi.internal.json.ValuePath;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The figures that a diff is asked for, and how to take them of a decision. Thread-safe. */
public final class ImpactPlan {
  /** The name under which right and wrong answers are marked. */
  static final String TRUTH = "solvi.truth";

  /** The name under which a true outcome is marked that is no answer at all. */
  static final String LABEL = "solvi.truth: label";

  final List<SegmentField> by;
  final Map<String, ValuePath> sums = new LinkedHashMap<>();
  final @Nullable QuestionPair favourable;
  final @Nullable QuestionPair truth;
  final List<ImpactLimit> limits;

  private final List<QuestionPair> named;
  private final ValuePath truthField;
  private final Map<String, AnswerWalk.Node> roots = new ConcurrentHashMap<>();

  /**
   * Reads the settings.
   *
   * @throws GoalException if one cannot be read, or needs another
   */
  public ImpactPlan(ImpactSettings settings) {
    by = settings.by().stream().map(SegmentField::new).toList();
    if (by.stream().map(field -> Names.key(field.name)).distinct().count() < by.size()) {
      throw new GoalException("solvi.by names a field twice; name each once");
    }
    settings.sum().forEach(field -> sums.put(field, ValuePath.parse(field)));
    favourable =
        settings.favourable() == null
            ? null
            : QuestionPair.parse("favourable", settings.favourable(), "outcome:APPROVE");
    truth =
        settings.truth() == null
            ? null
            : QuestionPair.parse("truth", settings.truth(), "outcome:trueOutcome");
    truthField = truth == null ? ValuePath.ROOT : ValuePath.parse(truth.value());
    limits = settings.limits().stream().map(ImpactLimit::parse).toList();
    limits.forEach(limit -> limit.requireSettings(by, sums.keySet(), favourable, truth != null));
    named =
        limits.stream().filter(ImpactLimit::isOfARate).map(ImpactLimit::answer).distinct().toList();
  }

  /**
   * Returns the fields that make segments, are added up or give their currency, or hold the true
   * outcome.
   */
  public List<ValuePath> fields() {
    return Stream.of(
            by.stream().map(field -> field.path),
            sums.values().stream(),
            Stream.of(truthField, sums.isEmpty() ? ValuePath.ROOT : ValuePath.of("currency")))
        .flatMap(paths -> paths)
        .filter(path -> !path.isRoot())
        .toList();
  }

  /** Returns what a decision adds to the figures. */
  public ImpactSample sample(ImpactInput input) {
    var marks = new ArrayList<Mark>(4);
    marks.add(new Mark(Mark.Kind.SYSTEM, input.system()));
    var segment = new ArrayList<String>(by.size());
    for (SegmentField field : by) {
      JsonNode value = input.field(field.path);
      String name = field.segmentOf(value);
      if (!value.isMissingNode()) {
        marks.add(
            new Mark(name == null ? Mark.Kind.UNFIT : Mark.Kind.FOUND, "solvi.by: " + field.name));
      }
      segment.add(name == null ? SegmentField.NONE : name);
    }
    var sample = new ImpactSample(new Cell(segment, fate(input)));
    sample.marks.addAll(marks);
    String currency = input.inputCurrency();
    new AnswerWalk(input, currency)
        .addTo(
            sample,
            roots.computeIfAbsent(
                input.system(), system -> new AnswerWalk.Node(system, ValuePath.ROOT)));
    sums.forEach((field, path) -> addAmounts(sample, input, field, path, currency));
    for (QuestionPair answer : named) {
      if (isAnOption(answer, input)) {
        sample.marks.add(new Mark(Mark.Kind.FOUND, option(answer)));
      }
    }
    if (truth != null) {
      addTruth(sample, input, truth);
    }
    return sample;
  }

  /** Returns the name under which it is marked that the code has an answer. */
  static String option(QuestionPair answer) {
    return "answer " + answer;
  }

  private static boolean isAnOption(QuestionPair answer, ImpactInput input) {
    return isAnOption(
        TextNode.valueOf(answer.value()), ImpactInput.valueAt(answer.path(), input.after()));
  }

  /** Whether an enum constant or a boolean could also have been another value. */
  private static boolean isAnOption(JsonNode value, JsonNode given) {
    return AnswerSpellings.ofItsType(given).stream()
        .anyMatch(option -> agree(TextNode.valueOf(option), value));
  }

  private Fate fate(ImpactInput input) {
    if (favourable == null || !isAsked(favourable, input)) {
      return new Fate(input.changed(), false, false, false);
    }
    return new Fate(
        input.changed(), true, gives(input.before(), favourable), gives(input.after(), favourable));
  }

  private static boolean isAsked(QuestionPair pair, ImpactInput input) {
    return !ImpactInput.valueAt(pair.path(), input.after()).isMissingNode()
        || !ImpactInput.valueAt(pair.path(), input.before()).isMissingNode()
        || Names.match(pair.path().segments().get(0).name(), input.questions()) != null;
  }

  private static boolean gives(JsonNode answers, QuestionPair pair) {
    return agree(ImpactInput.valueAt(pair.path(), answers), TextNode.valueOf(pair.value()));
  }

  private static boolean agree(JsonNode answer, JsonNode wanted) {
    if (answer.isContainerNode() || wanted.isContainerNode()) {
      return ValueMatcher.EXACT.agree(wanted, answer);
    }
    BigDecimal number = answer.isNumber() ? Amounts.number(wanted) : null;
    if (number != null) {
      return Json.isFinite(answer) && number.compareTo(answer.decimalValue()) == 0;
    }
    JsonNode flag =
        answer.isBoolean() || AnswerWords.BOOLEANS.contains(answer.asText())
            ? flag(wanted)
            : wanted;
    return !answer.isMissingNode() && QuestionPair.alike(answer.asText(), flag.asText());
  }

  /** Returns a value as a boolean if it spells one, as exports do with 1 and 0. */
  private static JsonNode flag(JsonNode value) {
    return switch (value.asText().toLowerCase(Locale.ROOT)) {
      case "true", "yes", "1" -> BooleanNode.TRUE;
      case "false", "no", "0" -> BooleanNode.FALSE;
      default -> value;
    };
  }

  private static void addAmounts(
      ImpactSample sample, ImpactInput input, String field, ValuePath path, String outer) {
    var amounts = new HashMap<String, BigDecimal>(2);
    var kinds = new HashSet<Mark.Kind>(2);
    BiConsumer<String, JsonNode> adder =
        (currency, value) -> {
          BigDecimal number = Amounts.number(value);
          kinds.add(number == null ? Mark.Kind.UNFIT : Mark.Kind.FOUND);
          if (number != null) {
            amounts.merge(currency, number, BigDecimal::add);
          }
        };
    Amounts.each(path, input.state(), outer, adder);
    if (kinds.isEmpty()) {
      Amounts.each(ValuePath.ROOT, input.beside().apply(path), outer, adder);
    }
    kinds.forEach(kind -> sample.marks.add(new Mark(kind, "solvi.sum: " + field)));
    List<Move> moves =
        input.changed()
            ? sample.moves.stream().filter(Move::isChange).sorted(Move.ORDER).toList()
            : List.of();
    amounts.forEach(
        (currency, amount) ->
            sample.amounts.put(
                new AmountCell(field, currency, sample.cell.segment(), input.changed(), moves),
                new Sum(1, amount)));
  }

  private void addTruth(ImpactSample sample, ImpactInput input, QuestionPair pair) {
    JsonNode known = input.field(truthField);
    if (known.isMissingNode()
        || known.isNull()
        || (known.isTextual() && known.asText().isBlank())
        || !isAsked(pair, input)) {
      return;
    }
    JsonNode before = ImpactInput.valueAt(pair.path(), input.before());
    JsonNode after = ImpactInput.valueAt(pair.path(), input.after());
    QuestionPair flagged = flaggedAnswer(pair, known, before, after);
    boolean then =
        flagged == null
            ? agree(before, known)
            : gives(input.before(), flagged) == flag(known).booleanValue();
    boolean now =
        flagged == null
            ? agree(after, known)
            : gives(input.after(), flagged) == flag(known).booleanValue();
    if (flagged == null && !then && !now && isNoAnswer(known, after)) {
      sample.marks.add(new Mark(Mark.Kind.UNFIT, LABEL));
    }
    Mark.Kind kind =
        then == now
            ? (now ? Mark.Kind.RIGHT : Mark.Kind.WRONG)
            : now ? Mark.Kind.BETTER : Mark.Kind.WORSE;
    sample.marks.add(new Mark(kind, TRUTH));
  }

  /**
   * For a question with words for answers, a flag says whether the favourable one was right.
   * Returns that one, or null if the true outcome is itself an answer.
   */
  private @Nullable QuestionPair flaggedAnswer(
      QuestionPair pair, JsonNode known, JsonNode before, JsonNode after) {
    boolean byFlag =
        favourable != null
            && flag(known).isBoolean()
            && QuestionPair.names(favourable.path(), pair.question())
            && !flag(TextNode.valueOf(favourable.value())).isBoolean()
            && Stream.of(before, after)
                .noneMatch(answer -> answer.isNumber() || flag(answer).isBoolean())
            && !isAnOption(known, after);
    return byFlag ? favourable : null;
  }

  private static boolean isNoAnswer(JsonNode known, JsonNode given) {
    return !AnswerSpellings.ofItsType(given).isEmpty()
        && !isAnOption(known, given)
        && !QuestionPair.alike(known.asText(), AnswerWords.ABSTAIN);
  }
}
