package dev.solvi.internal.calls;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.internal.bind.BeanLayout;
import dev.solvi.internal.bind.BeanLayout.StateField;
import dev.solvi.internal.bind.BindException;
import dev.solvi.internal.bind.Binder;
import dev.solvi.internal.bind.RestoredObjects;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.bytecode.BlankObjects;
import dev.solvi.internal.json.Json;
import java.lang.reflect.Constructor;
import java.sql.SQLException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes what a collaborator threw, and makes it again without running any of its class's code. */
public final class RecordedException {
  public static final String CLASS = "class";
  public static final String MESSAGE = "message";
  public static final String FIELDS = "fields";
  public static final String CAUSE = "cause";

  private static final String SQL_STATE = "sqlState";
  private static final String ERROR_CODE = "errorCode";

  /** Causes may form a loop. */
  private static final int MAX_CAUSES = 10;

  private RecordedException() {}

  /**
   * Of a library's exception it takes only single values, such as a status or a reply's text. The
   * rest tends to be a whole request, with its credentials.
   *
   * @param project a class of the application
   */
  static ObjectNode write(
      Throwable thrown, Class<?> project, RecordedObjects objects, Binder binder) {
    ObjectNode first = Json.object();
    ObjectNode json = first;
    Throwable next = thrown;
    for (int depth = 0; next != null && depth < MAX_CAUSES; depth++, next = next.getCause()) {
      json = depth == 0 ? json : json.putObject(CAUSE);
      json.put(CLASS, next.getClass().getName()).put(MESSAGE, next.getMessage());
      if (next instanceof SQLException sql) {
        json.put(SQL_STATE, sql.getSQLState()).put(ERROR_CODE, sql.getErrorCode());
      }
      ObjectNode fields = Json.object();
      for (StateField field : BeanLayout.of(next.getClass()).fields()) {
        Object value = field.valueIn(next);
        if (value != null
            && binder.inPlaceOfAField(field, next) == null
            && (Types.isImmutable(value.getClass())
                || value instanceof byte[]
                || Types.sameProject(field.field().getDeclaringClass(), project))) {
          fields.set(field.name(), objects.result(value, field.typeIn(Types.of(next.getClass()))));
        }
      }
      if (!fields.isEmpty()) {
        json.set(FIELDS, fields);
      }
    }
    return first;
  }

  /**
   * Returns the exception. Nothing but a {@link Throwable} is ever initialised for it.
   *
   * @throws BindException if the build has no such class, or a field no longer fits
   */
  public static Throwable read(
      JsonNode json, ClassLoader loader, Binder.FieldSource values, RestoredObjects objects) {
    String name = json.path(CLASS).asText();
    try {
      Class<? extends Throwable> type =
          Class.forName(name, false, loader).asSubclass(Throwable.class);
      Throwable thrown = blank(type, json);
      if (json.has(CAUSE)) {
        causeOf(json.get(CAUSE), loader, values, objects, thrown);
      }
      for (Map.Entry<String, JsonNode> member : Json.members(json.path(FIELDS))) {
        StateField field = BeanLayout.of(type).field(member.getKey());
        if (field != null) {
          field
              .field()
              .set(thrown, values.read(member.getValue(), field.typeIn(Types.of(type)), objects));
        }
      }
      return thrown;
    } catch (ReflectiveOperationException | ClassCastException | LinkageError e) {
      throw new BindException("the build has no exception of the class that was thrown");
    }
  }

  /** A cause is often of a driver that a build does without, and that its code cannot test for. */
  private static void causeOf(
      JsonNode json,
      ClassLoader loader,
      Binder.FieldSource values,
      RestoredObjects objects,
      Throwable thrown) {
    Throwable cause;
    try {
      cause = read(json, loader, values, objects);
    } catch (BindException e) {
      cause = new Exception(textIn(json, MESSAGE));
    }
    thrown.initCause(cause);
  }

  /** Returns an exception of a class, with no message and nothing in its fields. */
  public static Throwable blank(String name, ClassLoader loader)
      throws ReflectiveOperationException {
    return blank(Class.forName(name, false, loader).asSubclass(Throwable.class), Json.object());
  }

  private static Throwable blank(Class<? extends Throwable> type, JsonNode json)
      throws ReflectiveOperationException {
    if (SQLException.class.isAssignableFrom(type)) {
      Constructor<?> inherited =
          SQLException.class.getConstructor(String.class, String.class, int.class);
      return (Throwable)
          BlankObjects.constructorOf(type, inherited)
              .newInstance(
                  textIn(json, MESSAGE), textIn(json, SQL_STATE), json.path(ERROR_CODE).asInt());
    }
    return (Throwable)
        BlankObjects.constructorOf(type, Throwable.class.getConstructor(String.class))
            .newInstance(textIn(json, MESSAGE));
  }

  private static @Nullable String textIn(JsonNode json, String key) {
    return json.path(key).textValue();
  }
}
