package dev.solvi.regions.internal.library;

import dev.solvi.regions.internal.smt.SmtEncoding;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Op;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Says whether a pattern is found in a text as whether the whole text matches a wider one. */
final class RegexConditions {
  private static final String ANYTHING = "[\\s\\S]*";
  private static final String IGNORING_CASE = "(?i)";

  private RegexConditions() {}

  /** Returns null if the solver would not understand the condition. */
  static @Nullable Term of(Pattern pattern, String search, Term text) {
    String regex = pattern.pattern();
    boolean ignoresCase = pattern.flags() == Pattern.CASE_INSENSITIVE;
    boolean inline = regex.startsWith(IGNORING_CASE);
    String flags = ignoresCase || inline ? IGNORING_CASE : "";
    String body = inline ? regex.substring(IGNORING_CASE.length()) : regex;
    if ((pattern.flags() != 0 && !ignoresCase) || !SmtEncoding.understands(body)) {
      return null;
    }
    if (search.equals("matches")) {
      return matches(text, flags + body);
    }

    boolean fromTheStart = body.startsWith("^");
    boolean toTheEnd = body.matches("(?s)(?:\\\\.|[^\\\\])*\\$");
    if ((fromTheStart || toTheEnd) && hasOuterAlternatives(body)) {
      return null;
    }
    String start =
        flags
            + (fromTheStart || search.equals("lookingAt") ? "" : ANYTHING)
            + "(?:"
            + body.substring(fromTheStart ? 1 : 0, body.length() - (toTheEnd ? 1 : 0))
            + ")";
    if (!toTheEnd) {
      return matches(text, start + ANYTHING);
    }
    // A $ also stands before a last line break, but not inside CR LF.
    Term endsInCrLf = Terms.apply(Op.ENDS_WITH, Sort.BOOL, text, Terms.of("\r\n"));
    return Conditions.or(
        matches(text, start + "(?:\\r\\n|[\\r\\u0085\\u2028\\u2029])?"),
        Conditions.and(matches(text, start + "\\n"), Conditions.not(endsInCrLf)));
  }

  /** Whether a match may leave a group unset. It errs towards yes. */
  static boolean mayLeaveOutAGroup(Pattern pattern) {
    return (pattern.flags() & Pattern.COMMENTS) != 0
        || Pattern.compile("\\)(?:[?*]|\\{0)|\\(\\?(?!:|<\\w)|\\||\\\\E")
            .matcher(pattern.pattern())
            .find();
  }

  private static boolean hasOuterAlternatives(String regex) {
    int depth = 0;
    for (char each : regex.replaceAll("\\\\.", "").replaceAll("\\[[^]]*]", "").toCharArray()) {
      depth += each == '(' ? 1 : each == ')' ? -1 : 0;
      if (each == '|' && depth == 0) {
        return true;
      }
    }
    return false;
  }

  private static Term matches(Term text, String regex) {
    return Terms.detailed(Op.MATCHES, Sort.BOOL, regex, text);
  }
}
