package dev.solvi.internal.calls;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.PlainJson;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Puts the bounds of transactions among a decision's calls, so that a diff knows which one each
 * write was in. They are no calls of a collaborator, and no case has them.
 */
public final class TransactionMarks {
  /** The marks, as a record has them. */
  interface Calls {
    @CallEffect.Declared(CallEffect.NONE)
    void around(String propagation, boolean readOnly, int isolation, String manager);

    @CallEffect.Declared(CallEffect.NONE)
    void begin(String propagation, boolean readOnly, int isolation, String manager);

    @CallEffect.Declared(CallEffect.NONE)
    void end();

    @CallEffect.Declared(CallEffect.NONE)
    void threw(boolean rollsBack);
  }

  private static final String NAME = "solvi-transaction";

  public static final String AROUND = NAME + ".around";
  public static final String BEGIN = NAME + ".begin";
  public static final String END = NAME + ".end";
  public static final String THREW = NAME + ".threw";

  private static final Collaborator MARKS = new Collaborator(NAME, Calls.class);
  private static final List<WatchedMethod> METHODS =
      Stream.of(Calls.class.getMethods()).map(MARKS::method).toList();

  private TransactionMarks() {}

  /** Is a decision's first call. */
  public static void around(DeclaredTransaction declared) {
    mark(AROUND, declared.terms());
  }

  /** Is the last call of a decision that throws. */
  public static void threw(DeclaredTransaction declared, Throwable thrown) {
    if (!declared.terms().equals(TransactionTerms.NONE)) {
      send(THREW, declared.rollsBack().test(thrown));
    }
  }

  /** Marks that the decision asks for a transaction, which may be the one that it is in. */
  public static void begin(TransactionTerms terms) {
    mark(BEGIN, terms);
  }

  public static void end() {
    send(END);
  }

  public static boolean isOne(WatchedMethod method) {
    return method.collaborator().equals(MARKS);
  }

  /** Returns a mark's arguments as a record has them. */
  public static JsonNode asJson(@Nullable Object[] arguments) {
    return Json.array().addAll(Stream.of(arguments).map(PlainJson::tree).toList());
  }

  /** Reads the arguments of a mark that has terms. */
  public static TransactionTerms termsIn(JsonNode arguments) {
    return new TransactionTerms(
        arguments.path(0).asText(),
        arguments.path(1).asBoolean(),
        arguments.path(2).asInt(),
        arguments.path(3).asText());
  }

  private static void mark(String name, TransactionTerms terms) {
    send(name, terms.propagation(), terms.readOnly(), terms.isolation(), terms.manager());
  }

  private static void send(String name, @Nullable Object... arguments) {
    if (CurrentCalls.handler() == null) {
      return;
    }
    try {
      for (WatchedMethod method : METHODS) {
        if (method.name().equals(name)) {
          CurrentCalls.call(method, arguments, () -> null);
        }
      }
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }
}
