package dev.solvi.internal.calls;

import java.lang.reflect.Method;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Tells a call's effect from its name and types. What is not clearly a read is compared, so that a
 * write with an unusual name cannot vanish unseen.
 */
final class CallEffects {
  private static final Pattern OBSERVERS =
      Pattern.compile(
          ".*(Logger|Log|Logging|Metrics?|Meters?|MeterRegistry|Tracer|Telemetry|Stats)");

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
              + " disburse withdraw deposit place order register block lock release approve execute");

  private static final Set<String> READS =
      words(
          "find get read load query count exists is has can contains fetch lookup look search"
              + " select list stream retrieve sum total check verify validate calculate compute"
              + " estimate evaluate resolve convert current latest last all by of for score rate"
              + " rates price prices balance limit report rating status history quote amount level"
              + " tier profile risk exposure stock available now today");

  /** These show a write at any place in a name, as in {@code findOrCreate}. */
  private static final Set<String> JOINS = words("and or");

  private CallEffects() {}

  static CallEffect of(Class<?> collaborator, Method method, boolean givesNothing) {
    CallEffect.Declared declared = method.getAnnotation(CallEffect.Declared.class);
    String[] words = method.getName().split("(?<=[\\p{Ll}\\d])(?=\\p{Lu})|_", -1);
    String verb = words[0].toLowerCase(Locale.ROOT);
    if (declared != null) {
      return declared.value();
    } else if (givesNothing) {
      return onlyObserves(collaborator) ? CallEffect.NONE : CallEffect.WRITE;
    } else if (WRITES.contains(verb) || hasAnnotation(method, "Modifying")) {
      return CallEffect.WRITE;
    } else if (ORDERS.contains(verb)
        || hasAnnotation(method, "(Post|Put|Patch|Delete)(Mapping|Exchange)")) {
      return CallEffect.READ_AND_WRITE;
    } else if (words.length > 2 && JOINS.contains(words[1].toLowerCase(Locale.ROOT))) {
      return CallEffect.READ_AND_WRITE;
    }
    boolean reads =
        READS.contains(verb)
            || hasAnnotation(method, "(Native)?Query|Get(Mapping|Exchange)")
            || Set.of("Score", "Rate", "Rating", "For", "Of")
                .contains(words.length > 1 ? words[words.length - 1] : "");
    return reads ? CallEffect.READ : CallEffect.UNCLEAR;
  }

  private static boolean onlyObserves(Class<?> type) {
    return type.getName().startsWith("io.micrometer.")
        || (OBSERVERS.matcher(type.getSimpleName()).matches()
            && !RECORDS.matcher(type.getSimpleName()).matches());
  }

  private static boolean hasAnnotation(Method method, String names) {
    return Stream.of(method.getAnnotations())
        .anyMatch(annotation -> annotation.annotationType().getSimpleName().matches(names));
  }

  private static Set<String> words(String text) {
    return Set.of(text.split(" "));
  }
}
