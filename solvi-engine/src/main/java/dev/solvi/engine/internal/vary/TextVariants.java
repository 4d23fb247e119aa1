package dev.solvi.engine.internal.vary;

import dev.solvi.internal.json.Names;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.random.RandomGenerator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Changes to texts. They go by code points, and so work on any script. */
final class TextVariants {
  private static final List<String> CHARACTER_CLASSES =
      List.of(
          "abcdefghijklmnopqrstuvwxyz",
          "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
          "0123456789",
          ".,;:!?'\" ",
          "+-*/=%",
          "()",
          "[]",
          "{}",
          "<>");
  private static final List<String> UNUSUAL =
      List.of(
          "",
          " ",
          "\n",
          "0",
          "-1",
          "\u0130\u00df",
          "\u0928\u092e\u0938\u094d\u0924\u0947",
          "\ud83d\ude00",
          "%s\\",
          "(*[");
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}\\p{N}]+");
  private static final Pattern TOKEN = Pattern.compile(WORD + "|.", Pattern.DOTALL);
  private static final int MAX_WORDS = 40;
  private static final int MAX_REPEATED = 10_000;

  private final RandomGenerator random;
  private final int[] palette;

  TextVariants(RandomGenerator random, String palette) {
    this.random = random;
    this.palette = palette.codePoints().toArray();
  }

  /** Returns the text after one to three insertions, deletions or replacements. */
  String edited(String text) {
    var edited = new StringBuilder(text);
    for (int edits = random.nextInt(1, 4); edits > 0; edits--) {
      int start = boundary(edited, random.nextInt(edited.length() + 1));
      int kind = start == edited.length() ? 0 : random.nextInt(3);
      int end = kind == 0 ? start : edited.offsetByCodePoints(start, 1);
      edited.replace(start, end, kind == 1 ? "" : character(text));
    }
    return edited.toString();
  }

  /** Draws from the palette, or else from the class of one of the text's own characters. */
  String character(String text) {
    if (palette.length > 0) {
      return Character.toString(palette[random.nextInt(palette.length)]);
    }
    int own =
        text.isEmpty() ? 'a' : text.codePointAt(boundary(text, random.nextInt(text.length())));
    for (String characters : CHARACTER_CLASSES) {
      if (characters.indexOf(own) >= 0) {
        return String.valueOf(characters.charAt(random.nextInt(characters.length())));
      }
    }
    return Character.toString(own);
  }

  String edgeCase(String text) {
    return switch (random.nextInt(8)) {
      case 0 -> "";
      case 1 -> text.toUpperCase(Locale.ROOT);
      case 2 -> " " + text + " ";
      case 3 -> text.length() < MAX_REPEATED / 30 ? text.repeat(30) : text.toLowerCase(Locale.ROOT);
      case 4 -> cut(text);
      default -> unusual();
    };
  }

  String garbled(String text) {
    return random.nextBoolean() ? cut(text) : cut(text) + unusual() + edited(cut(text));
  }

  private String unusual() {
    return UNUSUAL.get(random.nextInt(UNUSUAL.size()));
  }

  private String cut(String text) {
    return text.substring(0, boundary(text, random.nextInt(Math.max(text.length(), 1))));
  }

  private static int boundary(CharSequence text, int index) {
    return index > 0 && index < text.length() && Character.isLowSurrogate(text.charAt(index))
        ? index - 1
        : index;
  }

  static List<String> words(String text) {
    return WORD.matcher(text).results().limit(MAX_WORDS).map(MatchResult::group).toList();
  }

  /** Returns the words and each other character, which together are the text. */
  static List<String> tokens(String text) {
    return TOKEN.matcher(text).results().map(MatchResult::group).toList();
  }

  static List<String> withoutEachWord(String text) {
    return WORD.matcher(text)
        .results()
        .limit(MAX_WORDS)
        .map(word -> text.substring(0, word.start()) + text.substring(word.end()))
        .toList();
  }

  /** Returns variants of a text with and without a word that the code looks for. */
  static List<String> towards(String text, String seen, String wanted) {
    var variants = new LinkedHashSet<String>();
    if (contains(text, wanted)) {
      variants.add(replaced(text, wanted, ""));
    }
    String misspelt = Names.nearest(wanted, words(text));
    if (misspelt != null) {
      variants.add(replaced(text, misspelt, wanted));
    }
    if (!seen.isEmpty() && contains(text, seen)) {
      variants.add(replaced(text, seen, wanted));
    }
    Collections.addAll(variants, wanted, text + " " + wanted, wanted + " " + text);
    variants.remove(text);
    return List.copyOf(variants);
  }

  /** Whether the code's text may have been made from the input's, by cutting or cleaning it. */
  static boolean mayComeFrom(String seen, String text) {
    if (seen.isEmpty() || text.isEmpty()) {
      return seen.isEmpty() && text.isBlank();
    }
    return contains(text, seen) || contains(seen, text) || letters(seen).equals(letters(text));
  }

  private static String letters(String text) {
    return String.join("", words(text.toLowerCase(Locale.ROOT)));
  }

  private static boolean contains(String text, String part) {
    return !part.isEmpty() && text.toLowerCase(Locale.ROOT).contains(part.toLowerCase(Locale.ROOT));
  }

  private static String replaced(String text, String part, String by) {
    return Pattern.compile(part, Pattern.LITERAL | Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE)
        .matcher(text)
        .replaceAll(Matcher.quoteReplacement(by));
  }
}
