package dev.solvi.internal.calls;

import java.lang.reflect.Method;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Tells a call's effect from its name and types. What is not clearly a read is compared, so that a
 * write with an unusual name cannot vanish unseen.
 */
final class CallEffects {
  private static final Pattern OBSERVERS =
      Pattern.compile(".*(Logger|Logging|Metrics?|MeterRegistry|Tracer|Telemetry)|Log");

  /** A {@code ConsentLog} or a {@code UsageMeter} keeps records, so only its method can tell. */
  private static final Pattern PERHAPS_OBSERVERS = Pattern.compile(".*(Log|Meters?|Stats)");

  private static final Set<String> LEVELS = words("trace debug info warn warning error");

  /** Such a log is a business record. */
  private static final Pattern RECORDS =
      Pattern.compile(".*(Audit|Transaction|Event|Payment|Decision).*");

  private static final Set<String> WRITES =
      words(
          "save insert update upsert merge persist store delete remove flush put add append create"
              + " send publish emit enqueue notify write set increment decrement");

  /** These write too, but their result is a verdict on their arguments, and no echo of them. */
  private static final Set<String> ORDERS =
      words(
          "charge pay book reserve debit refund transfer submit post cancel authorize capture issue"
              + " disburse withdraw deposit place order register block lock release approve execute"
              + " apply adjust assign change grant revoke waive reset raise lower increase decrease mark"
              + " activate deactivate suspend allocate award redeem consume");

  private static final Set<String> READS =
      words(
          "find get read load query count exists is has can contains fetch lookup look search"
              + " select list stream retrieve sum total check verify validate calculate compute"
              + " estimate evaluate resolve convert current latest last all by of for score rate"
              + " rates price prices balance limit report rating status history quote amount level"
              + " tier profile risk exposure stock available now today");

  /** These are also what one does to something, as in {@code reportFraud}. */
  private static final Set<String> ALSO_VERBS = words("report rate limit stock balance resolve");

  private static final Set<String> LINKS = words("for of by at on");

  /** What a name may end with after its criteria, as {@code findByIdAndDelete} does. */
  private static final Set<String> FOLLOW_UPS = words("delete remove update modify replace");

  private CallEffects() {}

  static CallEffect of(Class<?> collaborator, Method method, boolean givesNothing) {
    CallEffect.Declared declared = method.getAnnotation(CallEffect.Declared.class);
    List<String> words = wordsOf(method);
    String verb = words.get(0);
    if (declared != null) {
      return declared.value();
    } else if (givesNothing) {
      return onlyObserves(collaborator, verb) && !takesCode(method)
          ? CallEffect.NONE
          : CallEffect.WRITE;
    } else if (WRITES.contains(verb) || hasAnnotation(method, "Modifying")) {
      return CallEffect.WRITE;
    } else if (ORDERS.contains(verb)
        || doesASecondThing(words)
        || hasAnnotation(
            method,
            "(Post|Put|Patch|Delete)(Mapping|Exchange)|POST|PUT|PATCH|DELETE|Insert|Update|Delete")) {
      return CallEffect.READ_AND_WRITE;
    }
    return hasAnnotation(method, "(Native)?Query|Get(Mapping|Exchange)")
            || namesARead(words)
            || method
                .getDeclaringClass()
                .getName()
                .matches("java\\.util\\.function\\.\\w*Predicate")
        ? CallEffect.READ
        : CallEffect.UNCLEAR;
  }

  /** Whether it only times or traces a task, as {@code metrics.time(name, task)} does. */
  static boolean wrapsATask(Class<?> collaborator, Method method) {
    return method.getReturnType() == void.class
        && Stream.of(method.getParameterTypes()).filter(Runnable.class::equals).count() == 1
        && onlyObserves(collaborator, wordsOf(method).get(0));
  }

  private static List<String> wordsOf(Method method) {
    return Stream.of(method.getName().split("(?<=[\\p{Ll}\\d])(?=\\p{Lu})|_", -1))
        .map(word -> word.toLowerCase(Locale.ROOT))
        .toList();
  }

  /** As {@code findOrCreate} and {@code checkBalanceAndDebit} do. */
  private static boolean doesASecondThing(List<String> words) {
    int criteria = words.contains("by") ? words.indexOf("by") : words.size();
    for (int i = 1; i < words.size() - 1; i++) {
      String next = words.get(i + 1);
      boolean acts =
          i < criteria
              ? i == 1
                  || WRITES.contains(next)
                  || ORDERS.contains(next)
                  || FOLLOW_UPS.contains(next)
              : i == words.size() - 2 && FOLLOW_UPS.contains(next);
      if (acts && words.get(i).matches("and|or")) {
        return true;
      }
    }
    return false;
  }

  private static boolean namesARead(List<String> words) {
    String first = words.get(0);
    if (words.size() == 1) {
      return READS.contains(first);
    }
    String second = words.get(1);
    String last = words.get(words.size() - 1);
    if (second.equals("next") || (first.equals("check") && second.matches("in|out"))) {
      return false;
    } else if (READS.contains(first)) {
      return !ALSO_VERBS.contains(first) || LINKS.contains(second) || READS.contains(second);
    }
    return last.matches("score|rate|rating")
        || (last.matches("for|of")
            && (words.size() == 2 || READS.contains(words.get(words.size() - 2))));
  }

  /** A supplier makes a log's message. Any other function may hold a part of the decision. */
  private static boolean takesCode(Method method) {
    return Stream.of(method.getParameterTypes())
        .anyMatch(
            type -> type != Supplier.class && type.isAnnotationPresent(FunctionalInterface.class));
  }

  private static boolean onlyObserves(Class<?> type, String verb) {
    String name = type.getSimpleName();
    return type.getName().startsWith("io.micrometer.")
        || (!RECORDS.matcher(name).matches()
            && (OBSERVERS.matcher(name).matches()
                || (PERHAPS_OBSERVERS.matcher(name).matches() && LEVELS.contains(verb))));
  }

  private static boolean hasAnnotation(Method method, String names) {
    return Stream.of(method.getAnnotations())
        .anyMatch(annotation -> annotation.annotationType().getSimpleName().matches(names));
  }

  private static Set<String> words(String text) {
    return Set.of(text.split(" "));
  }
}
