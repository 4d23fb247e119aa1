package dev.solvi.regions.internal.pairs;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The parameters of generated decisions, each with random values from its whole type. */
@SuppressWarnings("ImmutableEnumChecker") // the functions hold no state
enum Input {
  AMOUNT("int", Input::anyInt),
  MONTHS("int", Input::anyInt),
  RATIO("double", random -> pick(random, Double.NaN, -0.0, 0.45, 1e300, random.nextDouble())),
  PRICE("BigDecimal", orNull(Input::anyDecimal)),
  CODE("String", orNull(Input::anyText)),
  START("LocalDate", orNull(Input::anyDate)),
  TIER("Tier", orNull(random -> pick(random, "BASIC", "SILVER", "GOLD"))),
  AGE("Integer", orNull(Input::anyInt)),
  DEBTS("List<Integer>", listOf(Input::anyInt)),
  LINES("List<Line>", listOf(random -> new Line(anyInt(random), anyDecimal(random))));

  /** The key, among the inputs' values, of what the bureau answers. */
  static final String SCORE = "score";

  /** A line's values, from which each build's own {@code Line} is made. */
  record Line(int units, BigDecimal cost) {}

  final String type;
  private final Function<Random, Object> values;

  Input(String type, Function<Random, Object> values) {
    this.type = type;
    this.values = values;
  }

  static List<Input> usedBy(String code) {
    return Stream.of(values())
        .filter(input -> Pattern.compile("\\b" + input.key() + "\\b").matcher(code).find())
        .toList();
  }

  String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  Object any(Random random) {
    return values.apply(random);
  }

  static int anyInt(Random random) {
    return pick(
        random,
        random.nextInt(),
        random.nextInt(-20, 20),
        random.nextInt(1000),
        random.nextInt(1000),
        pick(random, Integer.MIN_VALUE, Integer.MAX_VALUE));
  }

  private static BigDecimal anyDecimal(Random random) {
    var digits = new BigInteger(pick(random, 1, 8, 17, 24, 90), random);
    return new BigDecimal(random.nextInt(5) == 0 ? digits.negate() : digits, random.nextInt(-2, 9));
  }

  private static String anyText(Random random) {
    String word = pick(random, "", " ", "DE", "de", "VIP", "\u2003", "İ", "\uD83D\uDE00");
    return pick(random, word, word + pick(random, "VIP", "DE"), word.repeat(random.nextInt(5000)));
  }

  private static LocalDate anyDate(Random random) {
    return pick(
        random,
        LocalDate.ofEpochDay(random.nextInt(-60_000, 100_000)),
        LocalDate.ofEpochDay(random.nextInt(17_000, 22_000)),
        LocalDate.ofEpochDay(random.nextInt()),
        pick(random, LocalDate.MIN, LocalDate.MAX));
  }

  private static Function<Random, Object> orNull(Function<Random, Object> values) {
    return random -> random.nextInt(12) == 0 ? null : values.apply(random);
  }

  private static Function<Random, Object> listOf(Function<Random, Object> elements) {
    return orNull(
        random -> {
          Function<Random, Object> each = random.nextInt(8) == 0 ? orNull(elements) : elements;
          int size = random.nextInt(pick(random, 4, 12, 120));
          return Stream.generate(() -> each.apply(random)).limit(size).toList();
        });
  }

  @SafeVarargs
  private static <T> T pick(Random random, T... options) {
    return options[random.nextInt(options.length)];
  }
}
