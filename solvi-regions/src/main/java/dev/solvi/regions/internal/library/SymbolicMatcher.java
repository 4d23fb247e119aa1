package dev.solvi.regions.internal.library;

import static java.util.Objects.requireNonNullElse;

import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.LibraryCall;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.PureFunction;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A matcher on a text that depends on the input. The solver understands its first search. Each
 * other result is a function of the text that repeats the searches so far, of which the solver
 * knows only that equal texts give equal results.
 */
final class SymbolicMatcher {
  private final SymbolicMachine machine;
  private final Pattern pattern;
  private final Term text;
  private final List<String> searches = new ArrayList<>();
  private Term found = Conditions.FALSE;

  /** Whether a replacement has moved the matcher in a way that the searches do not show. */
  private boolean replaced;

  SymbolicMatcher(SymbolicMachine machine, Pattern pattern, Term text) {
    this.machine = machine;
    this.pattern = pattern;
    this.text = text;
  }

  /** Returns the result of a call on the matcher, or null if that has no model. */
  @Nullable ConcolicValue apply(LibraryCall call) {
    return switch (replaced ? "" : call.form()) {
      case "matches/1", "find/1", "lookingAt/1" -> next(call.name());
      case "groupCount/1" -> ConcolicValue.of(call.execute());
      case "group/1", "start/1", "end/1" -> ofAGroup(call.name(), 0);
      case "group/2", "start/2", "end/2" ->
          ofAGroup(call.name(), machine.concretize(call.get(1)).nonNull());
      case "replaceAll/2", "replaceFirst/2" -> replace(call.name(), call.get(1));
      default -> null;
    };
  }

  /** Searches as {@code matches}, {@code find} or {@code lookingAt} does. */
  ConcolicValue next(String search) {
    Term understood = searches.isEmpty() ? RegexConditions.of(pattern, search, text) : null;
    searches.add(search);
    found = understood != null ? understood : result("", Sort.BOOL, false, matcher -> true);
    String format = "%s." + String.join(".", searches) + "(%s)";
    found = Terms.named(found, format, text, Terms.of(pattern.pattern()));
    return machine.value(found);
  }

  private ConcolicValue ofAGroup(String part, Object group) {
    machine.require(found, IllegalStateException::new);
    Function<Matcher, Object> start =
        matcher ->
            group instanceof String name ? matcher.start(name) : matcher.start((Integer) group);
    Function<Matcher, Object> end =
        matcher -> group instanceof String name ? matcher.end(name) : matcher.end((Integer) group);
    String call = "." + part + "(" + group + ")";
    if (!part.equals("group")) {
      return machine.value(result(call, Sort.INT, -1, part.equals("start") ? start : end));
    }

    Term absent =
        result(call + " == null", Sort.BOOL, false, matcher -> start.apply(matcher).equals(-1));
    machine.value(absent); // throws if the pattern lacks that group
    if (!group.equals(0) && RegexConditions.mayLeaveOutAGroup(pattern) && machine.decide(absent)) {
      return ConcolicValue.NULL;
    }
    Function<Matcher, Object> content =
        matcher ->
            requireNonNullElse(
                group instanceof String name ? matcher.group(name) : matcher.group((Integer) group),
                "");
    return machine.value(result(call, Sort.TEXT, "", content));
  }

  /** Returns null unless the replacement is a constant that no match can make invalid. */
  @Nullable ConcolicValue replace(String how, ConcolicValue replacement) {
    if (replacement.isSymbolic() || !(replacement.object() instanceof String by) || !isValid(by)) {
      return null;
    }
    replaced = true;
    String format = "%s." + how + "(" + quoted(pattern.pattern()) + ", " + quoted(by) + ")";
    PureFunction function =
        PureFunction.of(
            List.of(pattern.pattern(), pattern.flags(), how, by),
            format,
            texts -> {
              Matcher matcher = pattern.matcher((String) texts.get(0));
              return how.equals("replaceAll") ? matcher.replaceAll(by) : matcher.replaceFirst(by);
            });
    return machine.value(Terms.call(function, Sort.TEXT, text));
  }

  private boolean isValid(String replacement) {
    int groups = Math.min(9, pattern.matcher("").groupCount());
    return replacement.matches("(?s)([^$\\\\]|\\\\.|\\$[0-" + groups + "])*");
  }

  /** Returns a function of the matcher after the searches so far, if the last one has matched. */
  private Term result(String call, Sort sort, Object otherwise, Function<Matcher, Object> part) {
    List<String> made = List.copyOf(searches);
    String format = "%s." + String.join(".", made) + "(" + quoted(pattern.pattern()) + ")" + call;
    PureFunction function =
        PureFunction.of(
            List.of(pattern.pattern(), pattern.flags(), made, call),
            format,
            texts -> {
              Matcher matcher = pattern.matcher((String) texts.get(0));
              boolean matched = false;
              for (String search : made) {
                matched =
                    search.equals("find")
                        ? matcher.find()
                        : search.equals("matches") ? matcher.matches() : matcher.lookingAt();
              }
              return matched ? part.apply(matcher) : otherwise;
            });
    return Terms.call(function, sort, text);
  }

  private static String quoted(String constant) {
    return Terms.of(constant).toString().replace("%", "%%");
  }
}
