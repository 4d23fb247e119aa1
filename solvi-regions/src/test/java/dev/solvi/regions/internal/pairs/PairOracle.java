package dev.solvi.regions.internal.pairs;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;

/** Looks for a difference in a pair by plain calls of both versions. It uses nothing of solvi. */
record PairOracle(ClassLoader before, ClassLoader after) {
  private static final int TRIES = 400;

  /** Returns inputs that tell the versions apart. Every other try has the pair's own witness. */
  Optional<String> difference(Pair pair) throws ReflectiveOperationException {
    var random = new Random(pair.number());
    for (int i = 0; i < TRIES; i++) {
      var values = new HashMap<String, Object>();
      pair.inputs().forEach(input -> values.put(input.key(), input.any(random)));
      values.put(Input.SCORE, Input.anyInt(random));
      if (i % 2 == 0) {
        values.putAll(pair.witness());
      }
      List<Object> was = outcome(before, pair, values);
      List<Object> is = outcome(after, pair, values);
      if (!was.equals(is)) {
        return Optional.of(values + " gave " + was + ", and gives " + is);
      }
    }
    return Optional.empty();
  }

  /** Returns the writes, and then the result's parts or the exception's name. */
  private static List<Object> outcome(ClassLoader build, Pair pair, Map<String, Object> values)
      throws ReflectiveOperationException {
    var outcome = new ArrayList<Object>();
    int score = (int) values.get(Input.SCORE);
    Object code = values.get(Input.CODE.key());
    Object bureau =
        standIn(build, "Bureau", (self, m, args) -> Objects.equals(args[0], code) ? score : -score);
    Object ledger = standIn(build, "Ledger", (self, m, args) -> outcome.add("post " + args[0]));
    Class<?> desk = type(build, pair.className());
    Method decide =
        Stream.of(desk.getMethods())
            .filter(it -> it.getName().equals("decide"))
            .findAny()
            .orElseThrow();

    var arguments = new ArrayList<Object>();
    for (Input input : pair.inputs()) {
      Object value = values.get(input.key());
      arguments.add(
          input == Input.TIER && value != null
              ? type(build, "Tier").getField((String) value).get(null)
              : inBuild(build, value));
    }
    try {
      Object offer =
          decide.invoke(desk.getConstructors()[0].newInstance(bureau, ledger), arguments.toArray());
      outcome.add(offer.getClass().getMethod("points").invoke(offer));
      outcome.add(
          ((BigDecimal) offer.getClass().getMethod("fee").invoke(offer)).stripTrailingZeros());
    } catch (InvocationTargetException e) {
      outcome.add(e.getCause().getClass().getName());
    }
    return outcome;
  }

  private static Object inBuild(ClassLoader build, Object value)
      throws ReflectiveOperationException {
    if (value instanceof Input.Line line) {
      return type(build, "Line").getConstructors()[0].newInstance(line.units(), line.cost());
    }
    if (value instanceof List<?> list) {
      var copy = new ArrayList<Object>();
      for (Object element : list) {
        copy.add(inBuild(build, element));
      }
      return copy;
    }
    return value;
  }

  private static Object standIn(ClassLoader build, String name, InvocationHandler calls)
      throws ClassNotFoundException {
    return Proxy.newProxyInstance(build, new Class<?>[] {type(build, name)}, calls);
  }

  private static Class<?> type(ClassLoader build, String name) throws ClassNotFoundException {
    return build.loadClass("com.acme." + name);
  }
}
