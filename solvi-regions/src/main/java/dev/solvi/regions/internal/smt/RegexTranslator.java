package dev.solvi.regions.internal.smt;

import static dev.solvi.regions.internal.smt.SmtProblem.s;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Translates the regular part of Java's patterns: no look-arounds, back-references or inner
 * anchors, and no flag but a leading {@code (?i)}.
 */
final class RegexTranslator {
  /** A class or an escape that stands for one character, whose members Java itself can list. */
  private static final Pattern ONE =
      Pattern.compile(
          "\\[\\^?(?:\\\\.|[^\\[\\]\\\\])+]|\\\\[pP]\\{\\w+}|\\\\u\\p{XDigit}{4}|\\\\[dDsSwWtnr\\W]|[^\\\\\\[\\](){}*+?|^$]");

  private static final Pattern TIMES =
      Pattern.compile("(?:([*+?])|\\{(\\d+)(,(\\d*))?})\\??(?!\\+)");
  private static final Map<String, Optional<String>> TRANSLATED = new ConcurrentHashMap<>();

  /** The properties that no character beyond ASCII has. */
  private static final String ASCII_ONLY = "(Lower|Upper|ASCII|Alpha|Digit|Alnum|Punct|XDigit)}";

  private static final String IGNORING_CASE = "(?i)";

  private final String pattern;
  private final int flags;
  private int at;

  private RegexTranslator(String whole) {
    boolean ignoresCase = whole.startsWith(IGNORING_CASE);
    this.flags = ignoresCase ? Pattern.CASE_INSENSITIVE : 0;
    this.pattern =
        whole
            .substring(ignoresCase ? IGNORING_CASE.length() : 0)
            .replaceFirst("^\\^", "")
            .replaceFirst("(?s)^((?:\\\\.|[^\\\\])*)\\$\\z", "$1");
  }

  static Optional<String> translate(String pattern) {
    return TRANSLATED.computeIfAbsent(
        pattern,
        unused -> {
          var regex = new RegexTranslator(pattern);
          String translated = regex.alternatives();
          return regex.at == regex.pattern.length() ? Optional.of(translated) : Optional.empty();
        });
  }

  /**
   * Whether it may matter that Java takes a surrogate pair for one character, and the translation
   * for two. It does not where any number of all but a few chars may stand.
   */
  static boolean countsSurrogates(String pattern) {
    return ONE.matcher(pattern)
        .results()
        .anyMatch(
            one -> {
              Predicate<String> admits = Pattern.compile(one.group()).asMatchPredicate();
              boolean byProperty = one.group().matches("(?s).*\\\\[pP]\\{(?!" + ASCII_ONLY + ").*");
              return byProperty
                  || one.group().chars().anyMatch(c -> Character.isSurrogate((char) c))
                  || (admits.test("\ud800") && !pattern.startsWith("*", one.end()));
            });
  }

  /** Reads as far as it understands. */
  private String alternatives() {
    String sequence = "(str.to_re \"\")";
    for (String atom = atom(); atom != null; atom = atom()) {
      sequence = s("re.++", sequence, repeated(atom));
    }
    return take("|") ? s("re.union", sequence, alternatives()) : sequence;
  }

  private @Nullable String atom() {
    int start = at;
    if (take("(?:") || take("(")) {
      String group = alternatives();
      if (take(")")) {
        return group;
      }
      at = start;
      return null;
    }
    Matcher one = ONE.matcher(pattern).region(at, pattern.length());
    if (!one.lookingAt()) {
      return null;
    }
    at = one.end();
    return members(one.group());
  }

  private String repeated(String atom) {
    Matcher times = TIMES.matcher(pattern).region(at, pattern.length());
    if (!times.lookingAt()) {
      return atom;
    }
    at = times.end();
    if (times.group(1) != null) {
      return s(times.group(1).equals("?") ? "re.opt" : "re." + times.group(1), atom);
    }
    String least = times.group(2);
    boolean open = "".equals(times.group(4));
    String most = times.group(3) == null || open ? least : times.group(4);
    String bounded = s(s("_ re.loop", least, most), atom);
    return open ? s("re.++", bounded, s("re.*", atom)) : bounded;
  }

  private String members(String single) {
    if (flags == 0 && single.matches("[\\w -]")) {
      return s("str.to_re", SmtProblem.text(single));
    }
    Matcher matcher = Pattern.compile(single, flags).matcher("");
    var ranges = new ArrayList<>(List.of("re.none", "re.none"));
    int from = -1;
    for (int c = 0; c <= Character.MAX_VALUE + 1; c++) {
      boolean member =
          c <= Character.MAX_VALUE && matcher.reset(String.valueOf((char) c)).matches();
      if (!member && from >= 0) {
        String first = SmtProblem.text(Character.toString(from));
        ranges.add(s("re.range", first, SmtProblem.text(Character.toString(c - 1))));
      }
      from = !member ? -1 : from < 0 ? c : from;
    }
    return s("re.union", ranges.toArray(String[]::new));
  }

  private boolean take(String text) {
    boolean found = pattern.startsWith(text, at);
    at += found ? text.length() : 0;
    return found;
  }
}
