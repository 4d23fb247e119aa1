package dev.solvi.dmn.internal.engine;

import dev.solvi.dmn.internal.model.DmnLogic;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Stands before the FEEL engine of Camunda 7, which turns an unknown name or a failed function into
 * null and says nothing. Where that may have happened, the guard asks the same engine once more,
 * through the API that tells.
 */
final class CamundaFeelGuard implements InvocationHandler {
  private static final Pattern ERRORS =
      Pattern.compile(
          "NO_VARIABLE_FOUND|NO_FUNCTION_FOUND|FUNCTION_INVOCATION_FAILURE|INVALID_TYPE|NOT_COMPARABLE");
  private static final Pattern EXPECTS_NULL =
      Pattern.compile("\\b(null|is defined|get or else)\\b");

  private final CamundaApi api;
  private final Object engine;
  private final Object telling;
  private final Class<?> contextType;

  private CamundaFeelGuard(CamundaApi api, Object engine, Object telling) {
    this.api = api;
    this.engine = engine;
    this.telling = telling;
    this.contextType = api.type("engine.variable.context.VariableContext");
  }

  /** Returns the engine itself if it is so old that it reports its errors. */
  static Object around(Object engine, CamundaApi api) {
    try {
      Field field = engine.getClass().getDeclaredField("feelEngine");
      field.setAccessible(true);
      Class<?> own = field.getType();
      Object telling =
          Class.forName(own.getPackageName() + ".api.FeelEngineApi", true, own.getClassLoader())
              .getConstructor(own)
              .newInstance(field.get(engine));
      return api.proxy(
          api.type("dmn.feel.impl.FeelEngine"), new CamundaFeelGuard(api, engine, telling));
    } catch (ReflectiveOperationException old) {
      return engine;
    }
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments) {
    if (arguments == null || !method.getName().startsWith("evaluate")) {
      return CamundaApi.invoke(method, engine, arguments);
    }
    Object context = arguments[arguments.length - 1];
    var missed = new HashSet<Object>(0);
    Object[] watched = arguments.clone();
    watched[watched.length - 1] =
        api.proxy(
            contextType,
            (self, asked, names) -> {
              Object answer = CamundaApi.invoke(asked, context, names);
              if (names != null && Boolean.FALSE.equals(answer)) {
                missed.add(names[0]);
              }
              return answer;
            });
    Object result = CamundaApi.invoke(method, engine, watched);
    String expression = (String) arguments[0];
    if ((result == null || missed.stream().anyMatch(name -> expression.contains(name.toString())))
        && !EXPECTS_NULL.matcher(expression).find()) {
      requireNoFailure(expression, arguments.length > 2 ? (String) arguments[1] : null, context);
    }
    return result;
  }

  /** Takes the name of the input if the expression is a test. */
  private void requireNoFailure(String expression, @Nullable String input, Object context) {
    var variables = new HashMap<Object, @Nullable Object>();
    for (Object name : (Set<?>) api.get(context, "keySet")) {
      Object typed = api.call(context, "resolve", name);
      variables.put(name, typed == null ? null : api.call(typed, "getValue"));
    }
    Object value = variables.get(input);
    if (input != null && value == null) {
      return;
    }
    Object result =
        value == null
            ? api.get(telling, "evaluateExpression", expression, variables)
            : api.get(telling, "evaluateUnaryTests", expression, value, variables);
    Object failures = api.get(api.get(result, "suppressedFailures"), "iterator");
    while (api.get(failures, "hasNext").equals(true)) {
      Object failure = api.get(failures, "next");
      String message = api.get(failure, "failureMessage").toString();
      // A function or an operator that is handed a null passes it on.
      if (ERRORS.matcher(api.get(failure, "failureType").toString()).find()
          && !message.matches("(?s)(?!No (variable|function) found).*\\bnull\\b.*")) {
        throw new IllegalArgumentException(message + ", in " + DmnLogic.shown(expression));
      }
    }
  }
}
