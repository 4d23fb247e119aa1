package dev.solvi.regions.internal.library;

import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.LibraryCall;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The blank and empty tests of Commons Lang, Spring and Guava. Interpreting their loops would give
 * a region for each length.
 */
record BlankCheckModel(SymbolicMachine machine) implements LibraryModel {
  /** {@code isBlank} or {@code isEmpty}, and the result for null or where that is true. */
  private record Meaning(Method test, boolean ifMissing) {}

  private static final Set<String> OWNERS =
      Set.of(
          "org.apache.commons.lang3.StringUtils",
          "org.apache.commons.lang.StringUtils",
          "org.springframework.util.StringUtils",
          "com.google.common.base.Strings");
  private static final Method BLANK = JdkModels.method(String.class, "isBlank");
  private static final Method EMPTY = JdkModels.method(String.class, "isEmpty");
  private static final Map<String, Meaning> MEANINGS =
      Map.of(
          "isBlank", new Meaning(BLANK, true),
          "isNotBlank", new Meaning(BLANK, false),
          "hasText", new Meaning(BLANK, false),
          "isEmpty", new Meaning(EMPTY, true),
          "isNullOrEmpty", new Meaning(EMPTY, true),
          "isNotEmpty", new Meaning(EMPTY, false),
          "hasLength", new Meaning(EMPTY, false));

  static boolean knows(Executable member) {
    return OWNERS.contains(member.getDeclaringClass().getName())
        && MEANINGS.containsKey(member.getName())
        && member.getParameterCount() == 1
        && CharSequence.class.isAssignableFrom(member.getParameterTypes()[0]);
  }

  @Override
  public @Nullable ConcolicValue apply(LibraryCall call) {
    Meaning meaning = knows(call.member()) ? MEANINGS.get(call.name()) : null;
    if (meaning == null || !(call.get(0).isNull() || call.get(0).object() instanceof String)) {
      return null;
    }
    ConcolicValue text = call.get(0);
    machine.inputs().askedIfNull(text);
    Term missing =
        text.isNull() ? Terms.of(true) : machine.invoke(meaning.test(), List.of(text)).term();
    return machine.value(meaning.ifMissing() ? missing : Conditions.not(missing));
  }
}
