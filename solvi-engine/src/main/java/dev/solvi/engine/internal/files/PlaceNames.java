package dev.solvi.engine.internal.files;

import static java.util.stream.Collectors.toSet;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What reports may show of the name of a baseline's file, folder or sheet, which may be a
 * customer's: days, counters, the words that any export has, and those that the user has typed.
 */
public final class PlaceNames {
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}\\p{M}]+");
  private static final Pattern USUAL =
      Pattern.compile(
          "(app|application|server|service|out|std(out|err)|gc|log|part|chunk|batch|export|data|dump"
              + "|decision|answer|input|result|event|request|audit|baseline|prod|production|main|old"
              + "|new|archive|sheet|table|tabelle|feuil|note|rate|summary|total|week|q"
              + "|csv|tsv|txt|(nd)?jsonl?|xls[xmb]?|ods|parquet|snappy|zstd?|gz|zip|tar|db|head"
              + "|jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?"
              + "|sep(tember)?|oct(ober)?|nov(ember)?|dec(ember)?)s?\\d{0,2}");

  /** Up to two digits, or a year, a day or an hour without separators. */
  private static final Pattern COUNTER_OR_DAY =
      Pattern.compile(
          "0*\\d{1,2}(t\\d\\d)?|20[0-3]\\d((0\\d|1[0-2])([0-3]\\d(t?[0-2]\\d(\\d{2,4}z?)?)?)?)?");

  private static final Pattern BEFORE_A_COUNTER = Pattern.compile("(?s).*(part-|\\.log\\.)");

  private final Set<String> typed;

  /** Takes the baseline's location, as reports show it anyway. */
  public PlaceNames(String location) {
    this.typed = WORD.matcher(location).results().map(word -> key(word.group())).collect(toSet());
  }

  /** Returns one name with a {@code *} for each run of other words. */
  public String masked(String name) {
    var masked = new StringBuilder();
    int end = 0;
    boolean hiding = false;
    for (Matcher word = WORD.matcher(name); word.find(); end = word.end()) {
      boolean hidden = !isShown(key(word.group()), name.substring(0, word.start()));
      if (!(hidden && hiding)) {
        masked.append(name, end, word.start()).append(hidden ? "*" : word.group());
      }
      hiding = hidden;
    }
    return masked.append(name, end, name.length()).toString();
  }

  private boolean isShown(String word, String before) {
    return typed.contains(word)
        || USUAL.matcher(word).matches()
        || COUNTER_OR_DAY.matcher(word).matches()
        || (word.matches("\\d{3,5}") && BEFORE_A_COUNTER.matcher(before).matches());
  }

  private static String key(String word) {
    return word.toLowerCase(Locale.ROOT);
  }
}
