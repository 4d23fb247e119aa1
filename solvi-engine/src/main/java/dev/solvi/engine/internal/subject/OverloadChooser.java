package dev.solvi.engine.internal.subject;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.internal.bind.BindException;
import dev.solvi.internal.bind.Binder;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The methods of one name, among which each state picks the one that it suits best. */
final class OverloadChooser {
  private final Class<?> owner;
  private final List<ArgumentBinder> overloads;

  OverloadChooser(MethodReference reference, @Nullable Object receiver, Binder binder) {
    this.owner = reference.owner();
    // A private overload is an implementation detail of those that can be called.
    List<Method> visible =
        reference.methods().stream()
            .filter(method -> !Modifier.isPrivate(method.getModifiers()))
            .toList();
    this.overloads =
        (visible.isEmpty() ? reference.methods() : visible)
            .stream()
                .map(
                    method ->
                        new ArgumentBinder(
                            new MethodSignature(method, reference.owner(), receiver), binder))
                .toList();
  }

  Stream<MethodSignature> signatures() {
    return overloads.stream().map(ArgumentBinder::signature);
  }

  /** Returns the signature whose parameters the state's keys suit best, or the first of several. */
  MethodSignature nearest(JsonNode state) {
    return bestByKeys(state).get(0).signature();
  }

  ArgumentBinder choose(Query query) {
    List<ArgumentBinder> best = bestByKeys(query.state());
    if (best.size() > 1) {
      best = narrowed(best, overload -> binds(overload, query.state()));
      best =
          narrowed(best, overload -> overload.signature().takesAClock() == (query.clock() != null));
    }
    if (best.size() > 1) {
      throw new SubjectException(
          "the state suits %s alike; name one in \"method\", as in \"%s#%s\""
              .formatted(
                  best.stream()
                      .map(overload -> overload.signature().toString())
                      .collect(joining(" and ")),
                  owner.getName(),
                  best.get(0).signature()));
    }
    return best.get(0);
  }

  private List<ArgumentBinder> bestByKeys(JsonNode state) {
    if (overloads.size() == 1) {
      return overloads;
    }
    var byFit = new TreeMap<Long, List<ArgumentBinder>>();
    overloads.forEach(
        overload ->
            byFit.computeIfAbsent(overload.fit(state), unused -> new ArrayList<>()).add(overload));
    return byFit.lastEntry().getValue();
  }

  private static List<ArgumentBinder> narrowed(
      List<ArgumentBinder> overloads, Predicate<ArgumentBinder> preferred) {
    List<ArgumentBinder> fewer = overloads.stream().filter(preferred).toList();
    return fewer.isEmpty() ? overloads : fewer;
  }

  private static boolean binds(ArgumentBinder overload, JsonNode state) {
    try {
      overload.bind(state);
      return true;
    } catch (BindException e) {
      return e.refusal().isPresent();
    }
  }
}
