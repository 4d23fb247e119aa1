package dev.solvi.launcher;

import dev.solvi.engine.internal.files.FileGlob;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SourceSpec;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The values that an option takes, and how they are read.
 *
 * @param expected completes the message "solvi.name must be ..."
 */
public record OptionType<T>(Shape shape, String expected, Parser<T> parser) {
  /** What a front end has to know to collect a value. */
  public enum Shape {
    SINGLE,
    /** A single value that may be a URL with a password. */
    LOCATION,
    FLAG,
    LIST
  }

  /** Reads a value. */
  public interface Parser<T> {
    /**
     * Returns the value, or null if it is invalid.
     *
     * @param entries exactly one, unless the shape is a list
     * @param base the folder from which a relative path starts
     */
    @Nullable T parse(List<String> entries, Path base);
  }

  /** One of several equal shares of a baseline, counted from 1. */
  record Shard(int number, int of) {}

  private static final Pattern FRACTION = Pattern.compile("([1-9]\\d{0,5})/([1-9]\\d{0,5})");

  /** A text as it is given, since its blanks may matter. */
  static final OptionType<String> TEXT =
      new OptionType<>(Shape.SINGLE, "a text", (entries, base) -> entries.get(0));

  static final OptionType<List<String>> TEXTS =
      new OptionType<>(
          Shape.LIST,
          "a list",
          (entries, base) ->
              entries.stream().filter(entry -> !entry.isBlank()).map(String::strip).toList());

  static final OptionType<Boolean> FLAG =
      new OptionType<>(
          Shape.FLAG, "true or false", (entries, base) -> flag(entries.get(0).strip()));

  static final OptionType<Path> PATH = single("a path", OptionType::path);

  /** A store or a file of decisions: an absolute path, or a URL as it is given. */
  static final OptionType<String> LOCATION =
      new OptionType<>(
          Shape.LOCATION,
          "a path or a JDBC URL",
          (entries, base) -> location(entries.get(0).strip(), base));

  /** A location, or true for the subject's own store. */
  static final OptionType<String> LOCATION_OR_OWN =
      new OptionType<>(
          Shape.LOCATION,
          "a path, a JDBC URL or true",
          (entries, base) ->
              entries.get(0).strip().equals(Request.OWN_STORE)
                  ? Request.OWN_STORE
                  : LOCATION.parser().parse(entries, base));

  static final OptionType<Integer> COUNT = count("a whole number, 0 or more", 0, Integer.MAX_VALUE);

  static final OptionType<Integer> POSITIVE =
      count("a whole number, 1 or more", 1, Integer.MAX_VALUE);

  static final OptionType<Long> INTEGER =
      single("a whole number of up to 18 digits", (text, base) -> integer(text));

  static final OptionType<Double> PERCENTAGE =
      single(
          "a number from 0 to 100, such as 0.5",
          (text, base) -> number(text.replaceFirst(" ?%$", ""), 100));

  static final OptionType<Double> PROPORTION =
      single("a number from 0 to 1, such as 0.05", (text, base) -> number(text, 1));

  /** A number from 0 to 1, or off, which tolerates any difference. */
  static final OptionType<Double> TOLERANCE =
      single(
          "a number from 0 to 1, such as 0.5",
          (text, base) ->
              text.equals("off") ? Double.valueOf(Double.POSITIVE_INFINITY) : number(text, 1));

  static final OptionType<Shard> SHARE =
      single("like 2/8, from 1/8 to 8/8", (text, base) -> shard(text));

  static OptionType<Integer> between(int min, int max) {
    return count(String.format(Locale.ROOT, "a whole number from %,d to %,d", min, max), min, max);
  }

  /** Takes one of the words in any case, and gives it as it is listed. None means the first. */
  static OptionType<String> oneOf(String... words) {
    return single(
        String.join(" or ", words),
        (text, base) ->
            Stream.of(words)
                .filter(word -> text.isEmpty() || text.equalsIgnoreCase(word))
                .findFirst()
                .orElse(null));
  }

  private static OptionType<Integer> count(String expected, int min, int max) {
    return single(
        expected,
        (text, base) -> {
          int count = text.matches("\\d{1,9}") ? Integer.parseInt(text) : -1;
          return count >= min && count <= max ? count : null;
        });
  }

  private static <T> OptionType<T> single(
      String expected, BiFunction<String, Path, @Nullable T> parser) {
    return new OptionType<>(
        Shape.SINGLE, expected, (entries, base) -> parser.apply(entries.get(0).strip(), base));
  }

  static Path path(String text, Path base) {
    return base.resolve(text).toAbsolutePath().normalize();
  }

  private static String location(String text, Path base) {
    String bare = text.replaceFirst("^jdbc:sqlite:", "");
    if (SourceSpec.isUrl(bare)) {
      return bare;
    }
    File file = new File(bare).isAbsolute() ? new File(bare) : new File(base.toFile(), bare);
    FileGlob glob = FileGlob.in(file.getAbsolutePath());
    return glob != null ? glob.toString() : path(bare, base).toString();
  }

  private static @Nullable Boolean flag(String text) {
    return text.matches("(?i)true|false") ? Boolean.valueOf(text) : null;
  }

  private static @Nullable Long integer(String text) {
    try {
      return Long.valueOf(text);
    } catch (NumberFormatException e) {
      return null;
    }
  }

  private static @Nullable Double number(String text, int max) {
    return text.matches("\\d*\\.?\\d+") && Double.parseDouble(text) <= max
        ? Double.valueOf(text)
        : null;
  }

  private static @Nullable Shard shard(String text) {
    Matcher parts = FRACTION.matcher(text);
    if (!parts.matches()) {
      return null;
    }
    var shard = new Shard(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
    return shard.number() <= shard.of() ? shard : null;
  }
}
